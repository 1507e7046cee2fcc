import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { covcal, fromJsonl, scratch } from "../support/cli.js";
import { startModelServer } from "../support/model-server.js";
import { sums } from "../support/problems.js";
import { childrenOf, isRunning } from "../support/processes.js";
import { startServer } from "../support/server.js";

const PAIR = { response: "So it is \\boxed{0.5}.", reference: "\\frac{1}{2}" };
const SOON = { timeout: 30_000 };

async function serving(flags, env = {}) {
  const server = await startServer(flags, env);
  onTestFinished(() => server.stop());
  return server;
}

async function certificateOf(rows, flags) {
  const { path, write } = scratch();
  const run = await covcal(["certify", write("cal.jsonl", rows), "-o", path("certificate.json"), ...flags]);
  expect(run.exitCode, run.stderr).toBe(0);
  return path("certificate.json");
}

/** `fetch` will not send a Host of one's choice, or leave a body unfinished. */
function open(url, headers) {
  const sent = request(`${url}/grade`, { method: "POST", headers, agent: false }).on("error", () => {});
  const reply = once(sent, "response").then(
    async ([response]) => ({ status: response.statusCode, body: await json(response) }),
    () => "dropped",
  );
  return { sent, reply };
}

describe("without Lean", () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    server = await startServer(["--no-lean", "--max-body", "1", "--max-batch", "300"], { COVCAL_LEAN: "/nonexistent" });
  });
  afterAll(() => server.stop());

  test("grades a batch in order", async () => {
    const { body } = await server.post("/grade", [
      { id: "a", ...PAIR },
      { response: "3", reference: 4, problem: null },
      { response: "85.71", reference: "600/7" },
      { response: "85.71", reference: "600/7", strict: true },
      { response: "0.0000001", reference: 1e-7 },
    ]);
    expect(body.map(({ verdict }) => verdict)).toEqual(["correct", "incorrect", "correct", "incorrect", "correct"]);
    expect(body[0]).toMatchObject({ id: "a", answer: "0.5" });
    expect((await server.post("/grade", [])).body).toEqual([]);
    expect((await server.post("/grade", PAIR)).body).toMatchObject({ verdict: "correct" });
  });

  test("a long number keeps its digits", async () => {
    const rows = '[{"response": "12345678901234567891", "reference": 12345678901234567891}]';
    expect((await server.post("/grade", rows)).body[0].verdict).toBe("correct");
  });

  test.each([
    ["{", /malformed JSON/],
    ["", /malformed JSON/],
    ["7", /Row 1: .*expected object/],
    [JSON.stringify([PAIR, { response: "1" }]), /Row 2: `reference` is missing/],
    ['[{"response": "1", "reference": NaN}]', /Row 1: `reference`/],
    ["[".repeat(100_000), /nested deeper/],
  ])("bad body %# is a 400 that says why", async (body, error) => {
    const reply = await server.post("/grade", body);
    expect(reply).toMatchObject({ status: 400, body: { error: expect.stringMatching(error) } });
  });

  test("bytes that are not UTF-8 are refused, not graded as equal", async () => {
    const body = Buffer.from('[{"response": "\xff", "reference": "\xfe"}]', "latin1");
    expect(await server.post("/grade", "", { body })).toMatchObject({
      status: 400,
      body: { error: "The body is not UTF-8." },
    });
  });

  test("a route that is off names the flag, and a wrong one names the routes", async () => {
    const [check, judge] = [await server.post("/check", []), await server.post("/judge", [])];
    expect([check.status, judge.status, (await server.post("/grades", [])).status]).toEqual([409, 409, 404]);
    expect(check.body.error).toContain("--no-lean");
    expect(judge.body.error).toContain("--certificate");
    expect((await fetch(`${server.url}/grade`)).status).toBe(405);
  });

  test("a large batch or body is a 413, whether or not its length is stated", async () => {
    expect((await server.post("/grade", Array(300).fill(PAIR))).status).toBe(200);
    expect((await server.post("/grade", Array(301).fill(PAIR))).status).toBe(413);
    for (const headers of [{ "content-length": 1_000_001 }, { "transfer-encoding": "chunked" }]) {
      const { sent, reply } = open(server.url, headers);
      // The stated body never ends, and is refused all the same.
      if ("content-length" in headers) sent.write(" ");
      else sent.end(" ".repeat(20_000_000));
      expect(await reply).toEqual({ status: 413, body: { error: "The body is past the limit of 1 MB." } });
      sent.destroy();
    }
  });

  test("unfinished uploads hold a bounded amount, and give it back when dropped", async () => {
    const uploads = Array.from({ length: 8 }, () => open(server.url, { "content-length": 1_000_000 }).sent);
    for (const upload of uploads) upload.write("[");
    await vi.waitFor(async () => expect((await server.post("/grade", [PAIR])).status).toBe(429), SOON);
    for (const upload of uploads) upload.destroy();
    await vi.waitFor(async () => expect((await server.post("/grade", [PAIR])).status).toBe(200), SOON);
  });

  test.each([
    [{ host: "site.example" }, 403],
    [{ host: "127.0.0.1.site.example:80" }, 403],
    [{ origin: "https://site.example" }, 403],
    [{ origin: "null" }, 403],
    [{ host: "localhost:1", origin: "http://localhost:2" }, 403],
    [{ host: "localhost:1", origin: "http://localhost:1" }, 200],
    [{ host: "[::1]:9000" }, 200],
  ])("headers %j give %i", async (headers, status) => {
    const { sent, reply } = open(server.url, headers);
    sent.end("[]");
    expect(await reply).toMatchObject({ status });
  });

  test("a port in use is a failure that names the flag", async () => {
    const run = await covcal(["serve", "--no-lean", "--port", new URL(server.url).port]);
    expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--port") });
  });
});

