import { describe, expect, it, vi } from "vitest";
import * as answers from "../../src/answers/index.js";
import { certify } from "../../src/certify/index.js";
import { evaluate, evaluationSchema, renderText } from "../../src/evaluate/index.js";
import { binned, mcnemar } from "../../src/evaluate/statistics.js";
import { many, observe, WRONG } from "../certify/rows.js";
import { mixedRows } from "./rows.js";

const rows = mixedRows();
const result = evaluate(rows, { epsilon: 0.1, by: ["meta.level"] });
const selector = (name, from = result) => from.selectors.find((each) => each.name === name);

describe("selectors", () => {
  it.each([
    ["self-consistency", null, 1, 0.85],
    ["confidence-only", null, 0.85, 1],
    ["raw-lean-fallback", null, 1, 0.7],
    ["proof-existence", null, 0.75, 0.8],
    ["typed-only", null, 0.6, 1],
    ["proved-only", null, 0.6, 1],
    ["margin-only", null, 0.6, 1],
    ["covcal-bonferroni", 1, 0.6, 1],
    ["covcal-fallback", null, 1, 0.85],
    ["covcal-dev-then-cal", 1, 0.6, 1],
    ["votes", 1, 0.85, 1],
    ["combined", 1, 0.7, 1],
  ])("%s accepts the rows that it should", (name, certified, accepted, accuracy) => {
    expect(selector(name).certified).toBe(certified);
    expect(Math.abs(selector(name).accepted.mean - accepted)).toBeLessThan(0.025);
    expect(Math.abs(selector(name).accuracy.mean - accuracy)).toBeLessThan(0.025);
  });

  it("gives each one-signal selector its own signal", () => {
    // Fully typed, with a fifth proved: right when that leads, and wrong when it trails.
    const typed = (...weights) => [[2, "proved"], ...weights.map((weight) => [weight, "typechecked"])];
    const study = evaluate([
      ...many(100, typed(1, 1, 1, 1, 1, 1, 1, 1)),
      ...many(100, typed(8), WRONG),
      ...many(100, [[6, "proved"], [1], [1], [1], [1]]),
    ]);
    expect(selector("typed-only", study).accepted.max).toBe(0);
    expect(selector("proved-only", study).accepted.mean).toBeCloseTo(1 / 3, 1);
    expect(selector("margin-only", study).accepted.mean).toBeCloseTo(2 / 3, 1);
  });

  it("counts a partition with no certificate as accepting nothing", () => {
    const few = evaluate(many(10, [[8]]));
    expect(selector("combined", few)).toMatchObject({ certified: 0, accepted: { max: 0 }, accuracy: null });
  });

  it("abstains, as decide does, on a test row outside the certificate's scope", () => {
    const odd = observe([[1]], { id: "odd", kind: "one sample" });
    const [{ groups }] = evaluate([...many(99, [[8]]), odd], { by: ["kind"] }).breakdowns;
    expect(groups.map(({ accepted }) => accepted)).toEqual([1, 0]);
  });
});

