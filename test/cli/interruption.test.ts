import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, covcal, fromJsonl, scratch } from "../support/cli.js";
import { startModelServer } from "../support/model-server.js";
import { sums } from "../support/problems.js";
import { childrenOf, isRunning } from "../support/processes.js";

const ROWS = 40;

/** A run with Lean and a model, and a cache of its own. The model answers `free` requests, then waits for `release`. */
async function setUp(free = Number.POSITIVE_INFINITY) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const server = await startModelServer(async ({ prompt }, index) => {
    if (index >= free) await released;
    return `\\boxed{${3 * Number(prompt.match(/\d+/)[0]) + 7}}`;
  });
  onTestFinished(() => {
    release();
    return server.close();
  });
  const { write, path } = scratch();
  const model = { model: "m", baseUrl: server.url, concurrency: 2 };
  const config = write("config.json", JSON.stringify({ cache: path("cache"), jobs: 1, sample: 1, model }));
  const args = ["observe", write("problems.jsonl", sums(ROWS, { statements: true })), "--config", config];
  return { server, release, args, cache: path("cache") };
}

test.each(["SIGKILL", "SIGINT"])("after %s in mid-run, the same command finishes as if unbroken", async (signal) => {
  const { server, release, args, cache } = await setUp(ROWS / 2);
  const { dir, path } = scratch();
  const command = [...args, "-o", path("out.jsonl")];
  const first = covcal(command);
  await vi.waitUntil(async () => server.requests.length >= ROWS / 2 + 2 && (await childrenOf(first.pid)).length > 0, {
    timeout: 60_000,
  });
  expect(readdirSync(cache)).not.toEqual([]);
  const workers = await childrenOf(first.pid);
  first.kill(signal);
  expect((await first).failed).toBe(true);
  expect(readdirSync(dir).filter((name) => signal === "SIGINT" || !name.startsWith("."))).toEqual([]);
  await vi.waitUntil(async () => !(await Promise.all(workers.map(isRunning))).includes(true), { timeout: 30_000 });

  release();
  const asked = server.requests.length;
  expect((await covcal(command)).exitCode).toBe(0);
  expect(server.requests.length - asked).toBeLessThan(ROWS * 0.75);
  expect(readdirSync(dir)).toEqual(["out.jsonl"]);
  const unbroken = await covcal([...args, "--no-cache"], { stripFinalNewline: false });
  expect(fromJsonl(unbroken.stdout).map(({ classes }) => classes[0].status)).toEqual(Array(ROWS).fill("proved"));
  expect(readFileSync(path("out.jsonl"), "utf8")).toBe(unbroken.stdout);
});

test("two runs that share a cache agree, and a third asks the model nothing", async () => {
  const { server, args } = await setUp();
  const [one, other] = await Promise.all([covcal(args), covcal(args)]);
  expect(fromJsonl(one.stdout)).toHaveLength(ROWS);
  expect(other.stdout).toBe(one.stdout);
  const asked = server.requests.length;
  expect((await covcal(args)).stdout).toBe(one.stdout);
  expect(server.requests).toHaveLength(asked);
});

test("a spent token budget stops the run with no output, and a rerun goes on from there", async () => {
  const { args } = await setUp();
  const { dir, path } = scratch();
  const command = [...args, "--no-lean", "--token-budget", "400", "-o", path("out.jsonl")];
  const stopped = await covcal(command);
  expect(stopped).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("budget") });
  expect(readdirSync(dir)).toEqual([]);
  expect((await covcal(command)).exitCode).toBe(0);
});

test("a closed pipe ends the run quietly", async () => {
  const problems = scratch().write("problems.jsonl", sums(2000, { statements: true }));
  const script = 'set -o pipefail; "$0" "$1" observe "$2" --jobs 1 --no-cache | head -n 1';
  const { stdout, stderr } = await execa("bash", ["-c", script, process.execPath, cli, problems]);
  expect(fromJsonl(stdout)).toHaveLength(1);
  expect(stderr).toBe("");
});
