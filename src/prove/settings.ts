import * as z from "zod";
import { parseSettings } from "../settings.js";

export const AGENTS = ["ax", "oprover"] as const;
export const MEMORY_MODES = ["none", "history", "notebook"] as const;
export const TOOLS = ["local", "leansearch", "tavily"] as const;

const urlSchema = z.url({ protocol: /^https?$/ });

export const proverSettingsSchema = z.strictObject({
  agent: z.enum(AGENTS).default("ax"),
  /** Depth: the most attempts in one rollout. */
  rounds: z.int().min(1).max(10_000).default(8),
  /** Width: independent rollouts on one theorem. */
  width: z.int().min(1).max(10_000).default(1),
  /** Prompt and completion tokens: for each problem when observing, else for each rollout. */
  tokens: z.int().positive().default(200_000),
  /** ax: whether a model reviews what the kernel has accepted. */
  review: z.boolean().default(true),
  /** ax: what is kept of the attempts before the last. */
  memory: z.enum(MEMORY_MODES).default("history"),
  /** ax: the attempts that `history` shows, the last included. */
  history: z.int().min(1).default(5),
  /** ax: all but `local` send the model's queries to another host. */
  tools: z.array(z.enum(TOOLS)).default(["local"]),
  leansearchUrl: urlSchema.default("https://leansearch.net/search"),
  tavilyUrl: urlSchema.default("https://api.tavily.com/search"),
  /** oprover: JSONL files of `{ statement, proof, lemmas? }` that the memory starts from. */
  proofs: z.array(z.string().min(1)).default([]),
  /** oprover: the proofs retrieved for a theorem. */
  topK: z.int().min(0).max(100).default(3),
});

export type ProverSettings = z.input<typeof proverSettingsSchema>;
export type ResolvedSettings = z.output<typeof proverSettingsSchema>;

export function resolveSettings(settings: ProverSettings): ResolvedSettings {
  return parseSettings(proverSettingsSchema, settings, "prover settings");
}
