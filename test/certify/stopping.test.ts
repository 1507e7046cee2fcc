import { expect, test } from "vitest";
import { DEFAULT_STOPPING, shouldStop, stoppingPolicySchema } from "../../src/certify/index.js";

/** How many of the answers, one letter each, the default policy uses. A dash is a sample with no answer. */
function used(answers) {
  const counts = new Map();
  for (const [index, answer] of [...answers].entries()) {
    if (answer !== "-") counts.set(answer, (counts.get(answer) ?? 0) + 1);
    const classes = [...counts.values()].map((weight) => ({ weight }));
    if (shouldStop({ classes, used: index + 1, offered: answers.length })) return index + 1;
  }
}

test.each([
  ["a".repeat(40), 8],
  ["a".repeat(80), 10],
  ["a".repeat(8), 6],
  ["aaa", 3],
  [`b${"a".repeat(39)}`, 6],
  [`aaaaab${"a".repeat(74)}`, 18],
  [`${"aab".repeat(26)}aa`, 9],
  ["ab".repeat(20), 40],
  ["-".repeat(40), 40],
])("%s stops after %d", (answers, count) => expect(used(answers)).toBe(count));

test("a proof stops at once", () => {
  expect(shouldStop({ classes: [{ weight: 1, status: "proved" }], used: 1, offered: 40 })).toBe(true);
  expect(shouldStop({ classes: [{ weight: 1, status: "typechecked" }], used: 1, offered: 40 })).toBe(false);
});

test("the default is a valid policy", () =>
  expect(stoppingPolicySchema.parse(DEFAULT_STOPPING)).toEqual(DEFAULT_STOPPING));

test("a misspelt setting of a policy is refused", () =>
  expect(stoppingPolicySchema.safeParse({ ...DEFAULT_STOPPING, minimun: 9 }).success).toBe(false));
