import { createHash } from "node:crypto";
import { InputError } from "../errors.js";
import type { Endpoint } from "./endpoint.js";
import type { ResolvedSettings } from "./settings.js";
import type { CompletionRequest, Message } from "./types.js";

export type RequestBody = Record<string, unknown>;

/** Every server takes a non-negative 32-bit seed; to llama.cpp, -1 means a random one. */
const SEEDS = 2 ** 31;

const MAX_REPLIES = 100_000;

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/**
 * One body for each reply, never the protocol's `n`: Ollama ignores it, llama.cpp caps it at its slots, and it would
 * leave a reply without a seed, a token count and a cache entry of its own.
 */
export function requestBodies(
  request: CompletionRequest,
  settings: ResolvedSettings,
  endpoint: Endpoint,
): RequestBody[] {
  const { n = 1, first = 0, tools = [] } = request;
  if (!(Number.isInteger(n) && n >= 0 && n <= MAX_REPLIES)) {
    throw new InputError(`Expected to draw a whole number of replies up to ${MAX_REPLIES}, got ${n}.`);
  }
  const messages = request.messages.map(wireMessage);
  // Seeds depend on the messages, or all problems would share their random draws.
  const firstSeed = Number.parseInt(digestOf([settings.seed, request.seed ?? 0, messages]).slice(0, 8), 16) + first;
  const shared = {
    model: settings.model,
    messages,
    temperature: request.temperature ?? settings.temperature,
    top_p: settings.topP,
    // OpenAI's reasoning models refuse the older name, and several other servers know no other.
    [endpoint.isOpenAi ? "max_completion_tokens" : "max_tokens"]: request.maxTokens ?? settings.maxTokens,
    tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : undefined,
    stream: true,
    stream_options: { include_usage: true },
  };
  return Array.from({ length: n }, (_, offset) => {
    const fields = { ...shared, seed: (firstSeed + offset) % SEEDS, ...settings.extraBody };
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== null));
  });
}

function wireMessage(message: Message): Record<string, unknown> {
  const { role, content } = message;
  if (message.role === "tool") return { role, content, tool_call_id: message.toolCallId };
  if (message.role !== "assistant" || !message.toolCalls?.length) return { role, content };
  const calls = message.toolCalls.map(({ id, ...call }) => ({ id, type: "function", function: call }));
  return { role, content, tool_calls: calls };
}
