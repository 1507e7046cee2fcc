import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { expect, test } from "vitest";
import { covcal, fromJsonl, scratch } from "../support/cli.js";

const PREDICATES = [
  "fun answer : ℚ => answer = 3 * 4 + 7",
  "fun answer : ℚ => ∀ x : ℚ, 0 < x → x ^ 2 = 361 → answer = x",
  "fun answer : ℕ => answer = ((natRange 1 70).filter isPrime).length",
  "fun answer : ℕ => ∀ n : ℕ, n ^ 3 % 7 ≠ answer * n ^ 5 + factorial n",
  "fun answer : ℕ => answer = 2 ^ 2 ^ 2 ^ 2 ^ 2 ^ 2 % 23",
  "fun answer : ℕ => answer +",
];

const problems = PREDICATES.map((statement, id) => ({
  id,
  problem: `Problem ${id}`,
  candidates: ["19", "19", "20"],
  statements: [statement],
}));

/** Pausing the workers starves them as a busy machine would, and takes nothing from the tests that run beside this one. */
async function starved(run) {
  const signalWorkers = (signal) => execa("pkill", [`-${signal}`, "-P", `${run.pid}`], { reject: false });
  let pauses = 0;
  let ended = false;
  run.then(() => {
    ended = true;
  });
  while (!ended) {
    if ((await signalWorkers("STOP")).exitCode === 0) pauses++;
    await sleep(100);
    await signalWorkers("CONT");
    await sleep(25);
  }
  expect(pauses).toBeGreaterThan(0);
  return run;
}

test("observations are the same from one worker, and from three that are starved of CPU", async () => {
  const args = ["observe", scratch().write("problems.jsonl", problems), "--no-cache"];
  const calm = await covcal([...args, "--jobs", "1"]);
  const statuses = fromJsonl(calm.stdout).flatMap(({ classes }) => classes.map(({ status }) => status));
  expect(statuses).toEqual(expect.arrayContaining(["proved", "refuted", "timeout", "illtyped"]));
  expect((await starved(covcal([...args, "--jobs", "3"]))).stdout).toBe(calm.stdout);
});
