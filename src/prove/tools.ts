import * as z from "zod";
import { InputError, messageOf } from "../errors.js";
import type { Declaration, LeanPool } from "../lean/types.js";
import type { Tool, ToolCall } from "../models/types.js";
import type { Store } from "../store/index.js";
import type { ResolvedSettings } from "./settings.js";
import type { Target } from "./target.js";

export interface SearchTool extends Tool {
  run(query: string, target: Target): Promise<string>;
}

const RESULTS = 6;
const MAX_SNIPPET = 1500;
const MAX_QUERY = 400;
const WEB_TIMEOUT_MS = 60_000;

const parameters = { type: "object", properties: { query: { type: "string" } }, required: ["query"] };
const argumentsSchema = z.object({ query: z.string().trim().min(1) });
const text = z.string().nullish();
const leanSearchSchema = z.array(
  z.array(z.object({ result: z.object({ name: z.array(z.coerce.string()), signature: text, docstring: text }) })),
);
const tavilySchema = z.object({ answer: text, results: z.array(z.object({ title: text, url: text, content: text })) });

const listed = (declarations: Declaration[]): string =>
  declarations
    .map(({ name, type, doc }) => `${name} : ${type}${doc ? `\n  ${doc}` : ""}`.slice(0, MAX_SNIPPET))
    .join("\n");

/** A search on another host failed. The model is told, and goes on without it. */
class SearchFailure extends Error {}

async function post<T>(url: string, body: object, schema: z.ZodType<T>, key?: string): Promise<T> {
  const { default: pRetry, AbortError } = await import("p-retry");
  const send = async (): Promise<unknown> => {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify(body),
      redirect: "error",
      signal: AbortSignal.timeout(WEB_TIMEOUT_MS),
    });
    if (response.ok) return response.json();
    await response.body?.cancel();
    const reason = `status ${response.status}`;
    throw response.status === 429 || response.status >= 500 ? new Error(reason) : new AbortError(reason);
  };
  const reply = await pRetry(send, { retries: 2 }).catch((error: unknown) => {
    throw new SearchFailure(key ? messageOf(error).replaceAll(key, "…") : messageOf(error));
  });
  const { data, error } = schema.safeParse(reply);
  if (error) throw new SearchFailure("the reply had an unknown form");
  return data;
}

/** Results from the network are stored, so that a resumed run builds the same prompts. */
export function createTools(settings: ResolvedSettings, lean: LeanPool, store: Store): SearchTool[] {
  const { leansearchUrl, tavilyUrl } = settings;
  const key = process.env.TAVILY_API_KEY?.trim();
  if (settings.tools.includes("tavily") && !key) throw new InputError("The tavily tool needs TAVILY_API_KEY.");
  const tools: Record<ResolvedSettings["tools"][number], Omit<SearchTool, "parameters">> = {
    local: {
      name: "search_declarations",
      description: "Finds the theorems and definitions usable here, by words of their names, types and docs.",
      run: async (query, { file }) => listed(await lean.search(query, { limit: RESULTS, context: file?.context })),
    },
    leansearch: {
      name: "search_mathlib",
      description: "Finds Mathlib declarations from a description in plain language.",
      run: (query) =>
        store.remember(["leansearch", leansearchUrl, query], async () => {
          const [hits = []] = await post(leansearchUrl, { query: [query], num_results: RESULTS }, leanSearchSchema);
          return listed(
            hits.map(({ result }) => ({
              name: result.name.join("."),
              type: result.signature ?? "",
              doc: result.docstring ?? "",
            })),
          );
        }),
    },
    tavily: {
      name: "search_web",
      description: "Searches the web, for the mathematics behind a proof.",
      run: (query) =>
        store.remember(["tavily", tavilyUrl, query], async () => {
          const body = { query, max_results: 3, include_answer: true, search_depth: "advanced" };
          const { answer, results } = await post(tavilyUrl, body, tavilySchema, key);
          const pages = results.map(
            ({ title, url, content }) => `${title} (${url})\n${content?.slice(0, MAX_SNIPPET) ?? ""}`,
          );
          return [answer, ...pages].filter(Boolean).join("\n\n");
        }),
    },
  };
  return [...new Set(settings.tools)].map((name) => ({ ...tools[name], parameters }));
}

function queryOf(call: ToolCall): string | undefined {
  try {
    return argumentsSchema.parse(JSON.parse(call.arguments)).query.slice(0, MAX_QUERY);
  } catch {
    return undefined;
  }
}

/** The call and its outcome, as text for the model. */
export async function runCall(call: ToolCall, tools: SearchTool[], target: Target): Promise<string> {
  const tool = tools.find(({ name }) => name === call.name);
  const query = queryOf(call);
  if (!tool) return `There is no tool named ${call.name}.`;
  if (query === undefined) return `${call.name} takes one string, "query".`;
  const found = await tool.run(query, target).catch((error: unknown) => {
    if (!(error instanceof SearchFailure)) throw error;
    return `The search failed: ${error.message}.`;
  });
  return `${call.name}(${JSON.stringify(query)}):\n${found || "Nothing found."}`;
}
