import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cacheFolder } from "../../../src/store/index.js";
import { fence } from "../../prove/support.js";
import { covcal, fromJsonl, scratch } from "../../support/cli.js";
import { startModelServer } from "../../support/model-server.js";

const ROWS = [{ id: "a", statement: "∀ n : ℕ, n < n + 1" }];
const [GOOD, BAD] = [fence("by intros; omega"), fence("by exact missing")];

async function withModel(script) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { server, flags: ["--model", "scripted", "--base-url", server.url, "--no-tactics", "--jobs", "1"] };
}

test("prove reports pass@k, and corpus exports its trajectories", async () => {
  const { write, path } = scratch();
  const { flags } = await withModel(({ prompt }, index) => (prompt.includes("missing") && index === 3 ? GOOD : BAD));
  const args = ["--agent", "oprover", "--width", "2", "--rounds", "2", "--no-cache", "--trajectories", path("t.jsonl")];
  const { stdout, stderr } = await covcal(["prove", write("rows.jsonl", ROWS), ...flags, ...args]);
  expect(fromJsonl(stdout)).toEqual([
    { ...ROWS[0], status: "proved", proof: "by intros; omega", rounds: 2, tokens: 60 },
  ]);
  expect(stderr).toContain("pass@1 50.0%, pass@2 100.0%; 60 tokens");
  const exported = async (kind) => fromJsonl((await covcal(["corpus", kind, path("t.jsonl")])).stdout);
  expect(await exported("sft")).toMatchObject([
    { prompt: [{ content: expect.stringContaining("missing") }], completion: [{ content: GOOD }] },
  ]);
  expect(await exported("rl")).toHaveLength(2);
  expect(await exported("memory")).toEqual([{ statement: ROWS[0].statement, proof: "by intros; omega" }]);
});

test("a killed run resumes without asking for a reply twice", async () => {
  const { write, path } = scratch();
  mkdirSync(path("cache"));
  symlinkSync(join(await cacheFolder(), "lean"), path("cache/lean"));
  const { server, flags } = await withModel((_, index) => {
    if (index === 2) first.kill("SIGKILL");
    return [BAD, BAD, { fault: "silent" }, GOOD][index];
  });
  const start = () =>
    covcal(["prove", write("rows.jsonl", ROWS), ...flags, "--no-review", "-o", path("out.jsonl")], {
      env: { COVCAL_CACHE_DIR: path("cache") },
    });
  const first = start();
  await first;
  expect(existsSync(path("out.jsonl"))).toBe(false);
  await start();
  expect(fromJsonl(readFileSync(path("out.jsonl"), "utf8"))).toMatchObject([{ status: "proved", rounds: 3 }]);
  expect(server.requests).toHaveLength(4);
});

const SOURCE = "-- é𝕜\ndef n : Nat := sorry\n\ntheorem t (a b : Nat) (h : a < b) : a ≠ b := sorry\n";

test("a Lean file gets a diff, and is changed only with --write", async () => {
  const file = scratch().write("A.lean", SOURCE);
  chmodSync(file, 0o640);
  const shown = await covcal(["prove", file, "--no-cache"]);
  expect(shown.stdout).toMatch(/^-theorem t .* := sorry\n\+theorem t .* := by/m);
  expect(shown.stderr).toMatch(/t is proved[\s\S]*line 2 does not follow/);
  expect(readFileSync(file, "utf8")).toBe(SOURCE);
  await covcal(["prove", file, "--no-cache", "--write"]);
  expect(readFileSync(file, "utf8").split("a ≠ b := by")).toEqual([
    SOURCE.split("a ≠ b")[0],
    expect.not.stringContaining("sorry"),
  ]);
  expect(statSync(file).mode & 0o777).toBe(0o640);
});

test("a file edited during the run is not overwritten", async () => {
  const file = scratch().write("A.lean", SOURCE);
  const { flags } = await withModel(() => {
    writeFileSync(file, "-- edited\n");
    return GOOD;
  });
  const { exitCode, stderr } = await covcal(["prove", file, ...flags, "--no-cache", "--write"]);
  expect([exitCode, readFileSync(file, "utf8")]).toEqual([1, "-- edited\n"]);
  expect(stderr).toContain("changed while");
});

test("bad usage and bad rows exit with 2", async () => {
  const { write } = scratch();
  const rows = write("rows.jsonl", [{ id: 1 }]);
  for (const [args, message] of [
    [[rows], /rows\.jsonl.*statement/s],
    [[rows, "--no-tactics"], /--model/],
    [[rows, "--write"], /\.lean files/],
    [[rows, "--trajectories", rows], /overwrite/],
    [[rows, "--tools", "other"], /leansearch/],
  ]) {
    expect(await covcal(["prove", ...args])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  }
});

test("observe sends an unsettled answer to the agent, and the pipeline records it", async () => {
  const statements = ["fun answer : ℕ => ∀ n : ℕ, Nat.repeat (fun x => x * x % 6) n answer = 3"];
  const file = scratch().write("problems.jsonl", [{ problem: "Which?", candidates: ["3"], statements }]);
  const { server } = await withModel([fence("by\n  intro n\n  induction n <;> simp_all [Nat.repeat]")]);
  const args = ["--agent", "oprover", "--model", "scripted", "--base-url", server.url, "--no-cache", "--jobs", "1"];
  const [{ classes, pipeline }] = fromJsonl((await covcal(["observe", file, ...args])).stdout);
  expect(classes).toMatchObject([{ status: "proved", proof: expect.stringContaining("Nat.repeat") }]);
  expect(pipeline.prover).toMatchObject({ agent: "oprover", model: "scripted" });
});
