import { isRecord } from "../evidence/index.js";

/** FNV-1a, then MurmurHash3's finalizer, which spreads ids that differ only at the end. */
export function hashOf(text: string): number {
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return state ^ (state >>> 16);
}

/** The same for every spelling of one JSON value: keys in order, and fractions to fewer digits than any writer keeps. */
function canonical(_key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isInteger(value)) return Number(value.toPrecision(9));
  if (!isRecord(value) || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Eight hex digits that change when a JSON value does. They show accidents, not forgeries. */
export function checksumOf(value: object): string {
  return (hashOf(JSON.stringify(value, canonical)) >>> 0).toString(16).padStart(8, "0");
}
