import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { certify, createJudge, createScorer } from "../../src/index.js";
import { MathAnswer, MathCoverage, mathScorers } from "../../src/integrations/autoevals.js";
import { mathAnswer } from "../../src/integrations/promptfoo.js";
import { root, scratch } from "../support/cli.js";
import { startModelServer } from "../support/model-server.js";
import { sums } from "../support/problems.js";

const VOTES = { lean: false };
const UNDECIDED = { output: "\\boxed{3 apples}", reference: "3 pears" };
const [agreed, , , , , , , , , split] = sums(10, { from: 300 });

async function certified(options, rows = sums(200)) {
  const judge = await createJudge(options);
  const certificate = certify(await Promise.all(rows.map(judge.observe)), { epsilon: 0.05 });
  await judge.close();
  return { ...options, certificate };
}

const votes = await certified(VOTES);

describe("against a reference", () => {
  const { score } = createScorer();

  test.each([
    [{ output: "It is \\boxed{0.5}", reference: "1/2" }, 1, 1],
    [{ output: 0, reference: 0 }, 1, 1],
    [{ output: null, reference: "1" }, 0, 1],
    [{ output: [{ role: "assistant", content: "2" }], reference: ["2"] }, 1, 1],
    [{ output: [{ type: "reasoning" }, { type: "text", text: "2" }], reference: "2" }, 1, 1],
    [UNDECIDED, null, 0],
    [{ output: ["3", "4", "5", "6", UNDECIDED.output], reference: "3 pears" }, 1 / 4, 4 / 5],
    [{ output: [], reference: "1" }, null, 0],
  ])("%j scores %s with coverage %s", async (request, expected, coverage) => {
    expect(await score(request)).toMatchObject({ score: expected, coverage });
  });

  test("strict grading allows no rounding", async () => {
    const request = { output: "85.71", reference: "600/7" };
    expect([(await score(request)).score, (await createScorer({ strict: true }).score(request)).score]).toEqual([1, 0]);
  });

  test("a missing reference, an unreadable output and an idle option are errors, not scores", async () => {
    await expect(score({ output: "1", reference: " " })).rejects.toThrow("nothing to score against");
    await expect(score({ output: { x: 1 }, reference: "1" })).rejects.toThrow("`output` must be text");
    expect(() => createScorer({ sampler: "a" })).toThrow("`sampler`");
  });
});

describe("against the certified answer", () => {
  test("it grades where the certificate accepts, and abstains with its reason elsewhere", async () => {
    const { score } = createScorer({
      ...VOTES,
      certificate: scratch().write("c.json", JSON.stringify(votes.certificate)),
    });
    const on = ({ problem, candidates }, output) => score({ problem, samples: candidates, output });
    expect(await on(agreed, "907")).toMatchObject({ score: 1, verdict: { answer: "907" } });
    expect(await on(agreed, "908")).toMatchObject({ score: 0, coverage: 1 });
    expect(await on(split, "935")).toMatchObject({ score: null, coverage: 0, verdict: { fallback: "935" } });
    expect((await on({ ...agreed, candidates: ["907"] }, "907")).reason).toMatch(/^Abstained: the row has 1 candidate/);
  });

  test("mistakes of setting up are errors, not abstentions", async () => {
    const request = { problem: agreed.problem, output: agreed.candidates };
    const other = createScorer({ ...votes, sampler: "large" });
    await expect(other.score(request)).rejects.toThrow("another pipeline");
    await other.close();
    await expect(createScorer({ ...votes, certificate: "absent.json" }).score(request)).rejects.toThrow("absent.json");
    await expect(createScorer(votes).score({ ...request, output: "907" })).rejects.toThrow("list of responses");
    await expect(createScorer(votes).score({ output: agreed.candidates })).rejects.toThrow("`problem`");
  });

  test("the two autoevals scorers share one draw of samples", async () => {
    const model = await startModelServer(["\\boxed{7}"]);
    onTestFinished(() => model.close());
    const rows = Array.from({ length: 100 }, (_, id) => ({ id, problem: `Problem ${id}`, reference: "7" }));
    const options = { ...VOTES, cache: false, sample: 2, model: { model: "m", baseUrl: model.url } };
    const scorers = mathScorers(await certified(options, rows as never));
    const scores = await Promise.all(scorers.map((scorer) => scorer({ input: "Another", output: "8" })));
    expect(scores.map(({ score }) => score)).toEqual([0, 1]);
    expect(model.requests).toHaveLength(2 * 101);
  });
});

describe("promptfoo", () => {
  const abstain = (config) => mathAnswer(UNDECIDED.output, { vars: { gold: UNDECIDED.reference }, config });

  test("an abstention follows the policy, and counts only as abstained", async () => {
    const namedScores = { math_correct: 0, math_covered: 0, math_abstained: 1 };
    expect(await abstain({})).toMatchObject({ pass: false, score: 0, namedScores });
    expect(await abstain({ onAbstain: "pass" })).toMatchObject({ pass: true, score: 1, namedScores });
    await expect(abstain({ onAbstain: "error" })).rejects.toThrow(/^Abstained/);
    await expect(abstain({ onAbstain: "skip" })).rejects.toThrow("fail, pass, error");
    await expect(abstain({ onAbstian: "pass" })).rejects.toThrow("onAbstian");
  });

  test("the reference may be named, and samples may be in the test's metadata", async () => {
    const vars = { answer: "1", truth: "2" };
    expect((await mathAnswer("2", { vars })).pass).toBe(false);
    expect((await mathAnswer("2", { vars, config: { referenceVar: "truth" } })).pass).toBe(true);
    await expect(mathAnswer("2", { vars, config: { referenceVar: "true" } })).rejects.toThrow("no such var");
    const context = { prompt: agreed.problem, test: { metadata: { samples: agreed.candidates } }, config: votes };
    expect((await mathAnswer("907", context)).pass).toBe(true);
  });
});

test("autoevals: rows may hold the problem, the reference and the samples", async () => {
  const row = { input: { question: "How many?" }, output: { answer: "2" }, expected: { gold: 2 } };
  expect(await MathAnswer(row)).toMatchObject({ name: "MathAnswer", score: 1 });
  const undecided = { output: UNDECIDED.output, expected: UNDECIDED.reference };
  expect([(await MathAnswer(undecided)).score, (await MathCoverage(undecided)).score]).toEqual([null, 0]);
  const [answer] = mathScorers(votes);
  const metadata = { samples: agreed.candidates };
  expect((await answer({ input: agreed.problem, output: "907", metadata })).score).toBe(1);
});

test.each(["promptfoo", "autoevals"])(
  "importing covcal/%s loads no package, and neither zod nor Lean",
  async (name) => {
    const { outputFiles, metafile } = await build({
      entryPoints: [join(root, `dist/${name}.js`)],
      bundle: true,
      write: false,
      metafile: true,
      format: "esm",
      packages: "external",
      ignoreAnnotations: true,
      plugins: [
        {
          name: "static imports only",
          setup: ({ onResolve }) =>
            onResolve({ filter: /./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : undefined)),
        },
      ],
    });
    const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
    expect(imports.filter(({ kind }) => kind !== "dynamic-import")).toEqual([]);
    expect(outputFiles[0].text).not.toMatch(/ZodError|createLeanPool/);
  },
);
