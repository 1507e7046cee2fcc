import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { cli, fromJsonl, root, scratch } from "../support/cli.js";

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

test("the walkthrough's commands run as they are written", async () => {
  const { dir, path } = scratch();
  symlinkSync(join(root, "calibration-data"), path("calibration-data"));
  const blocks = readFileSync(join(root, "docs/walkthrough.md"), "utf8").matchAll(/```sh\n(.*?)```/gs);
  const script = [`npx() { shift; "${process.execPath}" "${cli}" "$@"; }`, ...[...blocks].map(([, text]) => text)];
  await execa("sh", ["-ec", script.join("\n")], { cwd: dir });
  expect(readFileSync(path("verdicts.csv"), "utf8")).toContain("accept");
  expect(readFileSync(path("report.html"), "utf8")).toContain("<svg");
});
