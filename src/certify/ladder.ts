import type { Rule, Thresholds } from "./rules.js";

/** The paper's grid, in its order. */
export const FORMAL_GRID: readonly Thresholds[] = [0, 0.25, 0.5, 0.75, 0.9].flatMap((typed) =>
  [0, 0.1, 0.25, 0.5, 0.75].flatMap((proved) => [-0.5, 0, 0.1, 0.25, 0.5].map((margin) => ({ typed, proved, margin }))),
);

const SCORES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0];

/** Each rule's thresholds, strictest first. */
export const LADDERS: Record<Rule, readonly Thresholds[]> = {
  votes: SCORES.map((score) => ({ score })),
  combined: SCORES.map((score) => ({ score })),
  formal: [0.5, 0.25, 0.1, 0, -0.5, -1].map((margin) => ({ typed: 0, proved: 0, margin })),
};

/** The share of delta that each rung starts with. */
export function startingShares({ rule }: { rule: Rule; epsilon: number; delta: number; rows: number }): number[] {
  return LADDERS[rule].map((_, index) => (index === (rule === "formal" ? 0 : 4) ? 1 : 0));
}
