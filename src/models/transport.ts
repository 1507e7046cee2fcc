import { setTimeout as sleep } from "node:timers/promises";
import type { OpenAI } from "openai";
import { messageOf, ServiceError } from "../errors.js";
import type { Endpoint } from "./endpoint.js";
import { ReplyReader } from "./reply.js";
import type { RequestBody } from "./request.js";
import type { ResolvedSettings } from "./settings.js";
import type { Reply } from "./types.js";

const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const LONGEST_CAUSE = 500;

/** A model server refused a request, or failed on every try. It keeps no `cause`, which could hold the key. */
export class ModelError extends ServiceError {
  override readonly name: string = "ModelError";
  /** The last HTTP status, if the failure had one. Servers answer 400 to a prompt that is too long. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

interface Connection {
  endpoint: Endpoint;
  settings: ResolvedSettings;
  signal: AbortSignal;
  onRetry(): void;
}

/**
 * Gives a function that fetches one reply. The openai package's own retries stop once the headers arrive, so they are
 * off, and the retries here cover the stream too.
 */
export async function connect(connection: Connection): Promise<(body: RequestBody) => Promise<Reply>> {
  const { endpoint, settings, signal, onRetry } = connection;
  const [{ OpenAI, APIError }, { default: pRetry }] = await Promise.all([import("openai"), import("p-retry")]);
  const { authorization } = endpoint;
  const headers = { "content-type": "application/json", ...(authorization && { authorization }) };
  const api = new OpenAI({
    baseURL: endpoint.url,
    defaultQuery: endpoint.query,
    // The package insists on a key; the header below replaces or removes it.
    apiKey: "unused",
    defaultHeaders: { authorization: authorization ?? null },
    // The package adds headers from OPENAI_CUSTOM_HEADERS, OPENAI_ORG_ID and OPENAI_PROJECT_ID for any endpoint.
    fetch: (url, init) => fetch(url, endpoint.ownsEnvironment ? init : { ...init, headers }),
    maxRetries: 0,
    logLevel: "off",
  });

  return async (body) => {
    let tries = 0;
    try {
      return await pRetry(
        () => {
          if (tries++ > 0) onRetry();
          return receive(api, body, connection).catch((error: unknown) => {
            // p-retry takes a TypeError for a bug, and `fetch` throws one for a broken connection.
            throw error instanceof TypeError ? new Error(error.message, { cause: error.cause }) : error;
          });
        },
        {
          retries: settings.retries,
          minTimeout: FIRST_BACKOFF_MS,
          maxTimeout: LONGEST_WAIT_MS,
          randomize: true,
          signal,
          async shouldRetry({ error }) {
            if (!(error instanceof APIError) || error.status === undefined) return true;
            if (!isPassing(error.status) || error.code === "insufficient_quota") return false;
            await sleep(requestedWait(error.headers?.get("retry-after")), undefined, { signal });
            return true;
          },
        },
      );
    } catch (error) {
      signal.throwIfAborted();
      const status: number | undefined = error instanceof APIError ? error.status : undefined;
      const cause = endpoint.redact(rootCause(error)).slice(0, LONGEST_CAUSE);
      const after = tries > 1 ? ` after ${tries} tries` : "";
      const hint = status === 401 && !authorization ? " (no key was sent: name its variable in `apiKeyEnv`)" : "";
      throw new ModelError(`Model ${settings.model} at ${endpoint.url} failed${after}: ${cause}${hint}`, status);
    }
  };
}

async function receive(api: OpenAI, body: RequestBody, { settings, signal }: Connection): Promise<Reply> {
  const reader = new ReplyReader();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  signal.addEventListener("abort", abort);
  let timer = setTimeout(abort, settings.timeoutSeconds * 1000);
  try {
    const { data: chunks, response } = await api.chat.completions
      .create(body as unknown as OpenAI.ChatCompletionCreateParamsStreaming, { signal: controller.signal })
      .withResponse();
    const whole = response.headers.get("content-type")?.includes("application/json");
    for await (const chunk of whole ? [await response.json()] : chunks) {
      const before = reader.size;
      reader.add(chunk);
      if (reader.size === before) continue;
      clearTimeout(timer);
      timer = setTimeout(abort, settings.stallSeconds * 1000);
    }
  } catch (error) {
    // The parser's message quotes a piece of the input, and a piece of a key would escape redaction.
    if (error instanceof SyntaxError) throw new Error("the reply is not valid JSON");
    if (!controller.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
  // The package ends an aborted stream as if it were complete.
  if (controller.signal.aborted && reader.finishReason === undefined) {
    throw new Error(
      reader.size > 0 ? `the reply stalled for ${settings.stallSeconds} s` : `no reply in ${settings.timeoutSeconds} s`,
    );
  }
  return reader.finish(JSON.stringify([body.messages, body.tools]).length);
}

function isPassing(status: number): boolean {
  return status >= 500 || [408, 409, 429].includes(status);
}

/** `Retry-After` is a number of seconds or a date. */
function requestedWait(header: string | null | undefined): number {
  const wait = Number(header) * 1000 || Date.parse(header ?? "") - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_WAIT_MS) : 0;
}

/** "Connection error" and "fetch failed" wrap the message that says what happened. */
function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : messageOf(error);
}
