import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { leanProgram, requireToolchain } from "../../../src/lean/toolchain.js";
import { covcal, fromJsonl, scratch } from "../../support/cli.js";

test("check keeps the rows' order, and export writes a file that plain lean accepts", async () => {
  const { write, path } = scratch();
  const rows = write("rows.jsonl", [
    { id: "root", statement: "∀ x : ℚ, 0 < x → x ^ 2 = 9 → x = 3" },
    { id: "two\nlines", statement: "(divisors 12).length = 5 -- a comment" },
    { id: 3, statement: "1 + 1 = 2", proof: "aux", lemmas: "lemma aux : 1 + 1 = 2 := rfl" },
    { id: 4, statement: "nothing = 1" },
  ]);
  await covcal(["check", rows, "--no-cache", "-o", path("results.jsonl")]);
  const { stdout } = await covcal(["check", rows, "--no-cache", "-j", "1"]);
  expect(fromJsonl(stdout).map(({ status }) => status)).toEqual(["proved", "refuted", "proved", "illtyped"]);
  const exported = await covcal(["export", path("results.jsonl"), "--no-cache", "-j", "1", "-o", path("Proofs.lean")]);
  expect(exported.stderr).toBe("Exported 3 theorems.");
  const lean = await execa(leanProgram((await requireToolchain()).root), [path("Proofs.lean")], { reject: false });
  expect(lean).toMatchObject({ exitCode: 0, stdout: "" });
});

test("export refuses a kept proof that holds a command", async () => {
  const forged = { answer: "1", weight: 1, status: "proved", statement: "1 = 1", proof: "rfl\n#exit" };
  const file = scratch().write("forged.jsonl", [{ id: 1, classes: [forged] }]);
  expect(await covcal(["export", file, "--no-cache"])).toMatchObject({ exitCode: 2, stdout: "" });
});

test("a row with no statement is bad input", async () => {
  const { exitCode, stderr } = await covcal(["check", "--no-cache"], { input: '{"id":1}\n' });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("statement")]);
});

test("with no Lean and no installer, each command says what to do", async () => {
  const { dir } = scratch();
  const options = { extendEnv: false, env: { HOME: dir, PATH: dir }, input: '{"statement":"True"}\n' };
  for (const command of ["check", "doctor", "setup"]) {
    const advice = command === "setup" ? /Install elan .* or micromamba/ : /covcal setup.*--no-lean/;
    expect(await covcal([command], options)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(advice) });
  }
});

test("two setups may compile the worker at once, and doctor then finds their Lean", async () => {
  const { dir, path } = scratch();
  const { root } = await requireToolchain();
  const setUp = () => covcal(["setup"], { env: { COVCAL_CACHE_DIR: dir, COVCAL_LEAN: root } });
  expect((await Promise.all([setUp(), setUp()])).map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(readdirSync(path("lean")).filter((name) => name.startsWith("worker"))).toHaveLength(1);
  const doctor = await covcal(["doctor"], { env: { COVCAL_CACHE_DIR: dir } });
  expect(doctor).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(root) });
});
