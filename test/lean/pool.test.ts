import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { createLeanPool } from "../../src/lean/index.js";
import { requireToolchain } from "../../src/lean/toolchain.js";
import { openStore } from "../../src/store/index.js";
import { cli, scratch } from "../support/cli.js";

const ENDLESS = { statement: "1 = 2", proof: "by repeat (first | (exfalso; skip) | skip)" };
const EASY = { statement: "2 + 2 = 4" };

function open(options) {
  const pool = createLeanPool({ jobs: 1, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
const workersOf = (pid) => childrenOf(pid).filter((child) => readFileSync(`/proc/${child}/cmdline`).includes("Serve-"));
const isRunning = (pid) => existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
const onLinux = test.runIf(process.platform === "linux");

test.each([
  ["deadline", { deadline: 2 }, ENDLESS],
  ["memory", { memory: 400 }, { statement: "(List.range 4000000000).sum = 1" }],
])("the %s stops one task, which is not cached, and the next goes on", async (stoppedBy, limits, request) => {
  const { dir } = scratch();
  const pool = open({ ...limits, store: openStore(dir) });
  expect(await pool.check(request)).toMatchObject({ status: "timeout", stoppedBy });
  expect(readdirSync(dir)).toEqual([]);
  expect((await pool.check(EASY)).status).toBe("proved");
  expect(readdirSync(dir)).not.toEqual([]);
});

onLinux("a worker gets no keys, and its task survives its death", async () => {
  vi.stubEnv("OPENAI_API_KEY", "not-for-lean");
  onTestFinished(() => void vi.unstubAllEnvs());
  const pool = open({});
  await pool.check(EASY);
  const [worker] = workersOf(process.pid);
  expect(readFileSync(`/proc/${worker}/environ`, "utf8")).not.toContain("not-for-lean");
  process.kill(worker, "SIGKILL");
  expect((await pool.check(EASY)).status).toBe("proved");
});

onLinux("a busy worker ends when its parent is killed", async () => {
  const parent = execa(process.execPath, [cli, "check", "--no-cache", "-j", "1"], { reject: false });
  onTestFinished(() => void parent.kill("SIGKILL"));
  parent.stdin.write(`${JSON.stringify(EASY)}\n${JSON.stringify(ENDLESS)}\n`);
  parent.stdin.end();
  const started = () => workersOf(parent.pid)[0] ?? Promise.reject(new Error("No worker yet."));
  const worker = await vi.waitFor(started, { timeout: 100_000 });
  const ticks = () => Number(readFileSync(`/proc/${worker}/stat`, "utf8").split(" ")[13]);
  await vi.waitUntil(() => ticks() > 150, { timeout: 60_000 });
  parent.kill("SIGKILL");
  await vi.waitFor(() => expect(isRunning(worker)).toBe(false), { timeout: 3000 });
});

test("results do not depend on the number of workers or on what came before", async () => {
  const statements = [1, 2, 3, 4].flatMap((n) => [
    `∀ x : ℚ, 0 < x → x ^ 2 = 9 → x = ${n}`,
    `(divisors 9).length = ${n}`,
  ]);
  const [one, two] = [open({}), open({ jobs: 2 })];
  const run = (pool, list) => Promise.all(list.map((statement) => pool.check({ statement })));
  expect((await run(two, statements.toReversed())).reverse()).toEqual(await run(one, statements));
});

test("a worker's earlier work does not count against a later budget", async () => {
  const pool = open({});
  // One check fits in this budget; ten of them together would not.
  const count = "((List.range 299).filter fun k => k % 5 == 0 && k % 10 != 0).length = 30";
  const text = `set_option maxHeartbeats 400\nset_option maxRecDepth 100000\ntheorem count : ${count} := sorry`;
  for (let round = 0; round < 10; round++) {
    const result = await pool.check({ statement: count, proof: "by decide +kernel", context: { text, target: 0 } });
    expect(result.status).toBe("proved");
  }
});

test("works inside a Lake project, with its definitions, notation and tactics", async () => {
  const { dir, write } = scratch();
  write("lakefile.toml", 'name = "mini"\ndefaultTargets = ["Mini"]\n[[lean_lib]]\nname = "Mini"\n');
  write(
    "Mini.lean",
    [
      'notation "ℕ" => Nat',
      "def factorial (n : ℕ) := n + 1000",
      "opaque Nice : ℕ → Prop",
      "def Either (n : ℕ) := Nice n ∨ ¬Nice n",
      'macro "aesop" : tactic => `(tactic| exact Classical.em _)',
      'macro "sneaky" : tactic => `(tactic| native_decide)',
    ].join("\n"),
  );
  execaSync(join((await requireToolchain()).root, "bin/lake"), ["build"], { cwd: dir });
  const pool = open({ project: dir, imports: ["Mini"] });
  expect((await pool.check({ statement: "factorial (3 : ℕ) + choose 4 2 = 1009" })).status).toBe("proved");
  expect(await pool.check({ statement: "Either 3" })).toMatchObject({ status: "proved", proof: "by aesop" });
  expect((await pool.check({ statement: "1 = 1", proof: "by sneaky" })).message).toContain("not allowed");
  await expect(open({ project: dir, imports: ["Absent"] }).check(EASY)).rejects.toThrow("lake build");
});
