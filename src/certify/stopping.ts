import * as z from "zod";
import { heaviest, isProved, type Status, sumWeights } from "../evidence/index.js";

/** It goes into the pipeline as it is, so a certificate covers one policy only. */
export const stoppingPolicySchema = z.object({
  /** Stop when the heaviest class leads the next by this share of the candidates offered. */
  lead: z.number().gt(0).max(1),
});

export type StoppingPolicy = z.infer<typeof stoppingPolicySchema>;

export const DEFAULT_STOPPING: Readonly<StoppingPolicy> = { lead: 0.125 };

export interface SamplingProgress {
  /** The classes so far; `status` where Lean has been asked already. */
  classes: readonly { weight: number; status?: Status | undefined }[];
  /** The weight of the candidates used so far, those with no answer included. */
  used: number;
  /** The weight of all the candidates on offer. */
  offered: number;
}

/** Whether to stop sampling one problem. Ask after each candidate. */
export function shouldStop(
  { classes, used, offered }: SamplingProgress,
  policy: StoppingPolicy = DEFAULT_STOPPING,
): boolean {
  if (used >= offered || classes.some(isProved)) return true;
  const leader = heaviest(classes);
  const rival = heaviest(classes, (other) => other !== leader);
  return sumWeights([leader?.weight ?? 0, -(rival?.weight ?? 0)]) >= policy.lead * offered;
}
