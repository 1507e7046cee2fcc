import { describe, expect, test, vi } from "vitest";
import { createModelClient, ModelError } from "../../src/models/index.js";
import { startModelServer } from "../support/model-server.js";
import { ask, scripted } from "./support.js";

const half = "The answer is 1";

const faults = [
  ["429", { status: 429 }, "429 scripted failure"],
  ["500", { status: 500 }, "500 scripted failure"],
  ["a web page", { status: 200, body: "<html>", headers: { "content-type": "text/html" } }, "no finish reason"],
  ["JSON of another shape", { status: 200, body: '{"choices":"none"}' }, "not a chat completion"],
  ["an error sent as a success", { status: 200, body: '{"error":{"message":"no credit"}}' }, "no credit"],
  ["garbage in the stream", { text: half, fault: "garbage" }, "not valid JSON"],
  ["an error in the stream", { text: half, fault: "error-event" }, "scripted failure"],
  ["a stream with no finish reason", { text: half, fault: "no-finish" }, "no finish reason"],
  ["a broken connection", { text: half, fault: "disconnect" }, "other side closed"],
  ["a stall in the stream", { text: half, fault: "stall" }, "stalled for 3 s", { stallSeconds: 3 }],
  ["silence", { fault: "silent" }, "no reply in 5 s", { timeoutSeconds: 5 }],
];

describe.concurrent.each(faults)("%s", (_, fault, message, timeouts = {}) => {
  test("is an error with no retries, and is mended by one", async ({ expect, onTestFinished }) => {
    const server = await startModelServer([fault, fault, "The answer is 12"]);
    onTestFinished(() => server.close());
    const settings = { model: "m", baseUrl: server.url, ...timeouts };
    const error = await createModelClient({ ...settings, retries: 0 })
      .complete(ask())
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ModelError);
    expect(error.message).toContain(message);
    const client = createModelClient({ ...settings, retries: 1 });
    expect(await client.complete(ask())).toMatchObject([{ text: "The answer is 12" }]);
    expect(client.usage).toMatchObject({ requests: 1, retries: 1 });
  });
});

test("retries are bounded, and a call's waiting requests are not sent after a failure", async () => {
  const { client, server } = await scripted([{ status: 503 }], { retries: 1, concurrency: 1 });
  await expect(client.complete({ ...ask(), n: 32 })).rejects.toThrow(
    `Model m at ${server.url} failed after 2 tries: 503`,
  );
  expect(server.requests).toHaveLength(2);
});

test.each([
  { status: 400 },
  { status: 401 },
  { status: 404 },
  { status: 429, body: '{"error":{"code":"insufficient_quota"}}' },
])("%j is not retried", async (refusal) => {
  const { client, server } = await scripted([refusal], { retries: 3 });
  await expect(client.complete(ask())).rejects.toMatchObject({ status: refusal.status });
  expect(server.requests).toHaveLength(1);
});

test("Retry-After is obeyed", async () => {
  const busy = { status: 429, headers: { "retry-after": "1.2" } };
  const times = [];
  const { client } = await scripted(() => (times.push(Date.now()) === 1 ? busy : "4"), { retries: 1 });
  await client.complete(ask());
  expect(times[1] - times[0]).toBeGreaterThan(1150);
});

test("a reply may take longer than either timeout while it keeps coming", async () => {
  const slow = { reasoning: "hmm", text: "42", delayMs: 900 };
  const { client } = await scripted([slow], { timeoutSeconds: 4, stallSeconds: 3 });
  expect(await client.complete(ask())).toMatchObject([{ text: "42" }]);
});

test("a server that does not stream is understood", async () => {
  const body = JSON.stringify({ choices: [{ message: { content: "4" }, finish_reason: "stop" }] });
  const { client } = await scripted([{ status: 200, body }]);
  expect(await client.complete(ask())).toMatchObject([{ text: "4", truncated: false }]);
});

test("a server that has stopped is named with the cause", async () => {
  const server = await startModelServer([]);
  await server.close();
  const client = createModelClient({ model: "m", baseUrl: server.url, retries: 0 });
  await expect(client.complete(ask())).rejects.toThrow(`at ${server.url} failed: connect ECONNREFUSED`);
});

test("close ends running and waiting requests", async () => {
  const { client, server } = await scripted([{ text: half, fault: "stall" }], { concurrency: 1, retries: 3 });
  const calls = ["a", "b"].map((problem) => client.complete(ask(problem)).catch(({ message }) => message));
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), 30_000);
  client.close();
  expect(await Promise.all(calls)).toEqual(["The model client is closed.", "The model client is closed."]);
  expect(server.requests).toHaveLength(1);
});
