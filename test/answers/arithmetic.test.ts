import fc from "fast-check";
import { type BigNumber, createBigNumberClass } from "mathjs";
import { describe, expect, it } from "vitest";
import { preciseArithmetic } from "../../src/answers/numbers/arithmetic.js";
import { fromDecimal } from "../../src/answers/numbers/rational.js";

const Big = createBigNumberClass({ config: { precision: 90 } });
const precise = preciseArithmetic();
const digits = (value: BigNumber): string => value.toExponential(60);

const decimals = (low: number, high: number): fc.Arbitrary<string> =>
  fc
    .tuple(fc.bigInt(0n, 10n ** 40n), fc.integer({ min: 1, max: 9 }), fc.integer({ min: low, max: high }))
    .map(([fraction, lead, exponent]) => `${lead}.${fraction}7e${exponent}`);
const signed = (size: fc.Arbitrary<string>): fc.Arbitrary<string> =>
  fc.oneof(
    size,
    size.map((text) => `-${text}`),
  );

describe("precise arithmetic", () => {
  it.each([
    ["sqrt", "sqrt", decimals(-900, 900)],
    ["ln", "ln", decimals(-900, 900)],
    ["exp", "exp", signed(decimals(-14, 14))],
    ["sin", "sin", signed(decimals(-14, 14))],
    ["cos", "cos", signed(decimals(-14, 14))],
    ["arctan", "atan", signed(decimals(-14, 14))],
  ] as const)("agrees with mathjs on %s", (name, theirs, inputs) => {
    const agrees = (text: string): void => {
      expect(digits(precise[name](precise.from(fromDecimal(text))).re)).toBe(digits(new Big(text)[theirs]()));
    };
    fc.assert(fc.property(inputs, agrees), { seed: 1, numRuns: 60 });
  });

  it("knows π and e", () => {
    expect(digits(precise.constant("pi").re)).toBe(digits(new Big(-1).acos()));
    expect(digits(precise.constant("e").re)).toBe(digits(new Big(1).exp()));
  });
});