test("a token guards all but the health route, and is never shown", async () => {
  const token = "a-token-for-this-test";
  const server = await serving(["--no-lean"], { COVCAL_TOKEN: token });
  const headers = { authorization: `Bearer ${token}` };
  for (const authorization of ["", "Bearer ", token, `Bearer ${token}x`, `Bearer ${token.slice(0, -1)}`]) {
    expect((await server.post("/grade", [PAIR], { headers: { authorization } })).status).toBe(401);
  }
  expect((await server.post("/grade", [PAIR], { headers })).status).toBe(200);
  expect(await server.get("/health")).toEqual({ status: "ok" });
  expect(await server.get("/health", { headers })).toMatchObject({ queued: { "/grade": 0 } });
  const { stdout, stderr, exitCode } = await server.stop("SIGINT");
  expect(exitCode).toBe(0);
  expect(stdout + stderr).not.toContain(token);
});

test.each([
  ["0.0.0.0", "COVCAL_TOKEN"],
  ["::", "COVCAL_TOKEN"],
  ["", "--host is empty"],
])("host %j with no token does not start", async (host, message) => {
  // With Lean missing too, a broken guard still could not listen.
  const env = { COVCAL_TOKEN: "", COVCAL_LEAN: scratch().dir };
  const run = await covcal(["serve", "--host", host, "--port", "0"], { env });
  expect(run).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("missing Lean is an error at the start", async () => {
  const run = await covcal(["serve", "--port", "0"], { env: { COVCAL_LEAN: scratch().dir } });
  expect(run).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining("covcal setup") });
});

test("/judge gives the command's verdicts, reports drift, and needs the certificate's pipeline", async () => {
  const flags = ["--no-lean", "--certificate", await certificateOf(sums(200), ["--no-lean", "--epsilon", "0.05"])];
  const server = await serving(flags);
  const batch = sums(10, { from: 300 });
  const { stdout } = await covcal(["judge", scratch().write("new.jsonl", batch), ...flags]);
  const { body } = await server.post("/judge", batch);
  expect(body).toEqual(fromJsonl(stdout));
  expect(body.map(({ decision }) => decision)).toEqual([...Array(9).fill("accept"), "abstain"]);
  expect((await server.get("/health")).drift).toBeNull();
  await server.post("/judge", Array(60).fill(batch[9]));
  expect((await server.get("/health")).drift).toContain("drift");
  const other = await covcal(["serve", "--port", "0", ...flags, "--sampler", "large"]);
  expect(other).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining("another pipeline") });
});

describe("with a model that never answers", () => {
  async function stalled() {
    let stall = false;
    const model = await startModelServer(() => (stall ? { fault: "stall" } : "\\boxed{7}"));
    onTestFinished(() => model.close());
    const flags = ["--no-lean", "--no-cache", "--sample", "1", "--model", "m", "--base-url", model.url];
    const rows = Array.from({ length: 40 }, (_, id) => ({ id, problem: `Problem ${id}`, reference: "7" }));
    const server = await serving([...flags, "--max-queue", "3", "--certificate", await certificateOf(rows, flags)]);
    stall = true;
    const held = server.post("/judge", rows.slice(0, 2));
    await vi.waitFor(async () => expect((await server.get("/health")).queued["/judge"]).toBe(2), SOON);
    return { server, rows, held };
  }

  test("a full queue is a 429 for that route alone, and a second signal ends the wait with a 503", async () => {
    const { server, rows, held } = await stalled();
    const refused = await server.post("/judge", rows.slice(0, 2));
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1"]);
    expect((await server.post("/judge", rows.slice(0, 4))).status).toBe(413);
    expect((await server.post("/grade", [PAIR, PAIR])).status).toBe(200);
    server.stop();
    await vi.waitFor(() => expect(server.get("/health")).rejects.toThrow(), SOON);
    expect((await server.stop()).exitCode).toBe(0);
    expect((await held).status).toBe(503);
  });
});

