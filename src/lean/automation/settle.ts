import { HEARTBEATS } from "../budgets.js";
import type { Ask, Verdict } from "../protocol.js";
import type { CheckResult } from "../types.js";
import { stoppedAs } from "../worker.js";

const BY_EVALUATION = "by decide +kernel";

async function search(ask: Ask, goal: number): Promise<CheckResult> {
  for (const proof of ["by intros; omega", "by grind"]) {
    const { ok } = await ask("verify", { goal, negated: false, proof, heartbeats: HEARTBEATS.tactic, explain: false });
    if (ok) return { status: "proved", proof };
  }
  return { status: "typechecked" };
}

/** Proves or refutes each of the worker's `goals`: by evaluation where it is decidable, else by a search. */
export async function settle(ask: Ask, goals: number[]): Promise<CheckResult[]> {
  let verdicts: Verdict[] | undefined;
  const settleOne = async (goal: number): Promise<CheckResult> => {
    verdicts ??= await ask("evaluate", { heartbeats: HEARTBEATS.evaluation });
    if (verdicts[goal] === "holds") return { status: "proved", proof: BY_EVALUATION };
    if (verdicts[goal] === "fails") return { status: "refuted", proof: BY_EVALUATION };
    return verdicts[goal] === "exhausted" ? { status: "timeout" } : search(ask, goal);
  };
  const results: CheckResult[] = [];
  for (const goal of goals) results.push(await settleOne(goal).catch((error) => stoppedAs("timeout", error)));
  return results;
}
