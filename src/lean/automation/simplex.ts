import { spend } from "./fuel.js";

const TOLERANCE = 1e-9;

/**
 * The columns that a solution of `rows · x = (0, …, 0, 1)` with `x ≥ 0` uses, by the first phase of the simplex method.
 * It works in floating point, so the caller must confirm the result. `rows` is overwritten.
 */
export function feasibleSupport(rows: Float64Array[]): number[] | undefined {
  const width = rows[0]?.length ?? 0;
  const goal = rows.map((_, index) => Number(index === rows.length - 1));
  // Nearly every right-hand side is zero. Pivots are chosen on a copy that is nudged apart, so that they cannot cycle.
  const nudged = goal.map((value, index) => value + 1e-7 * (1 + ((index * 0.618) % 1)));
  const basic: (number | undefined)[] = rows.map(() => undefined);
  const cost = new Float64Array(width);
  for (const row of rows) for (let j = 0; j < width; j++) cost[j] = (cost[j] as number) + (row[j] as number);
  for (;;) {
    spend(1 + ((rows.length * width) >> 9));
    const column = cost.reduce((best, value, j) => (value > (cost[best] as number) ? j : best), 0);
    if (!((cost[column] as number) > TOLERANCE)) break;
    const ratios = rows.map((row, i) =>
      (row[column] as number) > TOLERANCE ? (nudged[i] as number) / (row[column] as number) : Number.POSITIVE_INFINITY,
    );
    const least = Math.min(...ratios);
    if (!Number.isFinite(least)) return undefined;
    const leaving = ratios.indexOf(least);
    const pivot = rows[leaving] as Float64Array;
    const size = pivot[column] as number;
    for (let j = 0; j < width; j++) pivot[j] = (pivot[j] as number) / size;
    for (const side of [goal, nudged]) side[leaving] = (side[leaving] as number) / size;
    for (const [i, row] of [...rows, cost].entries()) {
      const factor = row[column] as number;
      if (i === leaving || factor === 0) continue;
      for (let j = 0; j < width; j++) row[j] = (row[j] as number) - factor * (pivot[j] as number);
      if (row !== cost)
        for (const side of [goal, nudged]) side[i] = (side[i] as number) - factor * (side[leaving] as number);
    }
    basic[leaving] = column;
  }
  const used = [...rows.keys()].filter((i) => Math.abs(goal[i] as number) > TOLERANCE);
  return used.every((i) => basic[i] !== undefined) ? used.map((i) => basic[i] as number) : undefined;
}
