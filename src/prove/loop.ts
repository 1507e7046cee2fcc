import { ModelError, type TokenBudget } from "../models/index.js";
import type { ModelClient } from "../models/types.js";
import type { Agent, Session } from "./agents/agent.js";
import { clip, MAX_FEEDBACK } from "./agents/wording.js";
import type { Proof, Round, Trajectory } from "./records.js";
import { readProposal } from "./reply.js";
import type { Target } from "./target.js";
import { type Verification, verify } from "./verify.js";

export interface RolloutPlan {
  target: Target;
  retrieved: string[];
  agent(session: Session): Agent;
  model: ModelClient;
  /** Which of the theorem's rollouts this is. Each draws its own replies. */
  rollout: number;
  rounds: number;
  budget: TokenBudget;
  seconds?: number;
}

export interface Rollout extends Pick<Trajectory, "rounds" | "endedBy" | "tokens"> {
  accepted?: Proof;
  /** Present when Lean's deadline or memory cap cut a check short. */
  stoppedBy?: Verification["stoppedBy"];
}

class CapReached extends Error {
  readonly cap: Trajectory["endedBy"];

  constructor(cap: Trajectory["endedBy"]) {
    super(`The cap on ${cap} is reached.`);
    this.cap = cap;
  }
}

const NO_CODE = "Your reply held no Lean proof in a lean4 block.";
const CUT_SHORT = "Your reply reached the limit on its length. Be briefer.";

const overflows = (error: unknown): boolean =>
  error instanceof ModelError &&
  [400, 413, 422].includes(error.status ?? 0) &&
  /context.(?:length|size|window)|too long|too many tokens/i.test(error.message);

/** Propose, check, feed back, until there is a proof or a cap is reached. A reply with no code uses up a round too. */
export async function rollOut(plan: RolloutPlan): Promise<Rollout> {
  const { target, retrieved, model, budget, seconds } = plan;
  const rounds: Round[] = [];
  const spentBefore = budget.spent;
  let stoppedBy: Rollout["stoppedBy"];
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<CapReached>((resolve) => {
    if (seconds !== undefined) timer = setTimeout(() => resolve(new CapReached("time")), seconds * 1000);
  });
  const inTime = async <T>(work: Promise<T>): Promise<T> => {
    const first = await Promise.race([timeUp, work]);
    if (first instanceof CapReached) throw first;
    return first;
  };

  const ask: Session["ask"] = async (messages, tools) => {
    // The round's number is part of the draw: a prompt that comes up again gets a new reply.
    const request = { messages, tools, budget, seed: plan.rollout, first: rounds.length };
    const [reply] = await inTime(model.complete(request)).catch((error: unknown) => {
      throw overflows(error) ? new CapReached("context") : error;
    });
    if (!reply) throw new CapReached("tokens");
    return reply;
  };
  const agent = plan.agent({ target, retrieved, rounds, ask });

  async function play(): Promise<Proof | undefined> {
    const { prompt, reply } = await agent.propose();
    const proposal = readProposal(reply.text, target);
    const checked = proposal ? await inTime(verify(proposal, target)) : { errors: NO_CODE, goals: [] };
    const attempt = proposal?.code ?? "";
    stoppedBy ??= checked.stoppedBy;
    const objection = checked.accepted
      ? await agent.review?.(attempt).catch((error: unknown) => {
          // The kernel's word stands when nothing is left to pay for a review.
          if (!(error instanceof CapReached)) throw error;
          return undefined;
        })
      : `${agent.explain(checked)}${reply.truncated ? `\n${CUT_SHORT}` : ""}`;
    const verified = objection === undefined;
    rounds.push({
      prompt,
      reply: reply.text,
      attempt,
      verified,
      ...(!verified && { feedback: clip(objection, MAX_FEEDBACK) }),
    });
    return verified ? checked.accepted : undefined;
  }

  const end = (endedBy: Rollout["endedBy"], accepted?: Proof): Rollout => ({
    rounds,
    endedBy,
    tokens: budget.spent - spentBefore,
    accepted,
    stoppedBy,
  });
  try {
    while (rounds.length < plan.rounds) {
      const accepted = await play();
      if (accepted) return end("proof", accepted);
    }
    return end("rounds");
  } catch (error) {
    if (error instanceof CapReached) return end(error.cap);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
