import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { createProblemProver, createProver } from "../../src/prove/index.js";
import { scratch } from "../support/cli.js";
import { collect, fence, run, scripted, sharedLean } from "./support.js";

const lean = sharedLean();
const STATEMENT = "∀ a b : ℕ, a + b + 3 = b + a + 3";
const GOOD = fence("by intros; omega");
const bad = (mark) => fence(`by exact missing_${mark}`);
const marksIn = (prompt) => [...new Set(prompt.match(/(?<=missing_)\w+/g))];
afterEach(() => vi.unstubAllEnvs());

describe.each(["ax", "oprover"])("%s", (agent) => {
  test("shows a failure's feedback in the next prompt, and accepts the repair", async () => {
    const repair = ({ prompt }) => (/unknown identifier `missing_a`/i.test(prompt) ? GOOD : bad("a"));
    const { result, requests } = await run(lean, STATEMENT, repair, { agent });
    expect(result).toMatchObject({ status: "proved", proof: "by intros; omega", rounds: 2, tokens: 30 });
    expect(requests).toHaveLength(2);
  });

  test("counts sorry, a changed statement and a reply with no code as failed rounds", async () => {
    const script = [
      fence("by sorry"),
      fence("theorem goal : True := trivial"),
      { text: "Hm", finish: "length" },
      "No.",
      GOOD,
    ];
    const { result, prompts } = await run(lean, STATEMENT, script, { agent, rounds: 4 });
    expect(result).toMatchObject({ status: "unproved", proof: null, rounds: 4 });
    expect(prompts[2]).toContain("not the one asked for");
    expect(prompts[3]).toMatch(/no Lean proof[\s\S]*briefer/);
  });
});

describe("the loop", () => {
  test("spends no token on what the tactics prove or refute, or on an ill-typed statement", async () => {
    const { results, requests } = await run(lean, [STATEMENT, "2 + 2 = 5", "2 +"], [GOOD], {}, { tactics: true });
    expect(results.map(({ status }) => status)).toEqual(["proved", "refuted", "illtyped"]);
    expect((await run(lean, "2 +", [GOOD])).result.status).toBe("illtyped");
    expect(requests).toEqual([]);
  });

  test.each([
    ["tokens", [bad("a")], { tokens: 30 }, {}, 2],
    ["time", [{ fault: "silent" }], {}, { seconds: 0.2 }, 0],
    [
      "context",
      [bad("a"), { status: 400, body: '{"error":{"message":"over the maximum context length"}}' }],
      {},
      {},
      1,
    ],
  ])("ends at the limit on %s", async (endedBy, script, settings, options, rounds) => {
    const { result } = await run(lean, STATEMENT, script, settings, options);
    expect(result).toMatchObject({ status: "unproved", rounds, trajectories: [{ endedBy }] });
  });

  test.each(["ax", "oprover"])("makes a failing server an error of %s, never a status", async (agent) => {
    await expect(run(lean, [STATEMENT, STATEMENT], [{ status: 500 }], { agent })).rejects.toThrow(/scripted failure/);
  });

  test("draws every rollout and round apart", async () => {
    const { result, requests } = await run(lean, STATEMENT, [bad("a")], { agent: "oprover", width: 3, rounds: 3 });
    expect(result.trajectories.map(({ rounds }) => rounds.length)).toEqual([3, 3, 3]);
    expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(9);
  });
});

