import * as z from "zod";
import { parseSettings } from "../settings.js";
import { digestOf } from "./request.js";
import type { Message, ModelClient, ModelIdentity } from "./types.js";

const PLACEHOLDER = "{problem}";

const DEFAULT_PROMPT = `${PLACEHOLDER}\n\nReason step by step, then give your final answer in \\boxed{}.`;

export const samplerSettingsSchema = z.strictObject({
  /** The user turn; each `{problem}` stands for the problem's text. */
  prompt: z.string().includes(PLACEHOLDER).default(DEFAULT_PROMPT),
  system: z.string().optional(),
  /** Earlier turns that show the form of a reply. */
  examples: z.array(z.strictObject({ problem: z.string(), reply: z.string() })).default([]),
});

export type SamplerSettings = z.input<typeof samplerSettingsSchema>;

export interface Sampler {
  /** The model's identity and a digest of the prompts. */
  readonly identity: ModelIdentity & { prompt: string };
  /**
   * Candidates number `from` up to, but not including, `to`. Drawing 0–4 and then 4–8 gives the same as 0–8.
   * A truncated reply is an empty candidate: it counts as a sample, and what it said on the way is not an answer.
   */
  draw(problem: string, from: number, to: number): Promise<string[]>;
}

export function createSampler(client: ModelClient, settings: SamplerSettings = {}): Sampler {
  const { prompt, system, examples } = parseSettings(samplerSettingsSchema, settings, "model settings");
  // Not `replaceAll`, which would read the `$$` and `$'` of LaTeX as patterns.
  const ask = (problem: string): Message => ({ role: "user", content: prompt.split(PLACEHOLDER).join(problem) });
  const opening: Message[] = system === undefined ? [] : [{ role: "system", content: system }];
  for (const { problem, reply } of examples) opening.push(ask(problem), { role: "assistant", content: reply });
  return {
    identity: { ...client.identity, prompt: digestOf([opening, prompt]) },
    async draw(problem, from, to) {
      const replies = await client.complete({ messages: [...opening, ask(problem)], first: from, n: to - from });
      return replies.map(({ text, truncated }) => (truncated ? "" : text));
    },
  };
}
