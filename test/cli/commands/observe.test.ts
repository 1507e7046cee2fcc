import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { covcal, fromJsonl, scratch, toJsonl } from "../../support/cli.js";
import { startModelServer } from "../../support/model-server.js";
import { sums } from "../../support/problems.js";

test("joins statements by id and keeps the input's order", async () => {
  const { write } = scratch();
  const rows = sums(12, { statements: true });
  const statements = rows.slice(1).map(({ id, statements: [statement] }) => ({ id, statement }));
  const args = [write("p.jsonl", sums(12)), "--statements", write("s.jsonl", statements.reverse()), "--no-cache"];
  const { stdout, stderr } = await covcal(["observe", ...args]);
  const observations = fromJsonl(stdout);
  expect(observations.map(({ id }) => id)).toEqual(rows.map(({ id }) => id));
  const proved = observations.map(({ classes }) => classes.find(({ status }) => status === "proved")?.answer);
  expect(proved).toEqual([undefined, ...rows.slice(1).map(({ reference }) => reference)]);
  expect(stderr).toContain("11 have a proved answer");
});

test("a bad row exits with 2, names its place, and leaves no output", async () => {
  const { write, path } = scratch();
  const bad = { problem: "p", candidates: [{ text: "1", weight: -2 }] };
  const run = await covcal(["observe", write("p.jsonl", [...sums(2), bad]), "--no-lean", "-o", path("out.jsonl")]);
  expect(run.exitCode).toBe(2);
  expect(run.stderr).toMatch(/p\.jsonl, row 3.*weight/);
  expect(existsSync(path("out.jsonl"))).toBe(false);
});

test("without Lean it fails and names both remedies, and --no-lean needs none", async () => {
  const env = { PATH: "", HOME: scratch().dir, COVCAL_CACHE_DIR: scratch().dir };
  const options = { input: toJsonl(sums(1)), env, extendEnv: false };
  const run = await covcal(["observe"], options);
  expect(run).toMatchObject({ exitCode: 1, stdout: "" });
  expect(run.stderr).toMatch(/covcal setup[\s\S]*--no-lean/);
  expect((await covcal(["observe", "--no-lean"], options)).exitCode).toBe(0);
});

test("-o may name none of the files that it reads", async () => {
  const { write } = scratch();
  const [problems, statements, config] = [write("p.jsonl", sums(1)), write("s.jsonl", []), write("c.yaml", "jobs: 1")];
  for (const output of [problems, statements, config]) {
    const before = readFileSync(output, "utf8");
    const run = await covcal(["observe", problems, "--statements", statements, "--config", config, "-o", output]);
    expect(run.exitCode).toBe(2);
    expect(readFileSync(output, "utf8")).toBe(before);
  }
});

test("samples with a config file's settings, which flags override, and saves the samples", async () => {
  const server = await startModelServer(() => "\\boxed{4}");
  onTestFinished(() => server.close());
  const { write, path } = scratch();
  const config = write(
    "c.yaml",
    `lean: false\nsample: 2\nmodel: { model: m, temperature: 1, baseUrl: "${server.url}" }`,
  );
  const flags = ["--config", config, "--temperature", "0.25", "--no-cache", "--save-samples", path("saved.jsonl")];
  const run = await covcal(["observe", write("p.jsonl", [{ id: "a", problem: "2 + 2?" }]), ...flags]);
  expect(fromJsonl(run.stdout)).toMatchObject([{ id: "a", samples: 2, classes: [{ answer: "4" }] }]);
  expect(server.requests.map(({ body }) => body.temperature)).toEqual([0.25, 0.25]);
  expect(fromJsonl(readFileSync(path("saved.jsonl"), "utf8"))).toEqual([
    { id: "a", problem: "2 + 2?", candidates: ["\\boxed{4}", "\\boxed{4}"] },
  ]);
});

test.each([["sampel: 8"], ["model: [unclosed"], ["model: { apiKey: sk-secret }"]])(
  "refuses the config %s",
  async (text) => {
    const run = await covcal(["observe", "--config", scratch().write("c.yaml", text)], { input: "" });
    expect(run.exitCode).toBe(2);
    expect(run.stderr).toContain("c.yaml");
    expect(run.stderr).not.toContain("sk-secret");
  },
);

test("an unreachable model is a failure, never a status", async () => {
  const server = await startModelServer(() => ({ status: 400 }));
  onTestFinished(() => server.close());
  const flags = ["--formalizer", "blind", "--model", "m", "--base-url", server.url, "--no-cache"];
  const run = await covcal(["observe", scratch().write("p.jsonl", sums(1)), ...flags]);
  expect(run).toMatchObject({ exitCode: 1, stdout: "" });
  expect(run.stderr).toContain("p.jsonl, row 1");
});

test.each(["-o", "--save-samples"])("%s refuses a CSV name, as a table would lose the pipeline", async (flag) => {
  const { write, path } = scratch();
  const run = await covcal(["observe", write("p.jsonl", sums(2)), "--no-lean", flag, path("out.csv")]);
  expect(run).toMatchObject({ exitCode: 2, stdout: "" });
  expect(existsSync(path("out.csv"))).toBe(false);
});

test("a message carries no control character from a file's name", async () => {
  const { stderr } = await covcal(["observe", "no\u001b[2Jfile", "--no-lean"]);
  expect(stderr).toContain("Cannot read no [2Jfile");
});
