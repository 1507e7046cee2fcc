import * as z from "zod";
import {
  type AnswerClass,
  diagnoseChecked,
  heaviest,
  isProved,
  leadOver,
  type Observation,
  plurality,
} from "../evidence/index.js";

export const RULES = ["combined", "votes", "formal"] as const;
export type Rule = (typeof RULES)[number];

export const thresholdsSchema = z.union([
  z.strictObject({ typed: z.number(), proved: z.number(), margin: z.number() }),
  z.strictObject({ score: z.number() }),
]);
export type Thresholds = z.infer<typeof thresholdsSchema>;

/** The class that a rule would return, before any threshold is applied. */
export interface Selection {
  picked: AnswerClass;
  basis: "proof" | "agreement";
  /** Higher is surer. For the formal rule it is the margin. */
  score: number;
  /** Present for the formal rule, which has thresholds on them too. */
  coverage?: { typed: number; proved: number };
}

/** Why a rule has no class to offer. */
export type NoSelection = "no-answer" | "no-proof" | "conflict" | "refuted";

const PROOF_BONUS = 0.75;

/** So that a score reaches a threshold whenever it does on paper. */
const rounded = (value: number): number => Math.round(value * 1e12) / 1e12;

/**
 * A proof makes up most of the way from a vote margin to unanimity. Below a tie the bonus stops growing: proofs of
 * minority answers are the ones that a poor formalizer gets wrong.
 */
const scoreOfProof = (margin: number): number => rounded(margin + PROOF_BONUS * (1 - Math.max(margin, 0)));

/** The margin at which a proved answer has this score. */
export const marginOfProof = (score: number): number =>
  rounded((score - PROOF_BONUS) / (score > PROOF_BONUS ? 1 - PROOF_BONUS : 1));

function byProof(observation: Observation): Selection | NoSelection {
  const { typedCoverage, provedCoverage, margin, conflict } = diagnoseChecked(observation);
  const picked = observation.classes.find(isProved);
  if (!picked || margin === null) return "no-proof";
  if (conflict) return "conflict";
  return { picked, basis: "proof", score: margin, coverage: { typed: typedCoverage, proved: provedCoverage } };
}

function voteMargin(observation: Observation, picked: AnswerClass): number {
  const rival = heaviest(observation.classes, undefined, picked);
  return leadOver(observation, picked, rival);
}

const isStanding = ({ status, weight }: AnswerClass): boolean => status !== "refuted" && weight > 0;

function byProofAndVotes(observation: Observation): Selection | NoSelection {
  const proved = observation.classes.find(isProved);
  // Proofs of different answers show that the statement is at fault, so neither counts.
  if (proved && !heaviest(observation.classes, isProved, proved))
    return { picked: proved, basis: "proof", score: scoreOfProof(voteMargin(observation, proved)) };
  const picked = heaviest(observation.classes, isStanding);
  if (!picked) return "refuted";
  const rival = heaviest(observation.classes, isStanding, picked);
  return { picked, basis: "agreement", score: leadOver(observation, picked, rival) };
}

/** What a rule makes of one checked observation. It never looks at a label. */
export function select(observation: Observation, rule: Rule): Selection | NoSelection {
  const picked = plurality(observation);
  if (!picked) return "no-answer";
  if (rule === "formal") return byProof(observation);
  if (rule === "combined") return byProofAndVotes(observation);
  return { picked, basis: "agreement", score: voteMargin(observation, picked) };
}

export function reaches({ score, coverage }: Selection, thresholds: Thresholds): boolean {
  if ("score" in thresholds) return score >= thresholds.score;
  if (!coverage) return false;
  return coverage.typed >= thresholds.typed && coverage.proved >= thresholds.proved && score >= thresholds.margin;
}

export function describeThresholds(thresholds: Thresholds): string {
  if ("score" in thresholds) return `score ≥ ${thresholds.score}`;
  return `typed coverage ≥ ${thresholds.typed}, proved coverage ≥ ${thresholds.proved} and margin ≥ ${thresholds.margin}`;
}
