import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { certify } from "../../../src/certify/index.js";
import { many, observe, WRONG } from "../../certify/rows.js";
import { covcal, scratch } from "../../support/cli.js";
import { sums } from "../../support/problems.js";

const sure = [[8, "proved"]];
const rows = [...many(60, sure), ...many(40, [[4], [4]], WRONG)];

test("it says what is promised, and writes the certificate that the library makes", async () => {
  const { write, path } = scratch();
  const { exitCode, stdout } = await covcal(["certify", write("cal.jsonl", rows), "--plan", "-o", path("c.json")]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain("with 95% confidence, at most 15% of accepted answers are wrong");
  expect(stdout).toContain("about 60% of problems");
  expect(stdout).toContain("The sampler is not recorded");
  expect(stdout).toContain("Estimates");
  expect(JSON.parse(readFileSync(path("c.json"), "utf8"))).toEqual(certify(rows));
});

test("--json leaves only the certificate on stdout, and every option reaches it", async () => {
  const { write } = scratch();
  const dev = many(30, sure);
  const flags = ["--epsilon", "0.1", "--delta", "0.1", "--rule", "formal", "--regime", "dev-then-cal", "--json"];
  const { stdout, stderr } = await covcal([
    "certify",
    write("cal.jsonl", rows),
    "--dev",
    write("dev.jsonl", dev),
    ...flags,
  ]);
  expect(JSON.parse(stdout)).toEqual(
    certify(rows, { epsilon: 0.1, delta: 0.1, rule: "formal", regime: "dev-then-cal", dev }),
  );
  expect(stderr).toContain("Certified");
});

test("it observes problems first", async () => {
  const problems = Array.from({ length: 30 }, (_, n) => ({
    problem: `Halve ${n}.`,
    candidates: [`${n}/2`, `${n / 2}`, ...(n % 2 ? [`${n / 2}`] : [])],
    reference: `${n / 2}`,
  }));
  const { stdout, stderr } = await covcal([
    "certify",
    scratch().write("p.jsonl", problems),
    "--no-lean",
    "--sampler",
    "m",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ accepted: 30, errors: 0, pipeline: { sampler: "m" } });
  expect(stderr).toContain("mixed, from 2 to 3");
});

test.each([
  [
    many(10, sure),
    [],
    /Even with none wrong, it takes 19 accepted answers[\s\S]*about 19 labels[\s\S]*support is 0\.26/,
  ],
  [[...many(50, sure), ...many(50, sure, WRONG)], [], /50 wrong[\s\S]*More labels are unlikely/],
  [many(50, [[8]]), ["--rule", "formal"], /No calibration problem has one proved answer/],
  [many(50, sure, WRONG), ["--regime", "dev-then-cal"], /On the dev rows/],
])("when nothing is certified it exits 3, and says why and what would help (%#)", async (few, flags, words) => {
  const { exitCode, stdout } = await covcal(["certify", scratch().write("cal.jsonl", few), ...flags]);
  expect(exitCode).toBe(3);
  expect(stdout).toMatch(words);
});

test.each([
  [{ reference: undefined }, "has no label"],
  [{ id: "first" }, "is repeated"],
  [{ problem: "Same text" }, "repeats the problem text"],
  [{ pipeline: "other" }, "different pipeline"],
])("a bad row is named, and nothing is written (%#)", async (fields, cause) => {
  const { write, path } = scratch();
  const file = write("cal.jsonl", [observe(sure, { id: "first", problem: "Same text" }), observe(sure, fields)]);
  const { exitCode, stderr } = await covcal(["certify", file, "-o", path("c.json")]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(new RegExp(`cal.jsonl, row 2: .*${cause}`));
  expect(existsSync(path("c.json"))).toBe(false);
});

test("it refuses overlapping splits, an epsilon out of range, an empty file and writing over an input", async () => {
  const { write } = scratch();
  const [cal, dev] = [write("cal.jsonl", rows), write("dev.jsonl", rows.slice(5))];
  for (const [args, cause] of [
    [[cal, "--dev", dev], /dev.jsonl, row 1: .* in both/],
    [[cal, "--epsilon", "1"], /epsilon.*between 0 and 1/],
    [[write("empty.jsonl", "")], /empty.jsonl/],
    [[cal, "--dev", dev, "-o", dev], /input/],
  ]) {
    expect(await covcal(["certify", ...args])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(cause) });
  }
});

test("files with no ids overlap only where their problems do", async () => {
  const { write } = scratch();
  const unnamed = (name, from) =>
    write(
      name,
      sums(60, { from }).map(({ id: _, ...row }) => row),
    );
  const certifyWith = (dev) => covcal(["certify", unnamed("cal.jsonl", 0), "--no-lean", "--dev", dev]);
  expect((await certifyWith(unnamed("apart.jsonl", 60))).exitCode).toBe(0);
  const overlapping = await certifyWith(unnamed("overlap.jsonl", 59));
  expect(overlapping.exitCode).toBe(2);
  expect(overlapping.stderr).toMatch(/overlap\.jsonl, row 1.*repeats the problem text/);
});

test("with mixed rows it promises no more than the proof gives", async () => {
  const mixed = [...many(50, [[4]], { supplied: true }), ...many(50, [[8]])];
  const { stdout } = await covcal(["certify", scratch().write("cal.jsonl", mixed), "--epsilon", "0.125"]);
  expect(stdout).toContain("at most 12.5% of the answers that reach the threshold are wrong");
  expect(stdout).toMatch(/fewer than 4 or more than 8 candidates[\s\S]*to about 12\.8%/);
  expect(stdout).toContain("not for the problems with statements or those without alone");
});

test("a bound just above epsilon is not rounded down to it", async () => {
  // 1 - 0.05^(1/20) = 0.13911.
  const { stdout } = await covcal(["certify", scratch().write("cal.jsonl", many(20, sure)), "--epsilon", "0.139"]);
  expect(stdout).toMatch(/^Not certified[\s\S]*bounds the risk at 14%/);
});
