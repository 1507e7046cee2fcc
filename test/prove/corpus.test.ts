import { expect, test } from "vitest";
import { hardCases, memoryRows, passAtK, pretrainingText, sftExamples } from "../../src/prove/index.js";
import { collect } from "./support.js";

const user = (content) => [{ role: "user", content }];

function trajectory(statement, outcomes, extra = {}) {
  const rounds = outcomes.map((verified, index) => ({
    prompt: user(`${statement}${index}`),
    reply: `${verified}`,
    verified,
  }));
  return { statement, rounds, proof: outcomes.at(-1) ? "rfl" : null, ...extra };
}

const CORPUS = [
  trajectory("mixed", [false, false]),
  trajectory("mixed", [false, true]),
  trajectory("easy", [true]),
  trajectory("easy", [true]),
  trajectory("never", [false]),
  trajectory("local", [false, true], { declaration: "theorem local : P := rfl" }),
];

test("pretraining text and the memory hold each proof once", async () => {
  const rows = [...CORPUS, { statement: "wrong", status: "refuted", proof: "by decide" }];
  expect((await collect(pretrainingText(rows))).map(({ text }) => text)).toEqual([
    "theorem goal : mixed := rfl",
    "theorem goal : easy := rfl",
    "theorem local : P := rfl",
  ]);
  expect((await collect(memoryRows(rows))).map(({ statement }) => statement)).toEqual(["mixed", "easy"]);
});

test("SFT targets are the verified rounds", async () => {
  const completion = [{ role: "assistant", content: "true" }];
  expect(await collect(sftExamples(CORPUS))).toEqual(
    ["mixed1", "easy0", "local1"].map((state) => ({ prompt: user(state), completion })),
  );
});

test("hard cases are the failed states of theorems that were also proved", async () => {
  const states = async (options) => (await collect(hardCases(CORPUS, options))).map(({ prompt }) => prompt[0].content);
  expect(await states()).toEqual(["mixed0", "mixed1"]);
  expect(await states({ unsolved: true })).toEqual(["mixed0", "mixed1", "never0"]);
});

test("pass@k is the share of k-subsets that hold a proof", () => {
  expect(passAtK({ rollouts: 5, proved: 2, k: 2 })).toBeCloseTo(7 / 10, 12);
  expect([0, 4].map((proved) => passAtK({ rollouts: 5, proved, k: 3 }))).toEqual([0, 1]);
  expect(() => passAtK({ rollouts: 2, proved: 1, k: 3 })).toThrow(RangeError);
});
