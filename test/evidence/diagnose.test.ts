import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/errors.js";
import { diagnose, labelOf, pipelineMismatch, shareOf, sumWeights } from "../../src/evidence/index.js";
import { observe } from "../certify/rows.js";

test("shares are summed as decimals, not as floats", () => {
  expect(
    diagnose(
      observe([
        [0.1, "typechecked"],
        [0.2, "timeout"],
        [0.7, "illtyped"],
      ]),
    ).typedCoverage,
  ).toBe(0.3);
  expect(diagnose(observe([[0.3, "proved"], [0.2]], { samples: 1 })).margin).toBe(0.1);
  expect(sumWeights([0.1, 0.2])).toBe(0.3);
  expect(shareOf([1e-300], [1e-300, 3e-300])).toBe(0.25);
});

test("moving the decimal point of every weight changes no share", () => {
  const weights = fc.array(fc.integer({ min: 0, max: 9999 }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(weights, fc.integer({ min: -30, max: 30 }), (counts, power) => {
      const rows = (scale) => observe(counts.map((count, index) => [scale(count), index === 1 ? "proved" : "timeout"]));
      expect(diagnose(rows((count) => Number(`${count}e${power}`)))).toEqual(diagnose(rows((count) => count)));
    }),
    { seed: 1 },
  );
});

test("samples with no answer count in the whole, and a refuted class is typed but unresolved", () => {
  expect(
    diagnose(
      observe(
        [
          [4, "refuted"],
          [2, "proved"],
        ],
        { samples: 8 },
      ),
    ),
  ).toEqual({
    typedCoverage: 0.75,
    provedCoverage: 0.25,
    provedWinner: "2",
    unresolvedMass: 0.5,
    margin: -0.25,
    conflict: false,
  });
});

test("a tie between proved classes goes to the first", () => {
  expect(
    diagnose(
      observe([
        [2, "proved"],
        [2, "proved"],
      ]),
    ),
  ).toMatchObject({ provedWinner: "1", conflict: true });
});

test("a row with no class has no coverage", () => {
  expect(diagnose(observe([]))).toMatchObject({ typedCoverage: 0, provedWinner: null, margin: null });
});

test.each([
  [observe([[-1]]), "classes.0.weight"],
  [observe([[Number.NaN]]), "classes.0.weight"],
  [observe([[Number.POSITIVE_INFINITY]]), "classes.0.weight"],
  [observe([[1e308], [1e308]]), "more than a number can hold"],
  [observe([[1, "verified"]]), "classes.0.status"],
  [observe([[5], [4]], { samples: 8 }), "weigh 9 in all, but `samples` is 8"],
  [null, "expected object"],
])("a malformed observation is refused (%#)", (observation, cause) => {
  expect(() => diagnose(observation)).toThrow(InputError);
  expect(() => diagnose(observation)).toThrow(cause);
});

test("a class's own label wins over the reference, which is graded by value", () => {
  const row = observe([], { reference: "\\frac{1}{2}" });
  expect(labelOf(row, { answer: "0.5" })).toBe(true);
  expect(labelOf(row, { answer: "0.5", correct: false })).toBe(false);
  expect(labelOf(row, { answer: "3" })).toBe(false);
  expect(labelOf(observe([], { reference: " " }), { answer: "3" })).toBeUndefined();
});

test.each([
  [{ a: 1, b: { c: [1, 2] } }, { b: { c: [1, 2] }, a: 1, d: undefined }, null],
  [undefined, null, null],
  [{ lean: { version: "4.33" } }, { lean: { version: "4.34" } }, 'its `lean.version` is "4.34", not "4.33"'],
  [{ lean: null }, {}, "its `lean` is absent, not null"],
  [{}, { constructor: 1 }, "its `constructor` is 1, not absent"],
  [{ a: [] }, { a: {} }, "its `a` is {}, not []"],
  ["a", "b", 'its pipeline is "b", not "a"'],
  [{}, undefined, "it records no pipeline, where one is expected"],
  [undefined, "a", "it records a pipeline, where none is expected"],
])("pipelines %j and %j", (expected, found, words) => {
  expect(pipelineMismatch(expected, found)).toBe(words);
});
