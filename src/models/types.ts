import type { TokenBudget } from "./budget.js";

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may not parse. */
  arguments: string;
}

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema for the call's arguments. */
  parameters: Record<string, unknown>;
}

export type Message =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string; toolCalls?: ToolCall[] }
  | { role: "tool"; content: string; toolCallId: string };

export interface Reply {
  /** What the model said, with its reasoning removed. */
  text: string;
  reasoning: string;
  /** A token limit or a content filter ended the reply before the model did. */
  truncated: boolean;
  toolCalls: ToolCall[];
  /** The server's counts; where it gives none, one token for every four characters. */
  promptTokens: number;
  completionTokens: number;
}

export interface CompletionRequest {
  messages: readonly Message[];
  /** How many replies to draw; 1 by default. */
  n?: number;
  /** The number of the first reply; 0 by default. A reply's seed and cache entry follow from its number, not from `n`. */
  first?: number;
  temperature?: number;
  maxTokens?: number;
  /** Another value draws other replies to the same messages. */
  seed?: number;
  tools?: readonly Tool[];
  /** One problem's budget. Cached replies are charged like fresh ones, so a rerun stops at the same place. */
  budget?: TokenBudget;
}

/** What decides the distribution of replies. It goes into certificates, so it holds no key and no URL. */
export type ModelIdentity = {
  model: string;
  temperature: number;
  topP?: number;
  maxTokens?: number;
  /** A digest of the extra body fields, since those may hold a secret. */
  extraBody?: string;
};

export interface Usage {
  /** Replies that came from the server. The token counts cover these alone. */
  requests: number;
  /** Replies that came from the cache. */
  cached: number;
  retries: number;
  /** Replies cut short, cached ones included. */
  truncated: number;
  promptTokens: number;
  completionTokens: number;
}

export interface ModelClient {
  readonly identity: ModelIdentity;
  /** Running totals. */
  readonly usage: Readonly<Usage>;
  /**
   * `n` replies, or none when the request's budget is already spent.
   * @throws {BudgetSpentError} If a request is needed and the run's budget is spent.
   * @throws {ModelError} If the server refuses the request, or fails on every try.
   */
  complete(request: CompletionRequest): Promise<Reply[]>;
  /** Abandons waiting and running requests, whose calls reject. */
  close(): void;
}
