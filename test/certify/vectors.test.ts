import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { certify, clopperPearsonUpper, decide, parseCertificate } from "../../src/certify/index.js";
import { diagnose } from "../../src/evidence/index.js";
import { fromJsonl } from "../support/cli.js";

const read = (name) => fromJsonl(readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), "utf8"));

test("every bound matches SciPy's to 1e-9", () => {
  const rows = read("clopper-pearson");
  expect(rows).toHaveLength(384);
  for (const { errors, accepted, alpha, upper } of rows) {
    expect(clopperPearsonUpper(errors, accepted, alpha)).toBeCloseTo(upper, 9);
  }
});

test.each([
  [500, 1000, 1e-300, 0.932144069008034],
  [1, 1000, 1e-300, 0.50226792334297],
  [1000, 1_000_000, 1e-50, 0.0015496974892148406],
])("a bound on %d of %d matches SciPy's at a level as small as %d", (errors, accepted, alpha, upper) => {
  expect(clopperPearsonUpper(errors, accepted, alpha)).toBeCloseTo(upper, 9);
});

describe.each(read("paper-parity"))("the paper's program on $name", ({ dev, cal, certificates, diagnostics }) => {
  test("gives the same diagnostics", () => {
    expect(cal.slice(0, 40).map((row) => ({ id: row.id, ...diagnose(row) }))).toEqual(diagnostics);
  });

  test.each(certificates)("gives the same certificate by $regime at $epsilon", ({ riskBound, ...expected }) => {
    const { epsilon, delta, regime } = expected;
    const certificate = certify(cal, { epsilon, delta, regime, rule: "formal", dev });
    expect(certificate).toMatchObject(expected);
    expect(certificate.riskBound).toBeCloseTo(riskBound ?? 1, 9);
    expect(parseCertificate(JSON.parse(JSON.stringify(certificate)))).toEqual(certificate);
    expect(cal.filter((row) => decide(row, certificate).decision === "accept")).toHaveLength(expected.accepted ?? 0);
  });
});
