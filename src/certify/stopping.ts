import * as z from "zod";
import { heaviest, isProved, type Status, sumWeights } from "../evidence/index.js";

/** It goes into the pipeline as it is, so a certificate covers one policy only. */
export const stoppingPolicySchema = z.object({
  /** The lead that stops a unanimous vote, as a share of the candidates offered. */
  share: z.number().gt(0).max(1),
  /** The smallest lead that ever stops a vote. */
  lead: z.number().positive(),
  /** The fewest candidates that a vote may stop on. */
  minimum: z.number().nonnegative(),
});

export type StoppingPolicy = z.infer<typeof stoppingPolicySchema>;

export const DEFAULT_STOPPING: Readonly<StoppingPolicy> = { share: 0.18, lead: 2, minimum: 5 };

/** By how much each sample that adds nothing to the lead lowers the lead that is needed. */
const RELIEF = 2;

export interface SamplingProgress {
  /** The classes so far; `status` where Lean has been asked already. */
  classes: readonly { weight: number; status?: Status | undefined }[];
  /** The weight of the candidates used so far, those with no answer included. */
  used: number;
  /** The weight of all the candidates on offer. */
  offered: number;
}

/**
 * Whether to stop sampling one problem; ask after each candidate. Samples are worth most on problems that look
 * unanimous, since the strictest thresholds rest on them. A contested one has lost its top score already, and needs
 * only a clear leader.
 */
export function shouldStop(
  { classes, used, offered }: SamplingProgress,
  policy: StoppingPolicy = DEFAULT_STOPPING,
): boolean {
  if (used >= offered || classes.some(isProved)) return true;
  if (used < policy.minimum) return false;
  const leader = heaviest(classes);
  const rival = heaviest(classes, (other) => other !== leader);
  const lead = sumWeights([leader?.weight ?? 0, -(rival?.weight ?? 0)]);
  return lead >= Math.max(policy.lead, policy.share * offered - RELIEF * (used - lead));
}
