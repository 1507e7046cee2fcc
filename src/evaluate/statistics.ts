import { ibeta } from "jstat";
import { extent, mean, standardDeviation } from "simple-statistics";
import { clopperPearsonUpper } from "../certify/index.js";
import type { Bin, Discord, Spread } from "./evaluation.js";

export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

export function countOf<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  return items.reduce((sum, item, index) => (test(item, index) ? sum + 1 : sum), 0);
}

export function spreadOf(values: number[]): Spread {
  const [min, max] = extent(values);
  return { mean: mean(values), sd: standardDeviation(values), min, max };
}

/** McNemar's exact test: how often a fair coin splits the rows where the two differ at least this unevenly. */
export function mcnemar<T>(first: readonly T[], second: readonly T[], outcome: T): Discord {
  const onlyFirst = countOf(first, (value, index) => value === outcome && second[index] !== outcome);
  const onlySecond = countOf(second, (value, index) => value === outcome && first[index] !== outcome);
  const [fewer, more] = extent([onlyFirst, onlySecond]);
  const p = fewer === more ? 1 : Math.min(1, 2 * Number(ibeta(0.5, more, fewer + 1)));
  return { onlyFirst, onlySecond, p };
}

const TAIL = 0.025;

/** Accuracy between each two neighbouring edges. */
export function binned(points: readonly { value: number; right: boolean }[], edges: readonly number[]): Bin[] {
  return edges.slice(1).map((to, index) => {
    const from = edges[index] ?? to;
    const inside = points.filter(({ value }) => value >= from && (value < to || to === edges.at(-1)));
    const [rows, right] = [inside.length, countOf(inside, (point) => point.right)];
    const [low, high] = [1 - clopperPearsonUpper(rows - right, rows, TAIL), clopperPearsonUpper(right, rows, TAIL)];
    return { from, to, rows, right, accuracy: ratio(right, rows), low, high };
  });
}
