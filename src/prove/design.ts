import type { LeanPool } from "../lean/types.js";
import type { ModelClient } from "../models/types.js";
import { noStore, type Store } from "../store/index.js";
import { axAgent } from "./agents/ax.js";
import { oproverAgent } from "./agents/oprover.js";
import { AGENTS_VERSION } from "./agents/wording.js";
import type { RolloutPlan } from "./loop.js";
import { openMemory, type ProofMemory } from "./memory.js";
import type { ResolvedSettings } from "./settings.js";
import { createTools } from "./tools.js";

export interface ProverServices {
  lean: LeanPool;
  model: ModelClient;
  /** Where searches on other hosts are kept. */
  store?: Store;
}

/** One of the two papers' designs, as a choice of the loop's parts. */
export interface Design {
  /** The settings that can change this design's results. */
  identity: Record<string, unknown>;
  agent: RolloutPlan["agent"];
  memory?: ProofMemory;
}

export async function openDesign(
  settings: ResolvedSettings,
  { lean, model, store = noStore }: ProverServices,
): Promise<Design> {
  const { agent, rounds, width, tokens, topK, review, memory: mode, history } = settings;
  const shared = { agent, version: AGENTS_VERSION, rounds, width, tokens, ...model.identity };
  if (agent === "oprover") {
    const memory = await openMemory(settings.proofs, lean);
    return { identity: { ...shared, topK, proofs: memory.digest }, agent: oproverAgent, memory };
  }
  const parts = { settings, tools: createTools(settings, lean, store), lean: await lean.identity() };
  return {
    identity: { ...shared, review, memory: mode, ...(mode === "history" && { history }), tools: settings.tools },
    agent: (session) => axAgent(session, parts),
  };
}
