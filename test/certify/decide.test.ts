import { expect, test } from "vitest";
import { certify, decide, parseCertificate, verdictSchema } from "../../src/certify/index.js";
import { many, observe } from "./rows.js";

/** Certifies every threshold of the rule, so that a verdict shows what the rule picks. */
const lenient = (options = {}, fields = {}) => certify(many(100, [[8, "proved"]], fields), options);

test.each([
  ["combined", [[5], [3]], { answer: "1", basis: "agreement", score: 0.25 }],
  ["combined", [[5], [3, "proved"]], { answer: "2", basis: "proof" }],
  ["combined", [[5, "refuted"], [2], [1]], { answer: "2", basis: "agreement", score: 0.125 }],
  [
    "combined",
    [
      [5, "proved"],
      [3, "proved"],
    ],
    { answer: "1", basis: "agreement", score: 0.25 },
  ],
  [
    "combined",
    [
      [5, "refuted"],
      [3, "refuted"],
    ],
    { answer: null, fallback: "1", reason: "every answer is refuted" },
  ],
  [
    "votes",
    [
      [5, "refuted"],
      [3, "proved"],
    ],
    { answer: "1", basis: "agreement", score: 0.25 },
  ],
  ["votes", [[4], [4]], { answer: "1", score: 0 }],
  ["formal", [[5], [3, "proved"]], { answer: "2", basis: "proof", fallback: null }],
  ["formal", [[5], [3]], { answer: null, basis: null, fallback: "1", reason: "no answer is proved" }],
  [
    "formal",
    [
      [5, "proved"],
      [3, "proved"],
    ],
    { decision: "abstain", reason: expect.stringContaining("conflict") },
  ],
])("rule %s on %j", (rule, pairs, expected) => {
  expect(verdictSchema.parse(decide(observe(pairs), lenient({ rule })))).toMatchObject(expected);
});

test("a problem with no usable candidate is an abstention", () => {
  expect(decide(observe([], { samples: 8 }), lenient())).toMatchObject({
    decision: "abstain",
    fallback: null,
    score: null,
  });
});

test("nothing is accepted under a failed certificate", () => {
  const verdict = decide(observe([[8, "proved"]]), certify(many(3, [[8, "proved"]])));
  expect(verdict).toMatchObject({ decision: "abstain", answer: null, fallback: "1" });
});

test("labels have no say", () => {
  const row = observe([[6], [2]], { reference: undefined });
  const labelled = { ...row, reference: "2", classes: row.classes.map((each) => ({ ...each, correct: false })) };
  expect(decide(labelled, lenient())).toEqual(decide(row, lenient()));
});

test.each([
  [{ pipeline: { sampler: "a" } }, { pipeline: { sampler: "b" } }, 'its `sampler` is "b", not "a"'],
  [{ pipeline: { sampler: "a" } }, {}, "records no pipeline"],
  [{}, { pipeline: { sampler: "a" } }, "records a pipeline"],
  [{}, { samples: 9 }, "has 9 candidate samples, and the certificate covers 8"],
  [{ samples: 8, offered: 40 }, { samples: 8 }, "covers 40"],
  [{}, { supplied: true }, "came with Lean statements"],
  [{ supplied: true }, {}, "came with no Lean statement"],
])("calibrated on %j, it abstains on %j", (calibrated, found, reason) => {
  const certificate = lenient({}, calibrated);
  expect(decide(observe([[8]], calibrated), certificate).decision).toBe("accept");
  expect(decide(observe([[8]], found), certificate)).toMatchObject({
    answer: null,
    reason: expect.stringContaining(reason),
  });
});

test("a mixed calibration set covers its range and both kinds of row", () => {
  const certificate = certify([...many(50, [[4]], { supplied: true }), ...many(50, [[8]])]);
  expect(certificate).toMatchObject({ offered: { min: 4, max: 8, mixed: true }, suppliedShare: 0.5 });
  const decisions = [3, 4, 6, 8, 9].map((weight) => decide(observe([[weight]]), certificate).decision);
  expect(decisions).toEqual(["abstain", "accept", "accept", "accept", "abstain"]);
});

test("a calibration problem with no candidates does not widen the range", () => {
  const certificate = certify([...many(50, [[8]]), observe([])]);
  expect(certificate.offered).toEqual({ min: 8, max: 8, mixed: false });
  expect(decide(observe([[1]]), certificate).decision).toBe("abstain");
  expect(parseCertificate(certify([observe([])])).offered).toEqual({ min: 0, max: 0, mixed: false });
});

test("a stopped row is matched on the number offered", () => {
  const certificate = lenient({}, { samples: 8, offered: 40 });
  expect(decide(observe([[12]], { samples: 12, offered: 40 }), certificate).decision).toBe("accept");
});
