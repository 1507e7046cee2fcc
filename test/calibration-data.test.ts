import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import settings from "../calibration-data/settings.json" with { type: "json" };
import { checkSettings } from "../src/judge/settings.js";
import { createLeanPool } from "../src/lean/index.js";
import { fromJsonl, root } from "./support/cli.js";

const rows = fromJsonl(readFileSync(join(root, "calibration-data/problems.jsonl"), "utf8"));

test("the problems are the generator's, all different, each with the candidates that the settings draw", async () => {
  const { stdout } = await execa(process.execPath, ["--import=tsx", "calibration-data/generate.ts"], { cwd: root });
  expect(rows.map(({ candidates, ...problem }) => problem)).toEqual(fromJsonl(stdout));
  expect(new Set(rows.map(({ problem }) => problem)).size).toBe(640);
  const { sample } = checkSettings(settings, "settings.json");
  expect(rows.filter(({ candidates }) => candidates.length !== sample)).toEqual([]);
});

test("Lean proves each predicate of its reference, and refutes it of the reference plus one", async () => {
  const lean = await createLeanPool({ jobs: 1 });
  onTestFinished(() => lean.close());
  const formalized = rows.filter(({ statements }) => statements);
  expect(formalized.length).toBeGreaterThan(rows.length / 2);
  for (const { id, reference, statements } of formalized) {
    const value = reference.replace(/\\frac\{(\d+)\}\{(\d+)\}/, "$1 / $2");
    const { results } = await lean.checkAnswers(statements[0], [`(${value} : ℚ)`, `(${value} + 1 : ℚ)`]);
    expect([id, ...results.map(({ status }) => status)]).toEqual([id, "proved", "refuted"]);
  }
});
