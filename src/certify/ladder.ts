import { minimumAccepted } from "./bounds.js";
import { marginOfProof, type Rule, type Thresholds } from "./rules.js";

/** The paper's grid, in its order. */
export const FORMAL_GRID: readonly Thresholds[] = [0, 0.25, 0.5, 0.75, 0.9].flatMap((typed) =>
  [0, 0.1, 0.25, 0.5, 0.75].flatMap((proved) => [-0.5, 0, 0.1, 0.25, 0.5].map((margin) => ({ typed, proved, margin }))),
);

const STEPS = 20;
const SCORES = Array.from({ length: STEPS + 1 }, (_, step) => (STEPS - step) / STEPS);

const SCORE_LADDER = SCORES.map((score) => ({ score }));

/** Each rule's thresholds, strictest first. The formal rule's admit the proofs that the combined rule's do. */
export const LADDERS: Record<Rule, readonly Thresholds[]> = {
  votes: SCORE_LADDER,
  combined: SCORE_LADDER,
  formal: SCORES.map((score) => ({ typed: 0, proved: 0, margin: marginOfProof(score) })),
};

/**
 * Where testing starts, as parts of delta by score. `room` is the number of rows over the fewest that could pass.
 * With little room only a rung that accepts most rows can pass, and only with all of delta. With more, the start
 * moves up to cleaner rungs, and small parts insure against models whose votes seldom score that high.
 */
const STARTS: { room: number; parts: Record<number, number> }[] = [
  { room: 20, parts: { 1: 2, 0.9: 9, 0.75: 5, 0.5: 2, 0.25: 1, 0.1: 1 } },
  { room: 6.5, parts: { 0.9: 11, 0.75: 6, 0.5: 2, 0.1: 1 } },
  { room: 4.5, parts: { 0.85: 17, 0.5: 2, 0.1: 1 } },
  { room: 3, parts: { 0.8: 18, 0.5: 1, 0.1: 1 } },
  { room: 2.2, parts: { 0.75: 18, 0.5: 1, 0.1: 1 } },
  { room: 1.5, parts: { 0.75: 1 } },
  { room: 1.2, parts: { 0.5: 1 } },
  { room: 0, parts: { 0.1: 1 } },
];

/** Each rung's whole number of parts of delta. It is given the number of calibration rows, and never the rows. */
export function startingParts({ epsilon, delta, rows }: { epsilon: number; delta: number; rows: number }): number[] {
  const room = rows / minimumAccepted({ epsilon, alpha: delta });
  const start = STARTS.find((each) => room >= each.room);
  return SCORES.map((score) => start?.parts[score] ?? 0);
}
