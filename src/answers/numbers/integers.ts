import { attempt, LIMITS, refuse } from "../limits.js";
import { gcd, magnitude, product, type Rational, rational, ZERO } from "./rational.js";

type IntegerFunction = "factorial" | "doubleFactorial" | "binomial" | "gcd" | "lcm";

const asInteger = (value: Rational): bigint => (value.denominator === 1n ? value.numerator : refuse());
const asCount = (n: bigint): number => (n >= 0n && n <= LIMITS.factorial ? Number(n) : refuse());

export function integerFunction(name: IntegerFunction, args: Rational[]): Rational {
  const [first = refuse(), second] = args;
  switch (name) {
    case "factorial":
      return rational(product(1n, asCount(asInteger(first)), 1n));
    case "doubleFactorial":
      return rational(product(first.numerator, Math.ceil(asCount(asInteger(first)) / 2), -2n));
    case "binomial":
      return binomial(first, asInteger(second ?? refuse()));
    case "gcd":
      return rational(args.map(asInteger).reduce(gcd));
    case "lcm":
      return rational(args.map(asInteger).reduce((a, b) => magnitude(rational(a * b, gcd(a, b)).numerator)));
  }
}

/** The upper argument may be any rational, which makes `\binom{n}{2}` the polynomial n(n − 1)/2. */
function binomial({ numerator, denominator }: Rational, lower: bigint): Rational {
  const natural = denominator === 1n && numerator >= 0n;
  if (lower < 0n || (natural && lower > numerator)) return ZERO;
  const count = asCount(natural && lower > numerator - lower ? numerator - lower : lower);
  // Reducing the result is slow unless it is a whole number.
  const mostBits = denominator === 1n ? LIMITS.exactBits : LIMITS.exactBits / 8;
  if (count * (magnitude(numerator) + denominator).toString(2).length > mostBits) refuse();
  return rational(product(numerator, count, -denominator), product(denominator, count, denominator));
}

/** `null` when a digit is too large for the base. */
export function numeralValue({ digits, base }: { digits: string; base: number }): Rational | null {
  const [whole = "", fraction = ""] = digits.split(".");
  let value = 0n;
  for (const character of whole + fraction) {
    const digit = Number.parseInt(character, 36);
    if (!(digit < base)) return null;
    value = value * BigInt(base) + BigInt(digit);
  }
  return attempt(() => rational(value, BigInt(base) ** BigInt(fraction.length)));
}
