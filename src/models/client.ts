import { setMaxListeners } from "node:events";
import { ServiceError } from "../errors.js";
import { parseSettings } from "../settings.js";
import { noStore, type Store } from "../store/index.js";
import { BudgetSpentError, createBudget, inTurn, isSpent, type TokenBudget } from "./budget.js";
import { resolveEndpoint } from "./endpoint.js";
import { digestOf, type RequestBody, requestBodies } from "./request.js";
import { type ModelSettings, modelSettingsSchema, type ResolvedSettings } from "./settings.js";
import { connect } from "./transport.js";
import type { CompletionRequest, ModelClient, ModelIdentity, Reply, Usage } from "./types.js";

/** Raise it when a stored `Reply` would be read differently. */
const REPLY_FORMAT = 1;

export interface ModelClientOptions {
  /** Where replies are kept; nowhere by default. */
  store?: Store;
  /** The whole run's budget, which several clients may share. Cached replies cost nothing. */
  budget?: TokenBudget;
}

/**
 * A client for an OpenAI-compatible chat endpoint. It loads and sends nothing until a reply is missing from the store.
 * @throws {InputError} If the settings are wrong, or a key that they need is not set.
 */
export function createModelClient(given: ModelSettings, options: ModelClientOptions = {}): ModelClient {
  const { store = noStore, budget: runBudget = createBudget() } = options;
  const settings = parseSettings(modelSettingsSchema, given, "model settings");
  const endpoint = resolveEndpoint(settings);
  const usage: Usage = { requests: 0, cached: 0, retries: 0, truncated: 0, promptTokens: 0, completionTokens: 0 };
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let opening: ReturnType<typeof open> | undefined;

  async function open(): Promise<(body: RequestBody, failures: unknown[]) => Promise<Reply>> {
    const { default: pLimit } = await import("p-limit");
    const send = await connect({ endpoint, settings, signal: closing.signal, onRetry: () => usage.retries++ });
    const limit = pLimit(settings.concurrency);
    return (body, failures) =>
      limit(async () => {
        // One failure fails the call, so its waiting requests need not each find the server down.
        if (failures.length > 0) throw failures[0];
        if (isSpent(runBudget)) throw new BudgetSpentError(runBudget);
        const reply = await send(body).catch((error: unknown) => {
          failures.push(error);
          throw error;
        });
        usage.requests++;
        usage.promptTokens += reply.promptTokens;
        usage.completionTokens += reply.completionTokens;
        runBudget.spent += tokensOf(reply);
        return reply;
      });
  }

  async function drawOne(body: RequestBody, draw: number[], failures: unknown[]): Promise<Reply> {
    let cached = true;
    // The URL counts because local servers answer to any model name; the draw, because `extraBody` may remove the seed.
    const reply = await store.remember(["reply", REPLY_FORMAT, endpoint.url, endpoint.query, body, draw], async () => {
      cached = false;
      opening ??= open();
      return (await opening)(body, failures);
    });
    if (cached) usage.cached++;
    if (reply.truncated) usage.truncated++;
    return reply;
  }

  async function drawAll(request: CompletionRequest, budget: TokenBudget): Promise<Reply[]> {
    if (isSpent(budget)) return [];
    const failures: unknown[] = [];
    const bodies = requestBodies(request, settings, endpoint);
    const { seed = 0, first = 0 } = request;
    const draws = bodies.map((body, offset) => drawOne(body, [settings.seed, seed, first + offset], failures));
    // Replies under way are paid for: let them reach the store before a failure ends the run.
    await Promise.allSettled(draws);
    const replies = await Promise.all(draws);
    for (const reply of replies) budget.spent += tokensOf(reply);
    return replies;
  }

  return {
    identity: identityOf(settings),
    usage,
    complete({ budget = createBudget(), ...request }) {
      // Callers add to a conversation while its request waits its turn.
      const messages = [...request.messages];
      return inTurn(budget, () => drawAll({ ...request, messages }, budget));
    },
    close: () => closing.abort(new ServiceError("The model client is closed.")),
  };
}

function tokensOf({ promptTokens, completionTokens }: Reply): number {
  return promptTokens + completionTokens;
}

function identityOf({ model, temperature, topP, maxTokens, extraBody = {} }: ResolvedSettings): ModelIdentity {
  const extras = Object.keys(extraBody)
    .sort()
    .map((field) => [field, extraBody[field]]);
  return {
    model,
    temperature,
    ...(topP !== undefined && { topP }),
    ...(maxTokens !== undefined && { maxTokens }),
    ...(extras.length > 0 && { extraBody: digestOf(extras) }),
  };
}
