import { accepts, certificateOf, type Regime, type Rule } from "../certify/index.js";
import type { AnswerClass, Pipeline } from "../evidence/index.js";
import type { SelectorName } from "./evaluation.js";
import { countSample, type GradedRow, type Sample } from "./graded.js";

/** All that a selector may learn from. */
interface Training {
  dev: Sample;
  calibration: Sample;
  pipeline: Pipeline | null;
  epsilon: number;
  delta: number;
}

/** A row's answer, or undefined to abstain. */
type Answerer = (row: GradedRow) => AnswerClass | undefined;

export interface Selector {
  answer: Answerer;
  /** Absent for a selector that promises nothing. */
  certified?: boolean;
}

const favourite: Answerer = (row) => row.favourite;
const winner: Answerer = (row) => row.winner;

const withFallback = (answer: Answerer): Selector => ({ answer: (row) => answer(row) ?? row.favourite });

/** Answers from the lowest threshold at which the calibration rows' own error rate is within epsilon. */
function tuned({ calibration, epsilon }: Training, answer: Answerer, signal: (row: GradedRow) => number): Selector {
  const levels = new Map<number, { rows: number; errors: number }>();
  for (const { row, count } of calibration) {
    const picked = answer(row);
    if (!picked) continue;
    const level = levels.get(signal(row)) ?? { rows: 0, errors: 0 };
    level.rows += count;
    if (!picked.correct) level.errors += count;
    levels.set(signal(row), level);
  }
  let [threshold, rows, errors] = [Number.POSITIVE_INFINITY, 0, 0];
  for (const [value, level] of [...levels].sort(([a], [b]) => b - a)) {
    rows += level.rows;
    errors += level.errors;
    if (errors / rows <= epsilon) threshold = value;
  }
  return { answer: (row) => (signal(row) >= threshold ? answer(row) : undefined) };
}

/** Makes a certificate as `certify` does, and answers as `decide` does. */
function certified({ dev, calibration, epsilon, delta, pipeline }: Training, rule: Rule, regime: Regime): Selector {
  const splits = {
    calibration: countSample(calibration, rule),
    dev: countSample(regime === "dev-then-cal" ? dev : [], rule),
  };
  const certificate = certificateOf({ epsilon, delta, regime, rule }, splits, pipeline);
  return {
    answer: ({ observation, selections: { [rule]: selection } }) =>
      selection && accepts(observation, certificate, selection) ? selection.picked : undefined,
    certified: certificate.certified,
  };
}

export function trainSelectors(training: Training): Record<SelectorName, Selector> {
  const bonferroni = certified(training, "formal", "bonferroni");
  return {
    "self-consistency": { answer: favourite },
    "confidence-only": tuned(training, favourite, (row) => row.confidence),
    "raw-lean-fallback": withFallback(winner),
    "proof-existence": { answer: winner },
    "typed-only": tuned(training, winner, (row) => row.diagnostics.typedCoverage),
    "proved-only": tuned(training, winner, (row) => row.diagnostics.provedCoverage),
    "margin-only": tuned(training, winner, (row) => row.diagnostics.margin ?? Number.NEGATIVE_INFINITY),
    "covcal-bonferroni": bonferroni,
    "covcal-fallback": withFallback(bonferroni.answer),
    "covcal-dev-then-cal": certified(training, "formal", "dev-then-cal"),
    votes: certified(training, "votes", "sequential"),
    combined: certified(training, "combined", "sequential"),
  };
}
