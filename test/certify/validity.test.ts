import { describe, expect, test } from "vitest";
import { EPSILON, falseShare, WORLDS } from "../../bench/certify/validity.js";
import { clopperPearsonUpper, REGIMES, RULES, reaches, select, thresholdsFor } from "../../src/certify/index.js";

const DRAWS = 120;
// A large delta makes a breach show in few draws.
const DELTA = 0.2;
const LIMIT = DELTA + 2.5 * Math.sqrt((DELTA * (1 - DELTA)) / DRAWS);

const methods = [
  ...RULES.flatMap((rule) => REGIMES.map((regime) => ({ rule, regime }))),
  { rule: "combined", regime: "sequential", withDev: true },
];

describe.each(WORLDS)("$name", (world) => {
  test("false certificates stay within delta, for every rule and regime", () => {
    for (const method of methods) {
      const share = falseShare(world, { ...method, delta: DELTA, draws: DRAWS });
      expect(share, JSON.stringify(method)).toBeLessThanOrEqual(LIMIT);
    }
  });
});

test("the suite catches a search that spends all of delta on every threshold", () => {
  const policy = (certificate) => {
    const { accepted, errors } = certificate.calibration;
    const thresholds = thresholdsFor(certificate).findLast(
      (_, index) => clopperPearsonUpper(errors[index], accepted[index], DELTA) <= EPSILON,
    );
    return thresholds ? (row) => reaches(select(row, "votes"), thresholds) : null;
  };
  expect(falseShare(WORLDS[1], { rule: "votes", delta: DELTA, draws: DRAWS, policy })).toBeGreaterThan(LIMIT);
});