describe("ax", () => {
  const failures = ["a", "b", "c", "d"].map(bad);

  test("shows the goal at each sorry", async () => {
    const { prompts } = await run(lean, STATEMENT, [
      fence("by\n  intro x y\n  have : x ≤ x + 9 := by sorry\n  sorry"),
      GOOD,
    ]);
    expect(prompts[1]).toMatch(/⊢ x ≤ x \+ 9[\s\S]*⊢ x \+ y \+ 3 = y \+ x \+ 3/);
  });

  test.each([
    [{ memory: "none" }, ["c"]],
    [{ memory: "history" }, ["c", "b", "a"]],
    [{ memory: "history", history: 2 }, ["c", "b"]],
  ])("with %o shows the attempts %o", async (settings, marks) => {
    const { prompts } = await run(lean, STATEMENT, failures, { ...settings, rounds: 4 });
    expect(marksIn(prompts[3])).toEqual(marks);
  });

  test("with a notebook shows the last attempt and the latest notes, which are rewritten from the old ones", async () => {
    const script = [bad("a"), bad("b"), "first notes", bad("c"), "second notes", GOOD];
    const { result, prompts } = await run(lean, STATEMENT, script, { memory: "notebook" });
    expect(result).toMatchObject({ status: "proved", rounds: 4, tokens: 90 });
    expect(prompts.map(marksIn)).toEqual([[], ["a"], ["a"], ["b"], ["b"], ["c"]]);
    expect(prompts.map((prompt) => prompt.match(/(first|second) notes/g)?.join())).toEqual([
      ...[undefined, undefined, undefined],
      ...["first notes", "first notes", "second notes"],
    ]);
  });

  test("lets the reviewer refuse a proof, but never make one", async () => {
    const script = [GOOD, "Looks odd. VERDICT: REJECT", fence("by sorry"), GOOD, "no verdict at all"];
    const { result, prompts } = await run(lean, STATEMENT, script, { review: true });
    expect(result).toMatchObject({ status: "proved", rounds: 3 });
    expect(prompts.map((prompt) => prompt.includes("kernel has accepted"))).toEqual([false, true, false, false, true]);
    expect(prompts[2]).toContain("Looks odd.");
  });

  test("allows one round of searches in the loaded environment", async () => {
    const calls = [
      { name: "search_declarations", arguments: { query: "Nat.add_comm" } },
      { name: "search_declarations", arguments: "{" },
      { name: "search_web", arguments: { query: "x" } },
    ];
    const { result, requests } = await run(lean, STATEMENT, [{ toolCalls: calls }, GOOD]);
    expect(result).toMatchObject({ status: "proved", rounds: 1 });
    expect(requests.map(({ body }) => body.tools?.map((tool) => tool.function.name))).toEqual([
      ["search_declarations"],
      undefined,
    ]);
    expect(requests[1].prompt).toMatch(
      /Nat\.add_comm : .*n \+ m = m \+ n[\s\S]*takes one string[\s\S]*no tool named search_web/,
    );
  });

  test("goes on without tools when the server refuses them", async () => {
    const { result, requests } = await run(lean, STATEMENT, ({ body }, index) =>
      body.tools ? { status: 400 } : index < 2 ? bad("a") : GOOD,
    );
    expect(result).toMatchObject({ status: "proved", rounds: 2 });
    expect(requests).toHaveLength(3);
  });

  test("searches LeanSearch and Tavily when they are opted into, and survives their failure", async () => {
    const seen = [];
    const replies = {
      "/lean": [[{ result: { name: ["Nat", "found"], signature: "1 = 1", docstring: null } }]],
      "/web": { answer: "Commute.", results: [{ title: "Sums", url: "page", content: "They commute." }] },
    };
    const standIn = createServer(async (request, response) => {
      const body = await json(request);
      seen.push({ path: request.url, key: request.headers.authorization, body });
      response.writeHead(body.query === "refused" ? 401 : 200).end(JSON.stringify(replies[request.url]));
    });
    await once(standIn.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => standIn.close().closeAllConnections());
    const base = `http://127.0.0.1:${standIn.address().port}`;
    const settings = { tools: ["leansearch", "tavily"], leansearchUrl: `${base}/lean`, tavilyUrl: `${base}/web` };
    const call = (name, query) => ({ name, arguments: { query } });
    const script = [
      { toolCalls: [call("search_mathlib", "sums"), call("search_web", "sums"), call("search_web", "refused")] },
      GOOD,
    ];

    vi.stubEnv("TAVILY_API_KEY", "");
    await expect(run(lean, STATEMENT, script, settings)).rejects.toThrow(/TAVILY_API_KEY/);
    vi.stubEnv("TAVILY_API_KEY", "test-key");
    const { result, prompts } = await run(lean, STATEMENT, script, settings);
    expect(prompts[1]).toMatch(/Nat\.found : 1 = 1[\s\S]*Commute\.[\s\S]*They commute\.[\s\S]*failed: status 401/);
    expect(seen).toContainEqual({ path: "/lean", key: undefined, body: { query: ["sums"], num_results: 6 } });
    expect(seen).toContainEqual({
      path: "/web",
      key: "Bearer test-key",
      body: expect.objectContaining({ query: "sums" }),
    });
    expect(JSON.stringify(result)).not.toContain("test-key");
  });
});

