import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { covcal, fromJsonl, scratch } from "../../support/cli.js";
import { startModelServer } from "../../support/model-server.js";
import { sums } from "../../support/problems.js";
import { startRedis } from "../../support/redis.js";

async function queue(rows, flags, redisOptions = []) {
  const { dir, write } = scratch();
  const redis = await startRedis(dir, redisOptions);
  onTestFinished(redis.stop);
  const start = (args) => {
    const child = covcal([...args, "--no-cache"]);
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await child;
    });
    return child;
  };
  const observe = ["observe", write("problems.jsonl", rows), ...flags];
  return {
    redis,
    local: () => start(observe),
    run: (url = redis.url) => start([...observe, "--queue", url]),
    worker: (own = flags) => start(["worker", "--queue", redis.url, ...own]),
  };
}

/** A model that holds its replies back after the first `free` requests, so that a run is caught in the middle. */
async function heldModel(free) {
  let held = true;
  const server = await startModelServer(async ({ prompt }, index) => {
    while (held && index >= free) await sleep(10);
    return `\\boxed{${prompt.match(/\d+/)[0]}}`;
  });
  const release = () => {
    held = false;
  };
  onTestFinished(() => {
    release();
    return server.close();
  });
  return {
    flags: ["--no-lean", "--sample", "1", "--model", "m", "--base-url", server.url],
    midway: () => vi.waitUntil(() => server.requests.length > free, { timeout: 60_000 }),
    release,
  };
}

test("workers with Lean give the output of a local run, and stop cleanly", async () => {
  const { local, run, worker } = await queue(sums(20, { statements: true }), ["--jobs", "1"]);
  const working = worker();
  const [queued, expected] = await Promise.all([run(), local()]);
  expect(queued.stderr).toContain("20 have a proved answer");
  expect(queued.stdout).toBe(expected.stdout);
  working.kill("SIGTERM");
  expect((await working).exitCode).toBe(0);
});

test("killing a worker in mid-run loses and repeats no row", async () => {
  const model = await heldModel(30);
  const { local, run, worker } = await queue(sums(150), model.flags);
  const [doomed, running] = [worker(), run()];
  await model.midway();
  doomed.kill("SIGKILL");
  await doomed;
  model.release();
  worker();
  const { stdout } = await running;
  expect(fromJsonl(stdout)).toHaveLength(150);
  expect(stdout).toBe((await local()).stdout);
});

test.each([
  ["that forgets everything", []],
  ["that keeps a journal", ["--appendonly", "yes"]],
])("restarting a Redis %s in mid-run loses and repeats no row", async (_, options) => {
  const model = await heldModel(30);
  const { redis, local, run, worker } = await queue(sums(150), model.flags, options);
  worker();
  const running = run();
  await model.midway();
  await redis.stop();
  model.release();
  await sleep(300);
  await redis.start();
  const { stdout } = await running;
  expect(fromJsonl(stdout)).toHaveLength(150);
  expect(stdout).toBe((await local()).stdout);
});

test("a worker with another pipeline is refused, and the run goes on with a right one", async () => {
  const { run, worker } = await queue(sums(5), ["--no-lean", "--sampler", "small"]);
  const running = run();
  const refused = await worker(["--no-lean", "--sampler", "large"]);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toMatch(/refused.*"large", not "small"/);
  worker();
  expect(fromJsonl((await running).stdout).map(({ pipeline }) => pipeline.sampler)).toEqual(Array(5).fill("small"));
});

test("a problem that keeps failing ends the run with its row", async () => {
  const server = await startModelServer([{ status: 400 }]);
  onTestFinished(() => server.close());
  const { run, worker } = await queue(sums(1), [
    "--no-lean",
    "--sample",
    "1",
    "--model",
    "m",
    "--base-url",
    server.url,
  ]);
  worker();
  const { exitCode, stderr } = await run();
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/row 1: A queue worker failed/);
});

test("a wrong password or a Redis that is down fails at once, and the password is not shown", async () => {
  const { redis, run } = await queue(sums(1), ["--no-lean"], ["--requirepass", "right"]);
  const url = redis.url.replace("//", "//:hunter2@");
  const denied = await run(url);
  await redis.stop();
  for (const { exitCode, stderr } of [denied, await run(url)]) {
    expect(exitCode).toBe(1);
    expect(stderr).toContain("Cannot reach Redis");
    expect(stderr).not.toContain("hunter2");
  }
});
