import type { CheckResult } from "../lean/types.js";
import { createBudget } from "../models/index.js";
import { openDesign, type ProverServices } from "./design.js";
import { rollOut } from "./loop.js";
import { type ProverSettings, resolveSettings } from "./settings.js";
import { rowTarget } from "./target.js";

export interface ProblemProver {
  /** The prover's part of a pipeline. */
  identity: Record<string, unknown>;
  /** Call it once for each problem, whose statements then share one budget. `null` means that the agent gave up. */
  open(): (statement: string) => Promise<CheckResult | null>;
}

/**
 * An agent for statements that the tactics left open. As a certificate requires, nothing passes between problems:
 * the memory stays as its files have it, and no clock ends a rollout.
 */
export async function createProblemProver(given: ProverSettings, services: ProverServices): Promise<ProblemProver> {
  const settings = resolveSettings(given);
  const { identity, agent, memory } = await openDesign(settings, services);
  const { lean, model } = services;
  return {
    identity,
    open() {
      const budget = createBudget(settings.tokens);
      return async (statement) => {
        const target = rowTarget(statement, lean);
        const retrieved = (await memory?.retrieve(statement, settings.topK)) ?? [];
        let stoppedBy: CheckResult["stoppedBy"];
        for (let rollout = 0; rollout < settings.width; rollout++) {
          const ended = await rollOut({ target, retrieved, agent, model, rollout, rounds: settings.rounds, budget });
          if (ended.accepted) return { status: "proved", statement, ...ended.accepted };
          stoppedBy ??= ended.stoppedBy;
        }
        return stoppedBy ? { status: "timeout", statement, stoppedBy } : null;
      };
    },
  };
}
