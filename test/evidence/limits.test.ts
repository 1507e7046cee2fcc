import { expect, test } from "vitest";
import { diagnose, parseToFirstFault, pipelineChecker, problemSchema } from "../../src/evidence/index.js";
import { createJudge } from "../../src/judge/index.js";

test("a list of bad items gives one issue, not one for each", () => {
  const { error } = parseToFirstFault(problemSchema, { problem: "p", candidates: Array(1000).fill(true) });
  expect(error.issues.map(({ path }) => path)).toEqual([["candidates", 0]]);
});

test.each([
  ["candidates", 1_000_000],
  ["statements", 256],
])("the library refuses a problem with too many %s", async (field, limit) => {
  const judge = await createJudge({ lean: false });
  const problem = { problem: "p", candidates: [], [field]: Array(limit + 1).fill("1") };
  await expect(judge.observe(problem)).rejects.toThrow(`more than the limit of ${limit} ${field}`);
});

test("more samples cannot be used than were offered", () => {
  expect(() => diagnose({ id: 1, classes: [], samples: 32, offered: 8 })).toThrow("`offered` is 8");
});

test("the checker for many rows tells every other pipeline from a copy", () => {
  const check = pipelineChecker({ a: 1, b: { c: [], d: null } });
  expect(check({ a: 1, b: { c: [], d: null } })).toBeNull();
  expect(check({ b: { d: null, c: [] }, a: 1, e: undefined })).toBeNull();
  const others = [{ c: {}, d: null }, { c: [0], d: null }, { c: [] }, { c: [], d: 0 }, { c: [], d: null, e: 1 }, null];
  for (const b of others) expect(check({ a: 1, b })).toContain("`b");
  expect(check(undefined)).toContain("no pipeline");
});

test.each([
  [[null], "`candidates.0`: expected a string, or { text, weight }"],
  [["1", "2"].map((text) => ({ text, weight: 1e308 })), "not finite"],
])("the library says what is wrong with the candidates %j", async (candidates, message) => {
  const judge = await createJudge({ lean: false });
  await expect(judge.observe({ problem: "p", candidates })).rejects.toThrow(message);
});
