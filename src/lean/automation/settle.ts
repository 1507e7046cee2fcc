import { HEARTBEATS } from "../budgets.js";
import type { Ask, Verdict } from "../protocol.js";
import type { CheckResult } from "../types.js";
import { stoppedAs } from "../worker.js";
import { asProof, attempts } from "./attempts.js";
import { EVALUATE } from "./cases.js";

const heartbeats = HEARTBEATS.tactic;

const settled = (negated: boolean, proof: string): CheckResult => ({ status: negated ? "refuted" : "proved", proof });

async function search(ask: Ask, goal: number, tactics: string[]): Promise<CheckResult> {
  const tried = new Set<string>();
  for (const { negated, script } of attempts(await ask("describe", { goal, heartbeats }), tactics)) {
    const proof = asProof(script);
    if (tried.has(`${negated} ${proof}`)) continue;
    tried.add(`${negated} ${proof}`);
    const reply = await ask("verify", { goal, negated, proof, heartbeats, explain: false });
    if (reply.ok) return settled(negated, proof);
  }
  return { status: "typechecked" };
}

/**
 * Proves or refutes each of the worker's `goals`: by evaluation where it is decidable, else by a search.
 * `tactics` are those that the imports add.
 */
export async function settle(ask: Ask, goals: number[], tactics: string[]): Promise<CheckResult[]> {
  let verdicts: Verdict[] | undefined;
  const settleOne = async (goal: number): Promise<CheckResult> => {
    verdicts ??= await ask("evaluate", { heartbeats: HEARTBEATS.evaluation });
    if (verdicts[goal] === "unknown") return search(ask, goal, tactics);
    return verdicts[goal] === "exhausted"
      ? { status: "timeout" }
      : settled(verdicts[goal] === "fails", asProof([EVALUATE]));
  };
  const results: CheckResult[] = [];
  for (const goal of goals) results.push(await settleOne(goal).catch((error) => stoppedAs("timeout", error)));
  return results;
}

/** Tries the same search on a file's target. Every proof is checked in the file, so none is a refutation. */
export async function settleTarget(ask: Ask, target: number): Promise<CheckResult> {
  const { reverted, tactics } = await ask("target", { target });
  const opening = reverted.length > 0 ? [`revert ${reverted.join(" ")}`] : [];
  const description = await ask("describe", { goal: 0, heartbeats });
  const scripts = [[...opening, EVALUATE], ["omega"], ["simp_all"]];
  for (const { negated, script } of attempts(description, tactics)) if (!negated) scripts.push([...opening, ...script]);
  for (const proof of new Set(scripts.map(asProof))) {
    if ((await ask("fill", { target, proof, heartbeats })).ok) return settled(false, proof);
  }
  return { status: "typechecked" };
}
