import fc from "fast-check";
import { all, create } from "mathjs";
import { describe, expect, it } from "vitest";
import { extractAnswer, grade, groupAnswers } from "../../src/answers/index.js";

const math = create(all, { number: "BigNumber", precision: 50 });
const check = (property, numRuns = 80) => fc.assert(property, { seed: 7, numRuns });
const between = (min, max) => fc.integer({ min, max });

function expectOneClass(spellings, other) {
  const classes = groupAnswers([...spellings, other]);
  expect(classes.map(({ weight }) => weight)).toEqual([spellings.length, 1]);
  for (const spelling of spellings) {
    expect(grade(spelling, spellings[0]).verdict).toBe("correct");
    expect(grade(other, spelling).verdict).toBe("incorrect");
  }
}

describe("a value printed in several styles is one class, and a changed value another", () => {
  it("integers", () => {
    check(
      fc.property(fc.bigInt({ min: -(10n ** 25n), max: 10n ** 25n }), (n) => {
        const grouped = n.toLocaleString("en-US");
        const styles = [`${n}`, `${n}.0`, grouped, grouped.replaceAll(",", "{,}"), grouped.replaceAll(",", "\\,")];
        expectOneClass([...styles, `So it is $\\boxed{${n}}$.`, `The answer is ${grouped}.`], `${n + 1n}`);
      }),
    );
  });

  it("fractions", () => {
    check(
      fc.property(between(1, 99), between(1, 98), between(1, 900), (whole, part, excess) => {
        const bottom = part + excess;
        const top = whole * bottom + part;
        const styles = [`${top}/${bottom}`, `\\dfrac{${3 * top}}{${3 * bottom}}`, `${whole}\\frac{${part}}{${bottom}}`];
        expectOneClass([...styles, `${whole} ${part}/${bottom}`], `${top + 1}/${bottom}`);
      }),
    );
  });

  it("radicals", () => {
    check(
      fc.property(between(2, 40), between(2, 200), (a, b) => {
        const styles = [`${a}\\sqrt{${b}}`, `√${a * a * b}`, `${a}*sqrt(${b})`, `\\frac{${a * b}}{\\sqrt{${b}}}`];
        expectOneClass(styles, `${a}\\sqrt{${b + 1}}`);
      }),
    );
  });

  it("polynomials", () => {
    check(
      fc.property(between(1, 50), between(1, 50), (a, b) => {
        const expanded = (constant) => `x^2 + ${a + b}x + ${constant}`;
        expectOneClass([expanded(a * b), `(x+${a})(x+${b})`, `${a * b} + x*(x + ${a + b})`], expanded(a * b + 1));
      }),
      60,
    );
  });

  it("intervals", () => {
    check(
      fc.property(between(-500, 500), between(1, 500), (low, width) => {
        const high = low + width;
        const styles = [`(${low},${high}]`, `${low} < x \\le ${high}`, `\\{t \\mid ${high} ≥ t > ${low}\\}`];
        expectOneClass(styles, `[${low},${high}]`);
      }),
    );
  });
});

describe("against mathjs as an oracle", () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(between(1, 9).map(String), fc.constantFrom("pi", "e")),
      fc
        .tuple(tie("expression"), fc.constantFrom("+", "-", "*", "/"), tie("expression"))
        .map(([a, sign, b]) => `(${a} ${sign} ${b})`),
      fc
        .tuple(fc.constantFrom("sin", "cos", "atan", "tanh", "abs"), tie("expression"))
        .map(([name, a]) => `${name}(${a})`),
      fc.tuple(fc.constantFrom("sqrt", "log", "cbrt"), tie("expression")).map(([name, a]) => `${name}(2 + abs(${a}))`),
    ),
  }));

  it("an expression equals its value to 40 places, and not a value off in the 30th", () => {
    check(
      fc.property(expression, (text) => {
        const value = math.evaluate(text);
        fc.pre(value.isFinite() && value.abs().gt(1e-6) && value.abs().lt(1e6));
        expect(grade(text, value.toFixed(40)).verdict).toBe("correct");
        expect(grade(text, value.times("1.00000000000000000000000000001").toFixed(40)).verdict).not.toBe("correct");
      }),
    );
  });
});

it("no text makes it throw, and an extracted answer is its own answer", () => {
  const piece = fc.constantFrom(
    ...String.raw`\frac \sqrt \boxed{ \text{ { } ( ) [ ] | ^ _ ! , . : = < ± ∪ % $ \\ & - / 0 2 10 x e i π ∞ … or answer is \begin{pmatrix} \end{pmatrix} \sin \sum cm`.split(
      " ",
    ),
    " ",
    "\n",
  );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join("")),
  );
  check(
    fc.property(text, text, (response, reference) => {
      const answer = extractAnswer(response);
      expect(groupAnswers([response, reference]).length).toBeLessThanOrEqual(2);
      if (answer !== null) expect(grade(answer, reference)).toEqual(grade(response, reference));
    }),
    1000,
  );
});
