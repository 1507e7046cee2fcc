import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createProject } from "../harnesses/project.js";
import { pythonWithTrl } from "../harnesses/setup.js";
import { root } from "../support/cli.js";

test("TRL's GRPO trainer learns from both reward functions, and logs coverage", async () => {
  const [python, project] = await Promise.all([pythonWithTrl(), createProject(join(root, ".tools"))]);
  onTestFinished(project.remove);
  const run = await project.offline("--serve", python, "run_trl.py");
  expect(run.exitCode, run.all).toBe(0);
  const { math, proof } = await project.read("trl.json");
  for (const steps of [math, proof]) {
    expect(steps[0].reward).toBeLessThan(0.5);
    expect(steps.at(-1).reward).toBeGreaterThan(0.8);
  }
  expect(math[0].math_coverage).toBeLessThan(1);
  expect(math[0].math_coverage).toBeGreaterThan(0.5);
});
