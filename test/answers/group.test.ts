import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { grade, groupAnswers } from "../../src/answers/index.js";
import { InputError } from "../../src/errors.js";
import { rows } from "./forms.js";

const partition = (candidates) =>
  groupAnswers(candidates)
    .map(({ members }) => members.map((member) => candidates[member]).sort())
    .sort();

const TOGETHER = rows(String.raw`
  1/2 ¦ 0.5 ¦ \frac{2}{4} ¦ \sin 30^\circ ¦ So it is $\boxed{.50}$.
  4 ¦ \sqrt2\sqrt8 ¦ \log_3 81 ¦ 2 + 2 = 4
  2\sqrt3 ¦ \sqrt{12} ¦ \frac{6}{\sqrt3}
  18 ¦ 18 dollars ¦ \$18.00 ¦ x = 18
  (x+1)^2 ¦ x^2+2x+1 ¦ y = 1 + x(x+2)
  \tan^2 x + 1 ¦ \sec^2 x
  \frac{x}{\sqrt2} ¦ \frac{\sqrt2}{2} x
  1 \pm \sqrt2 ¦ \{1-\sqrt2, 1+\sqrt2\} ¦ x = 1+\sqrt2 \text{ or } x = 1-\sqrt2
  (1, 3] ¦ 1 < x \le 3 ¦ (1, 2) \cup [2, 3]
  x + 2y = 3 ¦ 6 - 4y = 2x
  (1, 2, 3) ¦ \begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}
  B ¦ (B) ¦ \text{(B) } 12
  \text{East} ¦ east
  9^{9^{9^9}} ¦ {9}^{9^{9^{9}}}
`);

const APART = rows(String.raw`
  \frac13 ¦ 0.33 ¦ 0.333 ¦ 0.3333333333333333
  2 m ¦ 2 ft ¦ 2
  x = 3 ¦ y = 3 ¦ 3
  25\% ¦ 0.25
  30^\circ ¦ \frac{\pi}{6}
  p = 3, q = 4 ¦ p = 4, q = 3
  12_3 ¦ 12_4 ¦ 5
  (1, 2) ¦ (2, 1) ¦ [1, 2] ¦ 1, 2 ¦ 12
  x ¦ y ¦ |x| ¦ x + 10^{-30} ¦ x + 10^{-60}
  x + 10^{60} ¦ 2x + 10^{60}
  10^{60} + \sqrt2 ¦ 10^{60} + \sqrt3 ¦ 10^{60}
  \lfloor n/9 \rfloor ¦ \lfloor (n+1)/9 \rfloor
  x + y < 1 ¦ x + y > 1 ¦ x + y = 1
  9^{9^{9^9}} ¦ 9^{9^{9^8}}
  |xy| ¦ xy ¦ -xy
  |x + y| ¦ |x| + |y|
  |x + 20| ¦ x + 20
  3 ¦ 3 millions ¦ 3 fails
  5 meV ¦ 5 \text{ MeV}
`);

describe("groupAnswers", () => {
  it.each(TOGETHER)("joins %s, %s and the like", (...spellings) => {
    expect(groupAnswers(spellings)).toMatchObject([{ weight: spellings.length }]);
  });

  it.each(APART)("keeps %s, %s and the like apart", (...spellings) => {
    expect(groupAnswers(spellings)).toHaveLength(spellings.length);
  });

  it("puts the heaviest class first, under its commonest spelling", () => {
    expect(groupAnswers(["3", "\\frac12", "I do not know.", "0.5", "\\boxed{\\frac12}"])).toEqual([
      { answer: "\\frac12", weight: 3, members: [1, 3, 4] },
      { answer: "3", weight: 1, members: [0] },
    ]);
  });

  it("breaks ties by the shorter answer, then alphabetically", () => {
    expect(groupAnswers(["10", "9", "8"]).map(({ answer }) => answer)).toEqual(["8", "9", "10"]);
  });

  it("adds fractional weights without drift", () => {
    const [only] = groupAnswers([0.1, 0.2].map((weight) => ({ text: "1", weight })));
    expect(only.weight).toBe(0.3);
  });

  it.each([-1, Number.NaN, Number.POSITIVE_INFINITY])("refuses the weight %s", (weight) => {
    expect(() => groupAnswers(["1", { text: "2", weight }])).toThrow(InputError);
    expect(() => groupAnswers(["1", { text: "2", weight }])).toThrow(/candidate 1/);
  });

  it("gives the same classes and answers in any order", () => {
    const pool = [...TOGETHER, ...APART].flat();
    const answers = (candidates) => groupAnswers(candidates).map(({ answer, weight }) => [answer, weight]);
    fc.assert(
      fc.property(fc.shuffledSubarray(pool, { maxLength: 30 }), (candidates) => {
        expect(partition(candidates)).toEqual(partition(candidates.toSorted()));
        expect(answers(candidates)).toEqual(answers(candidates.toSorted()));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("returns an answer that grades as its responses do", () => {
    const response = "The cost is **$1,250** for 4 weeks.";
    const [{ answer }] = groupAnswers([response]);
    expect(grade(answer, "1250")).toEqual(grade(response, "1250"));
    expect(grade(answer, "1250").verdict).toBe("correct");
  });
});