describe("with Lean", () => {
  const statements = (count) => Array.from({ length: count }, (_, n) => ({ statement: `${n} + 1 = 1 + ${n}` }));

  test("checks statements and proofs, as its OpenAPI description says, and survives a dead worker", async () => {
    const certificate = await certificateOf([...sums(30, { statements: true }), ...sums(4, { from: 100 })], []);
    const server = await serving(["--jobs", "1", "--no-cache", "--certificate", certificate]);
    process.kill((await childrenOf(server.pid))[0], "SIGKILL");
    const batches = {
      "/grade": [PAIR, { response: "", reference: 1 }],
      "/judge": sums(1, { from: 309, statements: true }),
      "/reward": [
        { statement: "2 + 2 = 4", completion: "```lean4\ntheorem t : 2 + 2 = 4 := by decide\n```" },
        { statement: "2 + 2 = 5", completion: [{ role: "assistant", content: "by decide" }] },
      ],
      "/check": [
        { id: 1, statement: "2 ^ 10 % 7 = 2" },
        { statement: "2 + 2 = 5" },
        { statement: "2 + 2 = 4", proof: "by sorry" },
        { statement: "2 +" },
        { statement: "False", proof: "cheat", context: { text: "axiom cheat : False", target: 0 } },
      ],
    };
    const { paths } = await server.get("/openapi.json");
    const results = {};
    for (const [path, rows] of Object.entries(batches)) {
      const { requestBody, responses } = paths[path].post;
      z.fromJSONSchema(requestBody.content["application/json"].schema).parse(rows);
      const { body } = await server.post(path, rows);
      results[path] = z.fromJSONSchema(responses[200].content["application/json"].schema).parse(body);
    }
    const statuses = results["/check"].map(({ status }) => status);
    expect(statuses).toEqual(["proved", "refuted", "typechecked", "illtyped", "typechecked"]);
    expect(results["/reward"]).toEqual([
      { reward: 1, verified: true },
      { reward: 0, verified: false },
    ]);
    expect(results["/judge"][0]).toMatchObject({ decision: "accept", answer: "934", basis: "proof" });
    const forgotten = await server.post("/judge", sums(1));
    expect([forgotten.status, forgotten.body.error]).toEqual([400, expect.stringContaining("Row 1: `statements`")]);
  });

  test("workers are warm, a caller that leaves frees the queue, and stopping finishes the work and leaves none", async () => {
    const server = await serving(["--jobs", "2", "--no-cache"]);
    const workers = await childrenOf(server.pid);
    expect(workers).toHaveLength(2);
    const queued = (count) =>
      vi.waitFor(async () => expect((await server.get("/health")).queued["/check"]).toBe(count), SOON);

    const leaving = new AbortController();
    const abandoned = server.post("/check", statements(10_000), { signal: leaving.signal });
    await queued(10_000);
    leaving.abort();
    await expect(abandoned).rejects.toThrow();
    await queued(0);

    // Paused workers hold the request until the signal has arrived.
    for (const pid of workers) process.kill(pid, "SIGSTOP");
    const last = server.post("/check", statements(5));
    await queued(5);
    const stopped = server.stop();
    await vi.waitFor(() => expect(server.get("/health")).rejects.toThrow(), SOON);
    for (const pid of workers) process.kill(pid, "SIGCONT");
    expect((await last).body.map(({ status }) => status)).toEqual(Array(5).fill("proved"));
    expect((await stopped).exitCode).toBe(0);
    expect(await Promise.all(workers.map(isRunning))).toEqual([false, false]);
  });

  test("a killed server's workers end themselves", async () => {
    const server = await serving(["--jobs", "1"]);
    const [worker] = await childrenOf(server.pid);
    expect(await isRunning(worker)).toBe(true);
    await server.stop("SIGKILL");
    await vi.waitFor(async () => expect(await isRunning(worker)).toBe(false), SOON);
  });
});
