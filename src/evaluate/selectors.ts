import { type Certificate, certify, decide, type Regime, type Rule } from "../certify/index.js";
import type { AnswerClass } from "../evidence/index.js";
import type { SelectorName } from "./evaluation.js";
import type { GradedRow } from "./graded.js";

/** All that a selector may learn from. */
export interface Training {
  dev: readonly GradedRow[];
  calibration: readonly GradedRow[];
  epsilon: number;
  delta: number;
}

/** A row's answer, or undefined to abstain. */
export type Answerer = (row: GradedRow) => AnswerClass | undefined;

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
  for (const row of calibration) {
    const picked = answer(row);
    if (!picked) continue;
    const level = levels.get(signal(row)) ?? { rows: 0, errors: 0 };
    level.rows++;
    if (!picked.correct) level.errors++;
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

/** Answers as `decide` does, asking it once for each pattern of evidence. */
function under(certificate: Certificate): Answerer {
  const accepts = new Map<number, boolean>();
  return ({ pattern, bare, selections }) => {
    if (!accepts.has(pattern)) accepts.set(pattern, decide(bare, certificate).decision === "accept");
    return accepts.get(pattern) ? selections[certificate.rule]?.picked : undefined;
  };
}

export function trainSelectors(training: Training): Record<SelectorName, Selector> {
  const { epsilon, delta } = training;
  const calibration = training.calibration.map(({ bare }) => bare);
  const certified = (rule: Rule, regime: Regime): Selector => {
    const dev = regime === "dev-then-cal" ? training.dev.map(({ bare }) => bare) : undefined;
    const certificate = certify(calibration, { epsilon, delta, rule, regime, dev });
    return { answer: under(certificate), certified: certificate.certified };
  };
  const bonferroni = certified("formal", "bonferroni");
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
    "covcal-dev-then-cal": certified("formal", "dev-then-cal"),
    votes: certified("votes", "sequential"),
    combined: certified("combined", "sequential"),
  };
}
