import { describe, expect, test } from "vitest";
import { InputError } from "../../src/errors.js";
import { BudgetSpentError, createBudget, createModelClient } from "../../src/models/index.js";
import { openStore } from "../../src/store/index.js";
import { scratch } from "../support/cli.js";
import { ask, scripted } from "./support.js";

describe("requests", () => {
  test("carry the settings, which a request and extra fields override", async () => {
    const extraBody = { top_k: 20, stream_options: null };
    const { client, server } = await scripted(["4"], { topP: 0.9, maxTokens: 50, extraBody });
    await client.complete({ ...ask(), temperature: 0 });
    expect(server.requests[0].url).toBe("/v1/chat/completions");
    const sent = { temperature: 0, top_p: 0.9, max_tokens: 50, top_k: 20, stream: true, seed: expect.any(Number) };
    expect(server.requests[0].body).toEqual({ model: "m", ...ask(), ...sent });
  });

  test("get n replies from a server that ignores n, within the concurrency limit", async () => {
    const { client, server } = await scripted(({ body }) => ({ text: `${body.seed}`, delayMs: 20 }), {
      concurrency: 3,
    });
    const replies = await client.complete({ ...ask(), n: 9 });
    expect(new Set(replies.map(({ text }) => text)).size).toBe(9);
    expect(server.peak).toBe(3);
    expect(client.usage).toMatchObject({ requests: 9, promptTokens: 90, completionTokens: 45 });
  });

  test.each([-1, 1.5, 1e9])("for %d replies are refused", async (n) => {
    const { client } = await scripted(["4"]);
    await expect(client.complete({ ...ask(), n })).rejects.toThrow(InputError);
  });

  test("share no seed across problems, request seeds or settings", async () => {
    const { client, server, connect } = await scripted(["4"]);
    for (const more of [{}, { seed: 1 }, ask("other")]) await client.complete({ ...ask(), n: 4, ...more });
    await connect({ seed: 1 }).complete({ ...ask(), n: 4 });
    expect(new Set(server.requests.map(({ body }) => body.seed)).size).toBe(16);
  });

  test("offer tools, and send their calls and results back in the protocol's form", async () => {
    const calls = [
      { name: "search", arguments: { query: "gcd" } },
      { name: "search", arguments: "{broken" },
    ];
    const { client, server } = await scripted([{ toolCalls: calls }, "done"]);
    const tool = { name: "search", description: "Finds lemmas.", parameters: { type: "object" } };
    const [{ toolCalls }] = await client.complete({ ...ask(), tools: [tool] });
    expect(toolCalls).toEqual([
      { id: "call_0", name: "search", arguments: '{"query":"gcd"}' },
      { id: "call_1", name: "search", arguments: "{broken" },
    ]);
    await client.complete({
      messages: [
        { role: "assistant", content: "", toolCalls: toolCalls.slice(1) },
        { role: "tool", content: "none", toolCallId: "call_1" },
      ],
    });
    expect(server.requests[0].body.tools).toEqual([{ type: "function", function: tool }]);
    expect(server.requests[1].body.messages).toEqual([
      { role: "assistant", content: "", tool_calls: [{ id: "call_1", type: "function", function: calls[1] }] },
      { role: "tool", content: "none", tool_call_id: "call_1" },
    ]);
  });
});

