import { hashOf } from "./hash.js";

/** The paper's 20 parts of dev to 40 of calibration. */
const DEV_SHARE = 1 / 3;

/** Sets a third of the rows aside as dev. Only the ids and the seed decide which: not the order, not the contents. */
export function splitById<T extends { id: string }>(rows: readonly T[], seed: number): { dev: T[]; calibration: T[] } {
  const shuffled = rows
    .map((row) => ({ row, key: hashOf(`${seed}:${row.id}`) }))
    .sort((a, b) => a.key - b.key || (a.row.id < b.row.id ? -1 : 1))
    .map(({ row }) => row);
  const cut = Math.round(rows.length * DEV_SHARE);
  return { dev: shuffled.slice(0, cut), calibration: shuffled.slice(cut) };
}
