import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { covcal, fromJsonl, scratch } from "../../support/cli.js";
import { startModelServer } from "../../support/model-server.js";
import { sums } from "../../support/problems.js";

async function certified(rows, flags) {
  const folder = scratch();
  const certificate = folder.path("certificate.json");
  const run = await covcal(["certify", folder.write("cal.jsonl", rows), "-o", certificate, ...flags]);
  expect(run.exitCode, run.stderr).toBe(0);
  const judge = (batch, more) =>
    covcal(["judge", folder.write("new.jsonl", batch), "--certificate", certificate, ...more]);
  return { ...folder, certificate, judge };
}

const VOTES = ["--no-lean", "--epsilon", "0.05"];

test("problems and their observations get the same verdicts, with a summary", async () => {
  const { judge, write } = await certified(sums(200), VOTES);
  const batch = sums(10, { from: 300 });
  const direct = await judge(batch, ["--no-lean"]);
  expect(fromJsonl(direct.stdout).map(({ decision }) => decision)).toEqual([...Array(9).fill("accept"), "abstain"]);
  expect(direct.stderr).toMatch(/accepted.*90(\.0)?%/i);
  const observed = await covcal(["observe", write("batch.jsonl", batch), "--no-lean"]);
  expect((await judge(fromJsonl(observed.stdout), [])).stdout).toBe(direct.stdout);
});

test("another pipeline exits with 2 and writes nothing", async () => {
  const { judge, path } = await certified(sums(200), [...VOTES, "--sampler", "small"]);
  const output = ["-o", path("verdicts.jsonl")];
  const run = await judge(sums(3, { from: 300 }), ["--no-lean", "--sampler", "large", ...output]);
  expect(run.exitCode).toBe(2);
  expect(run.stderr).toMatch(/"large", not "small"/);
  const foreign = await judge([{ id: 1, classes: [{ answer: "1", weight: 8, status: "proved" }] }], output);
  expect(foreign.exitCode).toBe(2);
  expect(foreign.stderr).toContain("new.jsonl, row 1");
  expect(existsSync(path("verdicts.jsonl"))).toBe(false);
});

test("an edited certificate is refused by name", async () => {
  const { judge, write, certificate } = await certified(sums(200), VOTES);
  write("certificate.json", JSON.stringify({ ...JSON.parse(readFileSync(certificate, "utf8")), accepted: 20 }));
  const run = await judge(sums(1), ["--no-lean"]);
  expect(run).toMatchObject({ exitCode: 2, stdout: "" });
  expect(run.stderr).toContain("certificate.json");
});

test("a batch unlike the calibration rows gets a drift warning", async () => {
  const { judge } = await certified(sums(200), VOTES);
  const later = sums(600, { from: 300 });
  expect((await judge(later, ["--no-lean"])).stderr).not.toContain("drift");
  const hard = later.filter((_, n) => n % 10 === 9);
  expect((await judge(hard, ["--no-lean"])).stderr).toContain("drift");
});

test("with Lean a proved minority is accepted, and forgetting the statements is refused", async () => {
  const { judge } = await certified([...sums(100, { statements: true }), ...sums(8, { from: 100 })], []);
  const [verdict] = fromJsonl((await judge(sums(1, { from: 309, statements: true }), [])).stdout);
  expect(verdict).toMatchObject({ decision: "accept", answer: "934", basis: "proof" });
  const run = await judge(sums(30, { from: 300 }), []);
  expect(run).toMatchObject({ exitCode: 2, stdout: "" });
  expect(run.stderr).toContain("--statements");
});

const observation = (id, supplied) => ({
  id,
  supplied,
  classes: [{ answer: "1", weight: 8, status: "unformalized", correct: true }],
});
const observations = (count, isSupplied) => Array.from({ length: count }, (_, id) => observation(id, isSupplied(id)));

test("a first row with no statement is an abstention, like any later one", async () => {
  const { judge } = await certified(
    observations(50, () => true),
    [],
  );
  const run = await judge(
    observations(3, (id) => id === 1),
    [],
  );
  expect(fromJsonl(run.stdout).map(({ decision }) => decision)).toEqual(["abstain", "accept", "abstain"]);
  expect(
    await judge(
      observations(3, () => false),
      [],
    ),
  ).toMatchObject({ exitCode: 2, stdout: "" });
});

test("rows that wait for a statement are not held in memory, and keep their order", async () => {
  const { certificate, write } = await certified(
    observations(1000, (id) => id === 0),
    [],
  );
  const batch = observations(500, (id) => id === 498).map((row) => ({ ...row, notes: "x".repeat(200_000) }));
  const run = await covcal(["judge", write("new.jsonl", batch), "-c", certificate], {
    env: { NODE_OPTIONS: "--max-old-space-size=64" },
  });
  expect(fromJsonl(run.stdout).map(({ id }) => id)).toEqual(batch.map(({ id }) => id));
});

test("under --sample the summary counts what was drawn, and another count is refused unspent", async () => {
  const server = await startModelServer(["\\boxed{4}"]);
  onTestFinished(server.close);
  const flags = ["--no-lean", "--no-cache", "--sample", "2", "--model", "m", "--base-url", server.url];
  const rows = Array.from({ length: 30 }, (_, id) => ({ problem: `Problem ${id}`, reference: "4" }));
  const { judge } = await certified(rows, flags);
  const { stderr } = await judge([{ problem: "New", reference: "4", candidates: ["5"] }], flags);
  expect(stderr).toMatch(/accuracy +100.0% +2 of 2 samples/);

  const asked = server.requests.length;
  const more = await judge([{ problem: "New" }], [...flags, "--sample", "3"]);
  expect(more.exitCode).toBe(2);
  expect(more.stderr).toContain("draws 3 candidate samples, and the certificate covers 2");
  expect(server.requests).toHaveLength(asked);
});

test.each([
  ["--sample", "8"],
  ["--formalizer", "builtin"],
  ["--statements-source", "mine"],
  ["--agent", "ax"],
])("%s does not pass as if it had made observations that are already there", async (...flag) => {
  const run = await covcal([
    "certify",
    scratch().write(
      "a.jsonl",
      observations(50, () => false),
    ),
    ...flag,
  ]);
  expect(run.exitCode).toBe(2);
  expect(run.stderr).toContain(`another ${flag[0]} setting`);
});

test("the summary says when rows are outside what the certificate covers", async () => {
  const { judge } = await certified(sums(200), VOTES);
  const { stderr } = await judge([...sums(1), { problem: "p", candidates: ["1"] }], ["--no-lean"]);
  expect(stderr).toMatch(/does not cover 1 row, such as .*row 2: the row has 1 candidate samples/);
});
