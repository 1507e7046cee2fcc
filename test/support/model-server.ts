import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface RecordedRequest {
  url: string;
  headers: IncomingHttpHeaders;
  body: {
    model: string;
    messages: { role: string; content: string; [field: string]: unknown }[];
    seed?: number;
    tools?: { function: { name: string } }[];
    [field: string]: unknown;
  };
  /** Every message's text, joined. */
  prompt: string;
}

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  /** Arguments that are not a string are sent as JSON. */
  toolCalls?: { name: string; arguments: unknown }[];
  /** "stop" by default, or "tool_calls" when there are some; "length" truncates. */
  finish?: string;
  /** 10 and 5 by default; `null` sends no counts. */
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
  /** A wait before each chunk. */
  delayMs?: number;
  /** `silent` never answers; the others strike after the text and before the finish reason. */
  fault?: "silent" | "stall" | "disconnect" | "garbage" | "no-finish" | "error-event";
  /** With a status, `body` and `headers` are sent as they are, in place of a stream. */
  status?: number;
  body?: string;
  headers?: Record<string, string>;
}

export type Step = string | ScriptedReply;

/** A list is played in order of arrival, and its last step repeats. */
export type Script = Step[] | ((request: RecordedRequest, index: number) => Step | Promise<Step>);

export interface ModelServer {
  /** The base URL, ending in `/v1`. */
  url: string;
  requests: RecordedRequest[];
  /** The most requests that were open at once. */
  readonly peak: number;
  close(): Promise<void>;
}

/** A scripted OpenAI-compatible server on loopback. Like Ollama, it gives one choice whatever `n` is. */
export async function startModelServer(script: Script): Promise<ModelServer> {
  const requests: RecordedRequest[] = [];
  let open = 0;
  let peak = 0;
  const server = createServer(async (incoming, response) => {
    peak = Math.max(peak, ++open);
    try {
      const body = (await json(incoming)) as RecordedRequest["body"];
      const prompt = body.messages.map(({ content }) => content).join("\n");
      const request = { url: incoming.url ?? "", headers: incoming.headers, body, prompt };
      const index = requests.push(request) - 1;
      const step = Array.isArray(script) ? (script[index] ?? script.at(-1) ?? "") : await script(request, index);
      await play(typeof step === "string" ? { text: step } : step, response);
    } catch (error) {
      response.writeHead(400).end(`The script failed: ${error}`);
    } finally {
      open--;
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    get peak() {
      return peak;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function play(reply: ScriptedReply, response: ServerResponse): Promise<void> {
  const { fault, usage = { prompt_tokens: 10, completion_tokens: 5 } } = reply;
  if (fault === "silent") return;
  if (reply.status !== undefined) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(reply.body ?? JSON.stringify({ error: { message: "scripted failure" } }));
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  const send = (data: unknown): Promise<unknown> =>
    new Promise((sent) => response.write(`data: ${JSON.stringify(data)}\n\n`, sent));
  for (const delta of deltas(reply)) {
    if (reply.delayMs) await sleep(reply.delayMs);
    await send({ choices: [{ index: 0, delta, finish_reason: null }] });
  }
  if (fault === "disconnect") response.destroy();
  if (fault === "garbage") response.end("data: {not json\n\n");
  if (fault === "no-finish") response.end("data: [DONE]\n\n");
  if (fault === "error-event") response.end('data: {"error":{"message":"scripted failure"}}\n\n');
  if (fault) return;
  const finish = reply.finish ?? (reply.toolCalls?.length ? "tool_calls" : "stop");
  await send({ choices: [{ index: 0, delta: {}, finish_reason: finish }] });
  if (usage) await send({ choices: [], usage });
  response.end("data: [DONE]\n\n");
}

function deltas({ text = "", reasoning = "", toolCalls = [] }: ScriptedReply): object[] {
  return [
    { role: "assistant", content: "" },
    ...halves(reasoning).map((part) => ({ reasoning_content: part })),
    ...halves(text).map((content) => ({ content })),
    ...toolCalls.flatMap(({ name, arguments: given }, index) => [
      { tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: "" } }] },
      ...halves(typeof given === "string" ? given : JSON.stringify(given)).map((part) => ({
        tool_calls: [{ index, function: { arguments: part } }],
      })),
    ]),
  ];
}

function halves(text: string): string[] {
  return [text.slice(0, text.length / 2), text.slice(text.length / 2)].filter(Boolean);
}
