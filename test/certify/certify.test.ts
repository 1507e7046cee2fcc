import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { certify, clopperPearsonUpper, decide, REGIMES, RowError, RULES, trialsOf } from "../../src/certify/index.js";
import { InputError } from "../../src/errors.js";
import { many, observe, WRONG } from "./rows.js";

const sure = [[8, "proved"]];

test("the default is combined with sequential, and needs no more labels than a single test would", () => {
  expect(certify(many(19, sure))).toMatchObject({
    certified: true,
    rule: "combined",
    regime: "sequential",
    epsilon: 0.15,
    alpha: 0.05,
  });
  expect(certify(many(18, sure)).certified).toBe(false);
});

describe.each(RULES.flatMap((rule) => REGIMES.map((regime) => ({ rule, regime }))))("$rule with $regime", (options) => {
  const rows = [...many(300, sure), ...many(200, [[5], [3, "proved"]], WRONG)];
  const certificate = certify(rows, options);

  test("accepts the sure rows and stops short of the bad ones", () => {
    expect(rows.filter((row) => decide(row, certificate).decision === "accept")).toEqual(rows.slice(0, 300));
  });

  test("does not depend on the rows' order", () => {
    expect(certify(rows.toReversed(), options)).toEqual(certificate);
  });
});

describe("sequential", () => {
  test("a rung that fails hands nothing on", () => {
    const certificate = certify([...many(10, [[8]], WRONG), ...many(90, [[4], [3], [1]], WRONG)], { epsilon: 0.05 });
    expect(trialsOf(certificate).reduce((sum, { alpha }) => sum + alpha, 0)).toBeCloseTo(0.05, 12);
  });

  test("when every rung passes, the last is tested at exactly delta", () => {
    const chance = fc.double({ min: 0.02, max: 0.6, noNaN: true });
    const rows = many(700, sure);
    fc.assert(
      fc.property(fc.constantFrom(...RULES), chance, chance, (rule, epsilon, delta) => {
        expect(certify(rows, { rule, epsilon, delta }).alpha).toBe(delta);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test("close votes that are all right are certified once there is room for them", () => {
    expect(certify(many(45, [[5], [3]]))).toMatchObject({ accepted: 45, alpha: expect.closeTo(0.0025, 12) });
  });

  test("where testing starts does not depend on the calibration rows", () => {
    const starts = (pairs) =>
      trialsOf(certify(many(400, pairs, WRONG))).map(({ thresholds, alpha }) => [thresholds, alpha]);
    for (const pairs of [[[2], [1]], [[80]], [[5], [3, "proved"]], []]) expect(starts(pairs)).toEqual(starts(sure));
  });

  test("with no Lean evidence, combined is votes", () => {
    const rows = [...many(90, [[8]]), ...many(30, [[6], [2]]), ...many(40, [[4], [3], [1]], WRONG)];
    const { rule: _rule, checksum: _checksum, ...combined } = certify(rows);
    expect(certify(rows, { rule: "votes" })).toMatchObject(combined);
  });

  test("wrong minority proofs do not spoil the rest", () => {
    const rows = [...many(60, sure), ...many(20, [[6], [2]]), ...many(30, [[6], [2, "proved"]])];
    expect(certify(rows, { epsilon: 0.1 })).toMatchObject({ accepted: 80, errors: 0 });
  });

  test("dev rows move the start to where the evidence is", () => {
    const close = [[5], [3]];
    expect(certify(many(30, close)).certified).toBe(false);
    expect(certify(many(30, close), { dev: many(30, close) })).toMatchObject({ certified: true, accepted: 30 });
  });
});

test("dev-then-cal without dev rows sets a seeded third aside", () => {
  const rows = [...many(150, sure), ...many(150, [[8]])];
  const split = (seed) => certify(rows, { regime: "dev-then-cal", rule: "formal", seed });
  expect(split(0)).toMatchObject({ dev: { rows: 100 }, calibration: { rows: 200 }, alpha: 0.05 });
  expect(new Set([0, 1, 2, 3].map((seed) => split(seed).accepted)).size).toBeGreaterThan(1);
});

test("an answer that cannot be graded correct counts as wrong", () => {
  const rows = [...many(99, sure), observe([], { classes: [{ answer: "some words", weight: 8, status: "proved" }] })];
  expect(certify(rows)).toMatchObject({ accepted: 100, errors: 1 });
});

describe("bad input", () => {
  const first = observe(sure, { id: 1, problem: "What is 0 + 1?" });
  const partly = [
    { answer: "1", weight: 7, status: "proved" },
    { answer: "2", weight: 1, status: "timeout", correct: false },
  ];

  test.each([
    [{ reference: undefined }, "has no label"],
    [{ reference: "" }, "has no label"],
    [{ reference: undefined, classes: partly }, "has no label"],
    [{ reference: undefined, classes: [{ answer: "1", weight: 8, status: "refuted" }] }, "has no label"],
    [{ id: "1" }, "is repeated"],
    [{ problem: " What is\n0 +  1? " }, 'repeats the problem text of id "1"'],
    [{ pipeline: { sampler: "b" } }, "different pipeline"],
    [{ classes: [{ answer: "1", weight: -1, status: "proved" }] }, "classes.0.weight"],
    [{ id: undefined }, "`id`"],
  ])("a row with %j", (fields, fault) => {
    const expected = { name: "RowError", split: "calibration", index: 1, fault: expect.stringContaining(fault) };
    expect(() => certify([first, observe(sure, fields)])).toThrow(expect.objectContaining(expected));
  });

  test("a row in both dev and calibration", () => {
    expect(() => certify([first], { dev: [first] })).toThrow(RowError);
    expect(() => certify([first], { dev: [first] })).toThrow("Row 1 of the dev set: id 1 is in both");
    expect(() => certify([first], { dev: [{ ...first, id: 2 }] })).toThrow("repeats the problem text");
  });

  test("rows with no class or no problem text are fine", () => {
    expect(
      certify([...many(30, sure, { problem: "" }), observe([], { reference: undefined, samples: 8 })]).accepted,
    ).toBe(30);
  });

  test.each([
    { epsilon: 0 },
    { epsilon: 1 },
    { delta: Number.NaN },
    { delta: "0.1" },
    { rule: "best" },
    { regime: "holm" },
  ])("options %j", (options) => expect(() => certify([first], options)).toThrow(InputError));

  test("a pipeline that is neither a name nor an object", () => {
    expect(() => certify([{ ...first, pipeline: 3 }])).toThrow("`pipeline` must be");
  });

  test("no rows", () => expect(() => certify([])).toThrow("no calibration rows"));

  test.each([
    [2, 1, 0.05],
    [-1, 1, 0.05],
    [0.5, 1, 0.05],
    [0, 1, 0],
    [0, Number.NaN, 0.05],
  ])("a bound on %d of %d at %d", (...args) => {
    expect(() => clopperPearsonUpper(...args)).toThrow(InputError);
  });
});
