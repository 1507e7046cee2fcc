import * as z from "zod";

/** Fields that the client's reading of replies depends on. */
const RESERVED_FIELDS = ["model", "messages", "stream", "n"];

/** Node's `fetch` gives up on a silent connection after 300 seconds, whatever is asked of it. */
const secondsSchema = z.number().positive().max(300);

export const baseUrlSchema = z.url({ protocol: /^https?$/, error: "Expected a URL such as http://localhost:8000/v1" });

export const modelSettingsSchema = z.strictObject({
  model: z.string().min(1),
  /** An OpenAI-compatible endpoint. By default `OPENAI_BASE_URL`, else OpenAI's own. */
  baseUrl: baseUrlSchema.optional(),
  /** The name of the environment variable that holds the key. */
  apiKeyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/, "Expected the name of an environment variable, in capitals, not the key itself")
    .optional(),
  temperature: z.number().min(0).max(2).default(0.7),
  topP: z.number().positive().max(1).optional(),
  /** The most tokens in one reply. By default the server's own limit. */
  maxTokens: z.int().positive().optional(),
  seed: z.int().default(0),
  /** The most requests in flight. */
  concurrency: z.int().positive().default(8),
  retries: z.int().min(0).max(100).default(4),
  /** The longest wait for a reply's first token. */
  timeoutSeconds: secondsSchema.default(300),
  /** The longest wait between two tokens. */
  stallSeconds: secondsSchema.default(60),
  /** Merged into every request's body; `null` removes a field that a server refuses. */
  extraBody: z
    .record(z.string(), z.unknown())
    .refine((body) => !RESERVED_FIELDS.some((field) => field in body), `Cannot set ${RESERVED_FIELDS.join(", ")}`)
    .refine((body) => (body.seed ?? null) === null, "A fixed seed here would make every reply alike: use `seed`")
    .optional(),
});

export type ModelSettings = z.input<typeof modelSettingsSchema>;
export type ResolvedSettings = z.output<typeof modelSettingsSchema>;
