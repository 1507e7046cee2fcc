import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { translateProblem } from "../../src/formalize/builtin/problem.js";
import { builtinFormalizer, gatherEvidence } from "../../src/formalize/index.js";
import { DECLINED, UNDERSTOOD } from "./builtin-cases.js";
import { outcomes, useLean } from "./support.js";

const lean = useLean();
const statuses = async (problem: string, answers: string[]) =>
  outcomes(await gatherEvidence({ problem, answers, formalizer: builtinFormalizer, lean: lean() }));

describe("the built-in formalizer", () => {
  it.each(UNDERSTOOD)("settles %s", async (problem, right, wrong = "1234") => {
    const [first, second] = await statuses(problem, [wrong, right]);
    expect(second).toBe("proved");
    expect(first).toMatch(/refuted|typechecked|unformalized/);
  });

  it.each(DECLINED)("declines %j", (problem) => {
    expect(translateProblem(problem)).toBeNull();
  });

  it("declines any problem with a word added that it does not know", () => {
    for (const [problem] of UNDERSTOOD.filter(([text]) => !text.includes("the word"))) {
      for (const { index } of `${problem} `.matchAll(/ /g)) {
        const altered = `${problem.slice(0, index)} twice ${problem.slice(index)}`;
        const isInFormula = /\$|\\\[|\\begin/.test(problem.slice(0, index).replace(/\$[^$]+\$/g, ""));
        if (!isInFormula) expect(translateProblem(altered), altered).toBeNull();
      }
    }
  });

  it("keeps the precedence of any arithmetic", async () => {
    const { expression } = fc.letrec<{ expression: [string, number] }>((tie) => ({
      expression: fc.oneof(
        { maxDepth: 3, depthSize: "large" },
        fc.integer({ min: 0, max: 9 }).map((n): [string, number] => [`${n}`, n]),
        tie("expression").map(([text, n]): [string, number] => [`(-${text})`, -n]),
        tie("expression").map(([text, n]): [string, number] => [`(${text}^2)`, n * n]),
        fc
          .tuple(tie("expression"), tie("expression"))
          .map(([[a, x], [b, y]]): [string, number] => [`(${a} - ${b})`, x - y]),
        fc
          .tuple(tie("expression"), tie("expression"))
          .map(([[a, x], [b, y]]): [string, number] => [`(${a} \\cdot ${b})`, x * y]),
      ),
    }));
    const property = fc.asyncProperty(expression, async ([text, value]) => {
      expect(await statuses(`Compute $1 - ${text}$.`, [`${1 - value}`])).toEqual(["proved"]);
    });
    await fc.assert(property, { seed: 4, numRuns: 25 });
  });

  it("never throws on a mangled problem", () => {
    const problems = fc.constantFrom(...UNDERSTOOD.map(([problem]) => problem));
    const property = fc.property(problems, problems, fc.nat(80), fc.nat(80), (first, second, cut, from) => {
      expect(translateProblem(first.slice(0, cut) + second.slice(from)) ?? "fun").toMatch(/^fun/);
    });
    fc.assert(property, { seed: 4, numRuns: 2000 });
  });
});
