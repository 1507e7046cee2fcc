/** The paper's 20 parts of dev to 40 of calibration. */
const DEV_SHARE = 1 / 3;

/** FNV-1a, then MurmurHash3's finalizer, which spreads ids that differ only at the end. */
function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

/** Sets a third of the rows aside as dev. Only the ids and the seed decide which: not the order, not the contents. */
export function splitById<T extends { id: string }>(rows: readonly T[], seed: number): { dev: T[]; calibration: T[] } {
  const shuffled = rows
    .map((row) => ({ row, key: hash(`${seed}:${row.id}`) }))
    .sort((a, b) => a.key - b.key || (a.row.id < b.row.id ? -1 : 1))
    .map(({ row }) => row);
  const cut = Math.round(rows.length * DEV_SHARE);
  return { dev: shuffled.slice(0, cut), calibration: shuffled.slice(cut) };
}