const KNOWN = [
  { statement: "∀ l : List ℕ, l ++ [] = l", proof: "by simp" },
  { statement: "∀ a b : ℕ, a + b + 1 = b + a + 1", proof: "by intros; omega" },
  { statement: "∀ a b : ℕ, a + b + 3 = b + a + 4", proof: "by exact false_claim" },
  { statement: "∀ (m n : Nat), m+n+3 = n+m+3", proof: "by intro own proof; omega" },
];

describe("oprover", () => {
  const agent = "oprover";

  test("shows only the last attempt, and offers no tool and no review", async () => {
    const { prompts, requests } = await run(lean, STATEMENT, [bad("a"), bad("b"), GOOD], { agent, review: true });
    expect(prompts.map(marksIn)).toEqual([[], ["a"], ["b"]]);
    expect(requests.some(({ body }) => body.tools)).toBe(false);
  });

  test.each([
    [0, []],
    [1, [KNOWN[1]]],
    [9, [KNOWN[1], KNOWN[0]]],
  ])("retrieves the top %i, but no false proof and not the target's own", async (topK, expected) => {
    const proofs = [scratch().write("proofs.jsonl", KNOWN)];
    const { prompts } = await run(lean, STATEMENT, [GOOD], { agent, proofs, topK });
    expect(prompts[0].match(/(?<=theorem known : ).*/g) ?? []).toEqual(
      expected.map((row) => `${row.statement} := ${row.proof}`),
    );
  });

  test("adds new proofs to the memory unless it is frozen", async () => {
    const statements = [STATEMENT, KNOWN[1].statement];
    const learned = async (freezeMemory) =>
      (await run(lean, statements, [GOOD], { agent }, { freezeMemory })).results[1].trajectories[0].retrieved;
    expect(await learned(false)).toEqual([`theorem known : ${STATEMENT} := by intros; omega`]);
    expect(await learned(true)).toEqual([]);
  });

  test("builds the same prompts however fast the replies come", async () => {
    const statements = Array.from({ length: 12 }, (_, n) => `∀ a : ℕ, a < a + ${n + 1}`);
    const retrieved = async (delay) => {
      const { results } = await run(lean, statements, (_, index) => ({ text: GOOD, delayMs: delay(index) }), {
        agent,
        topK: 12,
      });
      return results.map(({ trajectories }) => trajectories[0].retrieved);
    };
    const first = await retrieved(() => 0);
    expect(first.map((proofs) => proofs.length)).toEqual([0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9]);
    expect(await retrieved((index) => (index % 2) * 15)).toEqual(first);
  });

  test("names the line of a bad memory file", async () => {
    const proofs = [scratch().write("proofs.jsonl", [KNOWN[0], { proof: "rfl" }])];
    await expect(run(lean, STATEMENT, [GOOD], { agent, proofs })).rejects.toThrow(
      /proofs\.jsonl, line 2.*[\s\S]*statement/,
    );
  });
});

describe("the prover for observe", () => {
  test("gives each problem one budget, and carries nothing to the next", async () => {
    const { model, requests } = await scripted(({ prompt }) => (prompt.includes("False") ? bad("a") : GOOD));
    const prover = await createProblemProver({ agent: "oprover", tokens: 30 }, { lean, model });
    const first = prover.open();
    expect(await first(KNOWN[1].statement)).toMatchObject({ status: "proved", proof: "by intros; omega" });
    expect([await first("False"), await first(STATEMENT), requests.length]).toEqual([null, null, 2]);
    expect(await prover.open()(STATEMENT)).toMatchObject({ status: "proved", statement: STATEMENT });
    expect(requests[2].prompt).not.toContain("known");
  });

  test("has an identity that follows the memory's proofs, not its path", async () => {
    const { model } = await scripted([GOOD]);
    const { write } = scratch();
    const identity = async (name, rows) =>
      (await createProblemProver({ agent: "oprover", proofs: [write(name, rows)] }, { lean, model })).identity;
    const original = await identity("a.jsonl", KNOWN);
    expect(await identity("b.jsonl", KNOWN)).toEqual(original);
    expect(await identity("a.jsonl", KNOWN.slice(1))).not.toEqual(original);
  });
});

test("with no model the tactics work alone", async () => {
  const prover = await createProver({}, { lean });
  const results = await collect(prover.proveRows([{ id: "x", statement: STATEMENT }]));
  expect(results).toMatchObject([{ id: "x", status: "proved", rounds: 0, tokens: 0 }]);
  await expect(createProver({}, { lean, tactics: false })).rejects.toThrow(/--model/);
});
