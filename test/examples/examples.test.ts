import { readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { fromJsonl, root, scratch } from "../support/cli.js";

const run = execa({ cwd: root });

test("the main job proves, certifies, accepts and abstains", async () => {
  const { dir, path } = scratch();
  const { stdout } = await run`sh examples/main-job.sh ${dir}`;
  expect(stdout).toContain("Certified");
  const verdicts = fromJsonl(readFileSync(path("verdicts.jsonl"), "utf8"));
  expect(new Set(verdicts.map(({ basis }) => basis))).toEqual(new Set(["proof", "agreement", null]));
});

test("the library example accepts a proved minority answer", async () => {
  const { stdout } = await run`${process.execPath} examples/library.mjs`;
  expect(stdout).toBe("correct\naccept 391 proof");
});
