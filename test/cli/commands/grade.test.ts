import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { inspectSample, zip } from "../../formats/support.js";
import { cli, covcal, fromJsonl, scratch, toJsonl } from "../../support/cli.js";

const rows = [
  { id: "half", candidates: ["So it is $\\boxed{0.5}$.", "2/4", "3"], reference: "\\frac{1}{2}" },
  { id: "=none", candidates: [], reference: 1 },
];

test("prints a verdict for each candidate, and the summary on stderr", async () => {
  const { exitCode, stdout, stderr } = await covcal(["grade", "-"], { input: toJsonl(rows) });
  expect(exitCode).toBe(0);
  expect(fromJsonl(stdout)).toEqual([
    { id: "half", verdicts: ["correct", "correct", "incorrect"] },
    { id: "=none", verdicts: [] },
  ]);
  expect(stderr).toMatch(/^2 problems, 3 samples\naccuracy +66.7%/);
});

test("writes CSV with a line for each sample", async () => {
  const { path, write } = scratch();
  await covcal(["grade", write("in.jsonl", rows), "-o", path("out.csv")]);
  expect(readFileSync(path("out.csv"), "utf8")).toBe(
    "\ufeffid,sample,verdict,harness\nhalf,1,correct,\nhalf,2,correct,\nhalf,3,incorrect,\n'=none,,,\n",
  );
});

test("reads a table or a zip from a pipe", async () => {
  const log = zip([{ name: "samples/1_epoch_1.json", text: JSON.stringify(inspectSample(1, 1, "2")) }]);
  for (const [input, flags] of [
    [log, []],
    ["right\tguess\n2\t2\n", ["--reference-column", "right", "--candidates-column", "guess"]],
  ]) {
    expect(fromJsonl((await covcal(["grade", ...flags], { input })).stdout)).toEqual([
      { id: 1, verdicts: ["correct"] },
    ]);
  }
});

test("--strict turns the conventions off", async () => {
  const input = toJsonl([{ candidates: ["5 cm"], reference: "5" }]);
  expect((await covcal(["grade"], { input })).stdout).toContain('"correct"');
  expect((await covcal(["grade", "--strict"], { input })).stdout).toMatch(/"incorrect"|"undecided"/);
});

test.each([
  ["a problem", { candidates: ["1"] }],
  ["an observation", { id: 1, classes: [{ answer: "1", weight: 1, status: "proved" }] }],
])("exits with 2, and leaves no output, for %s with no reference", async (_title, row) => {
  const { dir, path, write } = scratch();
  const { exitCode, stderr } = await covcal(["grade", write("in.jsonl", [...rows, row]), "-o", path("out.jsonl")]);
  expect([exitCode, readdirSync(dir)]).toEqual([2, ["in.jsonl"]]);
  expect(stderr).toMatch(/in.jsonl, row 3: missing .*reference/);
});

test("on a terminal, a row does not begin where the progress bar ends", async () => {
  const file = scratch().write("in.jsonl", rows);
  const { stdout } = await execa("script", ["-qec", `"${process.execPath}" "${cli}" grade "${file}"`, "/dev/null"], {
    stdin: "ignore",
  });
  const [before] = stdout.split('{"id"');
  expect(before).toContain("Grading");
  expect(before.endsWith("\u001b[1G\u001b[0K")).toBe(true);
});
