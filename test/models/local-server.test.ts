import { afterAll, beforeAll, expect, test } from "vitest";
import { createModelClient, createSampler } from "../../src/models/index.js";
import { LOCAL_MODEL, startLocalModel } from "../support/local-model.js";
import { ask } from "./support.js";

let server: Awaited<ReturnType<typeof startLocalModel>>;
const connect = (settings) => createModelClient({ model: LOCAL_MODEL, baseUrl: server.url, retries: 0, ...settings });

/** Keeps the model from ending a reply by chance before the token limit. */
const ENDLESS = { extraBody: { ignore_eos: true } };

// The first run on a machine downloads llama.cpp and the model.
beforeAll(async () => {
  server = await startLocalModel();
}, 900_000);
afterAll(() => server?.close());

test("a streamed reply has the text and token counts that the server gives without streaming", async () => {
  const question = ask("What is the capital of France?");
  const extraBody = { stop: ["."] };
  const [reply] = await connect({ temperature: 0, maxTokens: 40, extraBody }).complete(question);
  const body = JSON.stringify({ ...question, ...extraBody, temperature: 0, max_tokens: 40 });
  const { choices, usage } = await (await fetch(`${server.url}/chat/completions`, { method: "POST", body })).json();
  expect(reply.text).toContain("Paris");
  expect(reply).toMatchObject({
    text: choices[0].message.content.trim(),
    truncated: false,
    promptTokens: usage.prompt_tokens,
    completionTokens: usage.completion_tokens,
  });
});

test("more replies than the server has slots all arrive, differ, and stop at the token limit", async () => {
  const client = connect({ temperature: 1.2, maxTokens: 8, ...ENDLESS });
  const replies = await client.complete({ ...ask("Tell a long story."), n: 5 });
  expect(replies).toMatchObject(Array(5).fill({ truncated: true, completionTokens: 8 }));
  expect(new Set(replies.map(({ text }) => text)).size).toBeGreaterThan(1);
  expect(client.usage).toMatchObject({ requests: 5, truncated: 5, completionTokens: 40 });
});

test("a solution cut short gives no answer", async () => {
  expect(await createSampler(connect({ maxTokens: 3, ...ENDLESS })).draw("What is 17 * 23?", 0, 2)).toEqual(["", ""]);
});

test("a prompt past the context size is refused with the server's reason", async () => {
  const refusal = { status: 400, message: expect.stringContaining("context size") };
  await expect(connect({}).complete(ask("word ".repeat(5000)))).rejects.toMatchObject(refusal);
});
