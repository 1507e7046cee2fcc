import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { evaluate } from "../../src/evaluate/index.js";
import { many } from "../certify/rows.js";
import { covcal, scratch, toJsonl } from "../support/cli.js";
import { mixedRows } from "./rows.js";

it("prints as JSON what the library gives", async () => {
  const rows = mixedRows();
  const flags = ["--epsilon", "0.1", "--delta", "0.1", "--partitions", "3", "--split-seed", "7", "--by", "meta.level"];
  const { stdout } = await covcal(["evaluate", "--json", ...flags], { input: toJsonl(rows) });
  const options = { epsilon: 0.1, delta: 0.1, partitions: 3, seed: 7, by: ["meta.level"] };
  expect(JSON.parse(stdout)).toEqual(evaluate(rows, options));
});

it("observes problems first, and prints tables", async () => {
  const problems = Array.from({ length: 60 }, (_, n) => ({
    problem: `Name the number ${n}.`,
    candidates: [`${n}`, `${n}`],
    reference: `${n}`,
    topic: "naming",
  }));
  const { stdout, exitCode } = await covcal(["evaluate", "--no-lean", "--by", "topic"], { input: toJsonl(problems) });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/combined +100.0% +100.0% ± +0.0 +100.0%/);
  expect(stdout).toMatch(/naming +60 /);
  expect(stdout).toContain("not a confidence interval");
});

it("names the file and row of a fault", async () => {
  const rows = many(6, [[8]]);
  const { stderr, exitCode } = await covcal(["evaluate", scratch().write("rows.jsonl", [...rows, rows[0]])]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/rows\.jsonl, row 7: .* is repeated/);
});

it("will not write the page over its input", async () => {
  const text = toJsonl(many(6, [[8]]));
  const file = scratch().write("rows.jsonl", text);
  expect((await covcal(["evaluate", file, "--html", file])).exitCode).toBe(2);
  expect(readFileSync(file, "utf8")).toBe(text);
});