describe("the study", () => {
  it("fits its schema after a trip through JSON", () => {
    expect(evaluationSchema.parse(JSON.parse(JSON.stringify(result)))).toEqual(result);
    expect(result.split).toEqual({ dev: 80, calibration: 160, test: 160 });
  });

  it("depends on the seed, and not on the rows' order, and leaves the rows alone", () => {
    const before = structuredClone(rows);
    expect(evaluate(rows.toReversed(), { epsilon: 0.1, by: ["meta.level"] })).toEqual(result);
    expect(evaluate(rows, { epsilon: 0.1, seed: 1 }).selectors).not.toEqual(result.selectors);
    expect(rows).toEqual(before);
  });

  it("grades a class once, however many partitions there are", () => {
    const grade = vi.spyOn(answers, "grade");
    evaluate(many(30, [[8, "proved"]]));
    expect(grade).toHaveBeenCalledTimes(30);
    grade.mockRestore();
  });

  it("describes all the rows", () => {
    const counts = (bins) => bins.map((bin) => `${bin.right}/${bin.rows}`);
    expect(result.certificate).toEqual(certify(rows, { epsilon: 0.1 }));
    expect(counts(result.cliff.provedCoverage)).toEqual(["0/60", "0/0", "0/0", "240/240"]);
    expect(counts(result.cliff.margin)).toEqual(["0/60", "0/0", "0/0", "240/240"]);
    expect(counts(result.reliability)).toEqual(["0/0", "0/0", "0/60", "0/0", "340/340"]);
    expect(result.statuses.map(({ classes }) => classes)).toEqual([300, 0, 0, 0, 0, 220]);
    expect(result.curves.find(({ rule }) => rule === "votes").points.at(-1)).toEqual({ accepted: 400, errors: 60 });
    expect(result.mistakes).toEqual({ total: 0, listed: [] });
  });

  it("runs McNemar's test on one partition's rows, for every pair", () => {
    const one = evaluate(rows, { epsilon: 0.1, partitions: 1 });
    const { accuracy } = selector("self-consistency", one);
    const { right, wrong } = result.mcnemar.find(
      (test) => test.first === "votes" && test.second === "self-consistency",
    );
    expect(result.mcnemar).toHaveLength(66);
    expect(right).toEqual({ onlyFirst: 0, onlySecond: 0, p: 1 });
    expect(wrong).toMatchObject({ onlyFirst: 0, onlySecond: Math.round(160 * (1 - accuracy.mean)) });
  });

  it("breaks down by a field, in natural order", () => {
    expect(result.breakdowns[0].groups).toEqual([
      { value: "(missing)", rows: 60, proved: 0, selfConsistency: 0, accepted: 0, accuracy: null },
      { value: "2", rows: 280, proved: 6 / 7, selfConsistency: 1, accepted: 1, accuracy: 1 },
      { value: "10", rows: 60, proved: 1, selfConsistency: 1, accepted: 0, accuracy: null },
    ]);
  });

  it("caps the groups and the listed errors, and keeps their totals", () => {
    const { breakdowns, mistakes } = evaluate([...many(900, [[8]]), ...many(60, [[8]], WRONG)], { by: ["id"] });
    expect(breakdowns[0].groups).toHaveLength(51);
    expect(breakdowns[0].groups.at(-1)).toMatchObject({ value: "(910 more)", rows: 910 });
    expect([mistakes.total, mistakes.listed.length]).toEqual([60, 50]);
  });

  it("keeps control characters out of the terminal", () => {
    expect(renderText(evaluate(many(5, [[8]], { tag: "a\u001b[2Jb" }), { by: ["tag"] }))).toContain("a [2Jb");
  });

  it.each([
    [many(4, [[8]]), {}, "at least 5 labelled rows"],
    [rows, { partitions: 0 }, "`partitions`"],
    [rows, { seed: 0.5 }, "`seed`"],
    [rows, { epsilon: 1 }, "`epsilon`"],
    [rows, { by: ["level"] }, 'No row has a field "level"'],
    [[...rows, rows[0]], {}, /Row 401 .* is repeated/],
    [many(5, [[8]], { reference: undefined }), {}, /Row 1 .* has no label/],
    [[null], {}, "Row 1"],
  ])("refuses bad input (%#)", (input, options, message) => {
    expect(() => evaluate(input, options)).toThrow(message);
  });
});

describe("statistics", () => {
  it("gives McNemar's exact p", () => {
    const first = [true, ...Array(9).fill(undefined), true];
    const second = [false, ...Array(9).fill(true), true];
    // Twice the chance of at most one head in ten tosses.
    expect(mcnemar(first, second, true)).toEqual({ onlyFirst: 1, onlySecond: 9, p: expect.closeTo(22 / 1024, 9) });
  });

  it("puts an edge in the bin above it, and gives exact intervals", () => {
    const [below, above] = binned(Array(10).fill({ value: 0.5, right: true }), [0, 0.5, 1]);
    expect(below).toMatchObject({ rows: 0, accuracy: null, low: 0, high: 1 });
    expect(above).toMatchObject({ rows: 10, low: expect.closeTo(0.025 ** 0.1, 6), high: 1 });
  });
});
