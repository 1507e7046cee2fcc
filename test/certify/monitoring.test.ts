import { describe, expect, test } from "vitest";
import { seeded } from "../../bench/certify/random.js";
import { audit, certify, decide, planLabels, watchDrift } from "../../src/certify/index.js";
import { many, WRONG } from "./rows.js";

const batch = (right, wrong) => [...many(right, [[8]]), ...many(wrong, [[8]], WRONG)];

describe("planning", () => {
  test("with no errors it gives the closed forms", () => {
    // 1 - 0.05^(1/20) = 0.139, and 0.95^59 < 0.05.
    expect(planLabels(certify(batch(20, 0), { epsilon: 0.05 }))).toEqual({
      smallest: { epsilon: 0.14, acceptedShare: 1 },
      needed: { labels: 59, acceptedShare: 1 },
    });
  });

  test("its estimates certify when they come true", () => {
    const { smallest, needed } = planLabels(certify(batch(47, 3), { epsilon: 0.1 }));
    expect(certify(batch(47, 3), { epsilon: smallest.epsilon }).certified).toBe(true);
    const times = Math.ceil(needed.labels / 50);
    expect(certify(batch(47 * times, 3 * times), { epsilon: 0.1 }).certified).toBe(true);
    expect(certify(batch(47 * (times - 2), 3 * (times - 2)), { epsilon: 0.1 }).certified).toBe(false);
  });

  test("no number of labels helps a rate above epsilon", () => {
    expect(planLabels(certify(batch(40, 10))).needed).toBeNull();
    expect(planLabels(certify(batch(0, 10))).smallest).toBeNull();
  });
});

describe("drift", () => {
  const random = seeded(3);
  const draw = (count, agreement) =>
    Array.from({ length: count }, () => {
      const votes = Array.from({ length: 8 }, () => random() < agreement).filter(Boolean).length;
      return many(1, [[votes], [8 - votes]])[0];
    });
  const report = (certificate, rows) => {
    const monitor = watchDrift(certificate);
    for (const row of rows) monitor.add(decide(row, certificate));
    return monitor.report();
  };

  test("is seldom reported of like batches", () => {
    const reports = Array.from({ length: 200 }, () => report(certify(draw(100, 0.85)), draw(100, 0.85)));
    expect(reports.filter(({ drifted }) => drifted).length).toBeLessThanOrEqual(4);
  });

  test("is reported in either direction, and never of an empty batch", () => {
    const certificate = certify(draw(200, 0.85));
    expect(report(certificate, draw(100, 0.7)).warning).toContain("score lower");
    expect(report(certificate, draw(100, 0.97)).warning).toContain("score higher");
    expect(report(certificate, [])).toMatchObject({ drifted: false, warning: null, pValue: 1 });
  });
});

describe("audit", () => {
  const certificate = certify(batch(100, 0), { epsilon: 0.1 });

  test.each([
    [98, 2, "holds"],
    [90, 10, "inconclusive"],
    [85, 15, "inconclusive"],
    [84, 16, "violated"],
    [5, 0, "inconclusive"],
  ])("%d right and %d wrong: %s", (right, wrong, status) => {
    const result = audit(batch(right, wrong), certificate);
    expect(result).toMatchObject({ status, accepted: right + wrong, errors: wrong });
    expect(result.pValue <= 0.05).toBe(status === "violated");
  });

  test("abstentions are not counted", () => {
    expect(audit(many(50, [[4]], WRONG), certificate)).toMatchObject({
      status: "inconclusive",
      rows: 50,
      uncovered: 50,
      accepted: 0,
    });
  });

  test("refuses what it cannot test", () => {
    expect(() => audit(many(1, [[8]], { reference: undefined }), certificate)).toThrow("has no label");
    expect(() => audit(many(1, [[8]], { pipeline: "other" }), certificate)).toThrow("different pipeline");
    expect(() => audit([], certificate)).toThrow("no rows");
    expect(() => audit(batch(5, 0), certify(batch(2, 0)))).toThrow("certifies nothing");
  });
});
