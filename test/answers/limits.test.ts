import { expect, it } from "vitest";
import { extractAnswer, grade, groupAnswers } from "../../src/answers/index.js";
import { HOSTILE } from "./hostile.js";

// Without the budgets these would overflow the stack, exhaust memory or outlast the test's time limit.
it.each(Object.entries(HOSTILE))("comes back from %s without accepting it", (_, text) => {
  expect(grade(text, "7").verdict).not.toBe("correct");
  expect(grade("x + 7", text).verdict).not.toBe("correct");
  expect(groupAnswers([text, "7"])).toContainEqual({ answer: "7", weight: 1, members: [1] });
});

it("finds the answer of a response that then loops for a megabyte", () => {
  expect(extractAnswer(`It is \\boxed{7}. ${"Let me check again. ".repeat(50_000)}`)).toBe("7");
  expect(extractAnswer(`${"So \\boxed{7}. ".repeat(70_000)}So \\boxed{`)).toBe("7");
});

it("still matches a value past the limits that is written the same way", () => {
  expect(grade("\\boxed{(10^{9})! + 1}", "1 + (10^9)!").verdict).toBe("correct");
});