describe("the cache", () => {
  test("answers a rerun, but not another server, model or temperature", async () => {
    const store = openStore(scratch().dir);
    const { client, server, connect } = await scripted((_, index) => `${index}`, {}, { store });
    const first = await client.complete({ ...ask(), n: 2 });
    const again = connect({ concurrency: 1, retries: 3 });
    expect(await again.complete({ ...ask(), n: 2 })).toEqual(first);
    expect(again.usage).toMatchObject({ requests: 0, cached: 2, completionTokens: 0 });
    for (const change of [{ model: "other" }, { temperature: 1 }]) await connect(change).complete(ask());
    expect(server.requests).toHaveLength(4);
    const other = await scripted(["another model of the same name"], {}, { store });
    expect(await other.client.complete(ask())).toMatchObject([{ text: "another model of the same name" }]);
  });

  test("keeps replies apart when the seed is removed from the body", async () => {
    const store = openStore(scratch().dir);
    const { client, server } = await scripted(["4"], { extraBody: { seed: null } }, { store });
    await client.complete({ ...ask(), n: 3 });
    expect(server.requests.map(({ body }) => "seed" in body)).toEqual([false, false, false]);
  });

  test("keeps the replies that were under way when another failed, and no failure", async () => {
    const script = [{ text: "slow", delayMs: 100 }, { status: 400 }, "later"];
    const { client, connect } = await scripted(script, { concurrency: 2 }, { store: openStore(scratch().dir) });
    await expect(client.complete({ ...ask(), n: 4 })).rejects.toThrow("400");
    expect(client.usage.requests).toBe(1);
    const replies = await connect().complete({ ...ask(), n: 4 });
    expect(replies.map(({ text }) => text).sort()).toEqual(["later", "later", "later", "slow"]);
  });
});

describe("budgets", () => {
  test("a problem's budget ends at the same call, fresh or cached", async () => {
    const { client, server } = await scripted(["4"], {}, { store: openStore(scratch().dir) });
    for (const _run of ["fresh", "cached"]) {
      const budget = createBudget(40);
      const rounds = await Promise.all([0, 1, 2].map((seed) => client.complete({ ...ask(), n: 2, seed, budget })));
      expect(rounds.map((replies) => replies.length)).toEqual([2, 2, 0]);
      expect(budget.spent).toBe(60);
      expect(server.requests).toHaveLength(4);
    }
  });

  test("the run's budget throws instead of giving fewer replies, and a rerun goes on from the cache", async () => {
    const { connect, server } = await scripted(["4"], { concurrency: 1 }, { store: openStore(scratch().dir) });
    const run = () => connect({}, { budget: createBudget(30) }).complete({ ...ask(), n: 4 });
    await expect(run()).rejects.toThrow(BudgetSpentError);
    expect(server.requests).toHaveLength(2);
    expect(await run()).toHaveLength(4);
    expect(server.requests).toHaveLength(4);
  });

  test.each([-1, Number.NaN])("%d is no budget", (limit) => {
    expect(() => createBudget(limit)).toThrow(InputError);
  });
});

describe("settings", () => {
  const base = { model: "m", baseUrl: "http://127.0.0.1:1/v1" };
  const identity = (more) => createModelClient({ ...base, ...more }).identity;

  test("the identity holds what shapes replies, and nothing else", () => {
    const plumbing = { baseUrl: "http://me:secret@127.0.0.1:2/v1", seed: 5, concurrency: 1, retries: 0, extraBody: {} };
    expect(identity(plumbing)).toStrictEqual({ model: "m", temperature: 0.7 });
    const changes = [{}, { topP: 0.5 }, { maxTokens: 9 }, { extraBody: { a: 1 } }, { extraBody: { a: "secret" } }];
    const texts = changes.map((change) => JSON.stringify(identity(change)));
    expect(new Set(texts).size).toBe(changes.length);
    expect(texts.join()).not.toContain("secret");
    expect(identity({ extraBody: { a: 1, b: 2 } })).toEqual(identity({ extraBody: { b: 2, a: 1 } }));
  });

  test.each([
    [{ baseUrl: "localhost:8000" }, "baseUrl"],
    [{ temperature: Number.NaN }, "temperature"],
    [{ concurrency: 0 }, "concurrency"],
    [{ max_tokens: 5 }, "max_tokens"],
    [{ extraBody: { n: 4 } }, "Cannot set"],
    [{ extraBody: { seed: 4 } }, "every reply alike"],
  ])("%j is refused", (change, message) => {
    expect(() => identity(change)).toThrow(InputError);
    expect(() => identity(change)).toThrow(message);
  });
});
