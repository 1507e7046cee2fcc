import * as z from "zod";
import { heaviest, isProved, type Status, sumWeights } from "../evidence/index.js";

/** Every number that the policy has is here, and goes into the pipeline, so a certificate covers one policy only. */
export const DEFAULT_STOPPING: Readonly<StoppingPolicy> = {
  share: 0.18,
  lead: 2,
  minimum: 6,
  unanimous: 10,
  contested: 0.6,
  relief: 2,
  caution: 3,
};

export const stoppingPolicySchema = z.strictObject({
  /** The lead to aim for, as a share of the candidates offered. */
  share: z.number().gt(0).max(1),
  /** The smallest lead that ever stops a vote. */
  lead: z.number().positive(),
  /** The fewest candidates that a vote may stop on. */
  minimum: z.number().nonnegative(),
  /** The lead that stops a unanimous vote, however many candidates are offered. */
  unanimous: z.number().positive(),
  /** The margin up to which a vote is contested. */
  contested: z.number().min(0).max(1),
  /** The most that a sample which adds nothing to the lead lowers the lead needed, and the most that it raises it. */
  relief: z.number().nonnegative(),
  caution: z.number().nonnegative(),
});

export type StoppingPolicy = z.infer<typeof stoppingPolicySchema>;

export interface SamplingProgress {
  /** The classes so far; `status` where Lean has been asked already. */
  classes: readonly { weight: number; status?: Status | undefined }[];
  /** The weight of the candidates used so far, those with no answer included. */
  used: number;
  /** The weight of all the candidates on offer. */
  offered: number;
}

/**
 * Samples are worth most on problems that look nearly unanimous, since the strictest thresholds rest on them. A
 * contested one has lost its top score already, and needs only a clear leader.
 */
function leadNeeded(lead: number, { used, offered }: SamplingProgress, policy: StoppingPolicy): number {
  const { share, unanimous, contested, relief, caution } = policy;
  const [aim, dissent] = [share * offered, used - lead];
  if (lead <= contested * used) return aim - relief * dissent;
  // What a large offer saves on unanimous votes is spent on those with a little dissent.
  const slope = Math.max(-relief, Math.min(caution, aim - unanimous));
  return Math.min(aim, unanimous) + slope * dissent;
}

/** Whether to stop sampling one problem; ask after each candidate. */
export function shouldStop(progress: SamplingProgress, policy: StoppingPolicy = DEFAULT_STOPPING): boolean {
  const { classes, used, offered } = progress;
  if (used >= offered || classes.some(isProved)) return true;
  if (used < policy.minimum) return false;
  const leader = heaviest(classes);
  const rival = heaviest(classes, undefined, leader);
  const lead = sumWeights([leader?.weight ?? 0, -(rival?.weight ?? 0)]);
  return lead >= Math.max(policy.lead, leadNeeded(lead, progress, policy));
}
