const LOWEST = -1;
const HIGHEST = 1;
const BINS_PER_UNIT = 10;

/** One bin for rows with no score, then tenths from the lowest score to the highest. */
export const SCORE_BINS = 2 + (HIGHEST - LOWEST) * BINS_PER_UNIT;

export const emptyHistogram = (): number[] => new Array<number>(SCORE_BINS).fill(0);

export function countScore(histogram: number[], score: number | null, times = 1): void {
  const step = score === null ? -1 : Math.max(0, Math.floor(score * BINS_PER_UNIT) - LOWEST * BINS_PER_UNIT);
  const bin = Math.min(step + 1, SCORE_BINS - 1);
  histogram[bin] = (histogram[bin] ?? 0) + times;
}
