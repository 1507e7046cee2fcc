import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fromJsonl, root } from "../support/cli.js";
import { CASES, createProject } from "./project.js";
import { javascriptHarnesses, pythonHarnesses } from "./setup.js";

test("the manual shows each example as it is run", () => {
  const manual = readFileSync(join(root, "docs/harnesses.md"), "utf8");
  const snippets = [...manual.matchAll(/^```(?:ts|yaml|python)\n(.*?)^```$/gms)].map(([, text]) => text);
  const files = readdirSync(join(root, "examples/harnesses"), { withFileTypes: true })
    .filter((file) => file.isFile() && file.name !== "covcal_client.py")
    .map(({ name }) => readFileSync(join(root, "examples/harnesses", name), "utf8"));
  expect(snippets.sort()).toEqual(files.sort());
});

describe("in the real harness", () => {
  let project: Awaited<ReturnType<typeof createProject>>;
  let python: string;
  beforeAll(async () => {
    const [folder, interpreter] = await Promise.all([javascriptHarnesses(), pythonHarnesses()]);
    [project, python] = [await createProject(folder), interpreter];
  }, 900_000);
  afterAll(() => project?.remove());

  async function run(exitCode, ...command) {
    const result = await project.offline(...command);
    expect(result.exitCode, result.all).toBe(exitCode);
    return result.stdout;
  }

  async function promptfoo(config) {
    // It exits with 100 when a test does not pass.
    await run(100, "promptfoo", "eval", "--config", config, "--no-cache", "--no-share", "--output", `${config}.json`);
    const { results, prompts, stats } = (await project.read(`${config}.json`)).results;
    return { rows: results.sort((a, b) => a.testIdx - b.testIdx), metrics: prompts[0].metrics.namedScores, stats };
  }

  test("the core scorer", async () => {
    expect(await run(0, "tsx", "scorer.ts")).toBe("1\n0 8");
  });

  test("promptfoo, against references", async () => {
    const { rows, metrics } = await promptfoo("promptfoo.yaml");
    expect(rows.map(({ success }) => success)).toEqual([true, false, false]);
    expect(rows[2].gradingResult.reason).toMatch(/^Abstained: .* counts as a fail/);
    expect(metrics).toMatchObject({ coverage: 2 / 3, accuracy_when_covered: 0.5 });
  });

  test("promptfoo, against certified answers", async () => {
    const { rows, metrics } = await promptfoo("promptfoo-certified.yaml");
    expect(rows.map(({ success }) => success)).toEqual([true, false, false]);
    expect(rows[1].gradingResult.reason).toContain("incorrect against the certified answer 8");
    expect(rows[2].gradingResult.reason).toContain("Abstained: the evidence falls short");
    expect(metrics.coverage).toBe(2 / 3);
  });

  test("promptfoo can count an abstention as an error, and then claims no coverage", async () => {
    const config = readFileSync(project.path("promptfoo-certified.yaml"), "utf8");
    writeFileSync(project.path("errors.yaml"), config.replace("certificate.json", "$&, onAbstain: error"));
    const { rows, metrics, stats } = await promptfoo("errors.yaml");
    expect(stats).toMatchObject({ successes: 1, failures: 1, errors: 1 });
    expect(rows[2].error).toContain("Abstained: the evidence falls short");
    expect(metrics).toMatchObject({ math_covered: 2, coverage: 0 });
  });

  test("Braintrust leaves abstentions out, and reports coverage", async () => {
    const command = ["braintrust", "eval", "braintrust.eval.ts", "--no-send-logs", "--jsonl"];
    expect((await project.offline(...command)).all).toContain("Add `--external-packages covcal`");
    const summaries = fromJsonl(await run(0, ...command, "--external-packages", "covcal"));
    const scores = summaries.map(({ projectName, scores }) => [
      projectName,
      [scores.MathAnswer.score, scores.MathCoverage.score],
    ]);
    expect(Object.fromEntries(scores)).toEqual({
      "against references": [1 / 2, 2 / 3],
      "against certified answers": [(1 + 7 / 8) / 2, 2 / 3],
    });
  });

  test("evalite counts an abstention as 0, and shows it", async () => {
    await run(0, "evalite", "run", "evalite.eval.ts", "--outputPath", "evalite.json");
    const [{ results }] = (await project.read("evalite.json")).evals;
    const rows = results.sort((a, b) => a.colOrder - b.colOrder);
    expect(rows.map(({ averageScore, renderedColumns }) => [averageScore, renderedColumns[1].value])).toEqual([
      [1, true],
      [0, true],
      [0, false],
    ]);
  });

  test("vitest-evals skips an abstention", async () => {
    await run(1, "vitest", "run", "--reporter=json", "--outputFile=vitest.json");
    const [{ assertionResults }] = (await project.read("vitest.json")).testResults;
    expect(assertionResults.map(({ status }) => status)).toEqual(["passed", "failed", "skipped"]);
    expect(assertionResults[1].failureMessages[0]).toContain("incorrect against the reference");
  });

  test("LangSmith gets only coverage for an abstention", async () => {
    await run(0, "tsx", "run-langsmith.ts");
    const scores = await project.read("langsmith.json");
    expect(CASES.map(({ problem }) => scores[problem])).toEqual([
      { math_coverage: 1, math_answer: 1 },
      { math_coverage: 1, math_answer: 0 },
      { math_coverage: 0 },
    ]);
  });

  test("the adapters and examples fit the harnesses' own types", async () => {
    const files = readdirSync(project.path(".")).filter((name) => name.endsWith(".ts"));
    const options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node"];
    await run(0, "tsc", "--noEmit", "--ignoreConfig", ...options, ...files);
  });

  test("Inspect leaves abstentions unscored", async () => {
    await run(0, "--serve", python, "run_inspect.py");
    expect(await project.read("inspect.json")).toEqual({
      // The third problem's decided epochs are all wrong.
      mean: { accuracy: (1 + 7 / 8 + 0) / 3, unscored: 0 },
      certified: { accuracy: 1, unscored: 1 },
    });
  });

  test("lm-eval reports accuracy on the accepted problems, and their share", async () => {
    await run(0, "--serve", python, "run_lm_eval.py");
    expect(await project.read("lm-eval.json")).toMatchObject({
      "coverage,certified": 2 / 3,
      "accuracy_when_covered,certified": 1,
    });
  });

  test("the verl function flags an abstention, and the client batches and reports refusals", async () => {
    await run(0, "--serve", python, "run_verl.py");
    expect(await project.read("verl.json")).toEqual({
      scores: [
        { score: 1, covered: 1 },
        { score: 0, covered: 1 },
        { score: 0, covered: 0 },
      ],
      ids: [...Array(600).keys()],
      refusal: expect.stringContaining("gave 413"),
    });
  });
});
