import * as z from "zod";
import type { LeanPool } from "../lean/types.js";
import { readProposal } from "./reply.js";
import { rowTarget } from "./target.js";
import { verify } from "./verify.js";

export const rewardRequestSchema = z.object({
  statement: z.string().min(1),
  /** The model's reply: its text, or the messages that TRL hands a reward function. */
  completion: z.union([z.string(), z.array(z.object({ content: z.string().nullish() })).min(1)]),
});

export type RewardRequest = z.infer<typeof rewardRequestSchema>;

export interface Reward {
  /** 0 with no proof; 1 for a whole theorem in a closed Lean fence, with no unused helper; 0.8 for a proof in any other form. */
  reward: number;
  verified: boolean;
}

/** The reward for reinforcement learning. A reply is read and checked exactly as a round of `prove` would. */
export async function proofReward({ statement, completion }: RewardRequest, lean: LeanPool): Promise<Reward> {
  const target = rowTarget(statement, lean);
  const proposal = readProposal(
    typeof completion === "string" ? completion : (completion.at(-1)?.content ?? ""),
    target,
  );
  if (!proposal || !(await verify(proposal, target)).accepted) return { reward: 0, verified: false };
  return { reward: proposal.wellFormed ? 1 : 0.8, verified: true };
}
