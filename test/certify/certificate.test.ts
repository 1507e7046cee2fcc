import { describe, expect, test } from "vitest";
import { certify, clopperPearsonUpper, decide, parseCertificate, REGIMES } from "../../src/certify/index.js";
import { InputError } from "../../src/errors.js";
import { many, observe, WRONG } from "./rows.js";

const sure = [[8, "proved"]];
const rows = [...many(200, sure), ...many(3, sure, WRONG), ...many(100, [[5], [3, "proved"]])];

describe.each(REGIMES.flatMap((regime) => ["formal", "combined"].map((rule) => ({ regime, rule }))))(
  "a certificate by $rule and $regime",
  (options) => {
    const made = certify(rows, options);

    test("survives JSON, and its bound follows from its counts", () => {
      expect(made.certified).toBe(true);
      expect(parseCertificate(JSON.parse(JSON.stringify(made)))).toEqual(made);
      expect(made.riskBound).toBe(clopperPearsonUpper(made.errors, made.accepted, made.alpha));
    });

    const loosest = options.rule === "formal" ? { typed: 0, proved: 0, margin: -0.5 } : { score: 0 };
    test.each([
      ["errors", { errors: 0 }],
      ["accepted", { accepted: 5000 }],
      ["riskBound", { riskBound: 0.001 }],
      ["epsilon below the bound", { epsilon: 0.01 }],
      ["delta", { delta: 0.001 }],
      ["alpha with a bound to match", { alpha: 0.4, riskBound: clopperPearsonUpper(made.errors, made.accepted, 0.4) }],
      ["thresholds", { thresholds: loosest }],
      ["rule", { rule: options.rule === "formal" ? "votes" : "formal" }],
      ["version", { version: 2 }],
      ["certified", { certified: false }],
    ])("is refused after an edit to %s", (_, edit) => {
      expect(() => parseCertificate({ ...made, ...edit })).toThrow(InputError);
      const inUse = structuredClone(made);
      decide(observe(sure), inUse);
      expect(() => decide(observe(sure), Object.assign(inUse, edit))).toThrow(InputError);
    });
  },
);

test("a failed certificate cannot be switched on", () => {
  const failed = certify(many(5, sure));
  expect(failed).toMatchObject({ certified: false, thresholds: null, accepted: 0, riskBound: 1 });
  expect(() => decide(observe(sure), { ...failed, certified: true, thresholds: { score: 0 } })).toThrow(
    "does not add up",
  );
});

test.each([null, undefined, 3, {}, []])("%j is not a certificate", (value) => {
  expect(() => decide(observe(sure), value)).toThrow("Not a version 1 covcal certificate");
});

describe("a certificate with its pipeline", () => {
  const fields = { pipeline: { sampler: "a", lean: { version: "4", imports: ["Init"] } } };
  const mixed = [...many(200, sure, { ...fields, supplied: true }), ...many(100, [[8]], fields)];
  const made = certify(mixed);
  const row = observe(sure, fields);

  test.each([
    ["rule, which shares its ladder", (edited) => Object.assign(edited, { rule: "votes" })],
    ["epsilon, which these counts pass too", (edited) => Object.assign(edited, { epsilon: 0.14 })],
    ["pipeline", (edited) => Object.assign(edited, { pipeline: null })],
    ["a setting in the pipeline", (edited) => Object.assign(edited.pipeline.lean, { version: "5" })],
    ["a list in the pipeline", (edited) => edited.pipeline.lean.imports.push("Mathlib")],
    ["offered", (edited) => Object.assign(edited.offered, { min: 1, mixed: true })],
    ["suppliedShare", (edited) => Object.assign(edited, { suppliedShare: 0 })],
    ["the counts at another threshold", (edited) => edited.calibration.errors.splice(0, 1, 1)],
    ["scores", (edited) => edited.scores.reverse()],
  ])("is refused after an edit to %s, even once in use", (_, edit) => {
    const edited = structuredClone(made);
    expect(decide(row, edited).decision).toBe("accept");
    edit(edited);
    expect(() => parseCertificate(edited)).toThrow("was changed after it was made");
    expect(() => decide(row, edited)).toThrow("was changed after it was made");
  });

  test("opens after another program has written it out again", () => {
    const rewrite = (_, value) => {
      if (typeof value === "number") return Number(value.toPrecision(12));
      return value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    };
    const copy = JSON.parse(JSON.stringify({ ...made, note: "mine", offered: { ...made.offered, by: "me" } }, rewrite));
    expect(copy.suppliedShare).not.toBe(made.suppliedShare);
    expect(decide(row, copy)).toEqual(decide(row, made));
  });
});
