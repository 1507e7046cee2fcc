import * as z from "zod";
import {
  checkObservation,
  diagnoseChecked,
  diagnosticsSchema,
  exceeds,
  idSchema,
  type Observation,
  offeredWeight,
  pipelineMismatch,
  plurality,
} from "../evidence/index.js";
import { type Certificate, checkCertificate } from "./certificate.js";
import { describeThresholds, type NoSelection, reaches, type Selection, select } from "./rules.js";

export const verdictSchema = z.object({
  id: idSchema,
  decision: z.enum(["accept", "abstain"]),
  /** Null on abstention. */
  answer: z.string().nullable(),
  basis: z.enum(["proof", "agreement"]).nullable(),
  reason: z.string(),
  /** On abstention, the self-consistency answer. The certificate does not cover it. */
  fallback: z.string().nullable(),
  /** The rule's score; null when it has no class to offer. */
  score: z.number().nullable(),
  diagnostics: diagnosticsSchema,
});

export type Verdict = z.infer<typeof verdictSchema>;

const NO_SELECTION: Record<NoSelection, string> = {
  "no-answer": "no candidate gave an answer",
  "no-proof": "no answer is proved",
  conflict: "conflict: two or more different answers are proved",
  refuted: "every answer is refuted",
};

/** How a number of candidates lies outside the range that a certificate was made on, or null. */
export function countMismatch({ offered }: Certificate, count: number): string | null {
  if (!exceeds(offered.min, count) && !exceeds(count, offered.max)) return null;
  const range = offered.mixed ? `${offered.min} to ${offered.max}` : offered.max;
  return `${count} candidate samples, and the certificate covers ${range}`;
}

/** Why a row is not of the kind that the certificate was made on, or null. */
export function outOfScope(observation: Observation, certificate: Certificate): string | null {
  const { pipeline, suppliedShare } = certificate;
  const mismatch = pipelineMismatch(pipeline, observation.pipeline);
  if (mismatch) return `the row comes from another pipeline than the certificate's: ${mismatch}`;
  const miscount = countMismatch(certificate, offeredWeight(observation));
  if (miscount) return `the row has ${miscount}`;
  if (observation.supplied && suppliedShare === 0)
    return "the row came with Lean statements, and no calibration row did";
  if (!observation.supplied && suppliedShare === 1)
    return "the row came with no Lean statement, and every calibration row had one";
  return null;
}

/** Whether a certificate covers what its rule selected from a checked observation. */
export function accepts(observation: Observation, certificate: Certificate, selection: Selection): boolean {
  const { thresholds } = certificate;
  return thresholds !== null && reaches(selection, thresholds) && outOfScope(observation, certificate) === null;
}

function whyAbstain(observation: Observation, certificate: Certificate, outcome: Selection | NoSelection): string {
  if (outcome === "no-answer") return NO_SELECTION[outcome];
  const uncovered = outOfScope(observation, certificate);
  if (uncovered) return uncovered;
  if (!certificate.thresholds) return "the certificate certifies nothing";
  if (typeof outcome === "string") return NO_SELECTION[outcome];
  return `the evidence falls short of the certified ${describeThresholds(certificate.thresholds)}`;
}

/**
 * Accepts one answer, or abstains and says why. It never looks at a label.
 * @throws {InputError} If the observation is malformed, or the certificate does not add up.
 */
export function decide(observation: Observation, certificate: Certificate): Verdict {
  checkCertificate(certificate);
  checkObservation(observation);
  const outcome = select(observation, certificate.rule);
  const accepted = typeof outcome !== "string" && accepts(observation, certificate, outcome) ? outcome : undefined;
  const reason =
    accepted && certificate.thresholds
      ? `the evidence meets the certified ${describeThresholds(certificate.thresholds)}`
      : whyAbstain(observation, certificate, outcome);
  return {
    id: observation.id,
    decision: accepted ? "accept" : "abstain",
    answer: accepted?.picked.answer ?? null,
    basis: accepted?.basis ?? null,
    reason,
    fallback: accepted ? null : (plurality(observation)?.answer ?? null),
    score: typeof outcome === "string" ? null : outcome.score,
    diagnostics: diagnoseChecked(observation),
  };
}
