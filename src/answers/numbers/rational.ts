import { LIMITS, refuse, spend } from "../limits.js";

/** In lowest terms, with a positive denominator. */
export interface Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

const CEILING = 1n << BigInt(LIMITS.exactBits);
const FLOOR = -CEILING;
/** Arithmetic on numbers past this is charged more. */
export const LONG: bigint = 1n << 2048n;
const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
/** Enough for any two numbers of 700 digits; beyond that Euclid's algorithm is the slow part of exact arithmetic. */
const EUCLID_STEPS = 3400;

export const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);

export function gcd(first: bigint, second: bigint): bigint {
  let a = magnitude(first);
  let b = magnitude(second);
  for (let step = 0; a > SAFE || b > SAFE; step++) {
    if (b === 0n) return a;
    if (step > EUCLID_STEPS) refuse();
    spend(b > LONG ? 10 : 0.25);
    [a, b] = [b, a % b];
  }
  let x = Number(a);
  let y = Number(b);
  while (y !== 0) {
    const rest = x % y;
    x = y;
    y = rest;
  }
  return BigInt(x);
}

export function rational(numerator: bigint, denominator = 1n): Rational {
  if (numerator > CEILING || numerator < FLOOR) refuse();
  if (denominator === 1n) return { numerator, denominator };
  if (denominator === 0n || denominator > CEILING || denominator < FLOOR) refuse();
  const divisor = denominator < 0n ? -gcd(numerator, denominator) : gcd(numerator, denominator);
  return { numerator: numerator / divisor, denominator: denominator / divisor };
}

export const ZERO: Rational = rational(0n);
export const ONE: Rational = rational(1n);

export const negate = (a: Rational): Rational => ({ numerator: -a.numerator, denominator: a.denominator });

export function add(a: Rational, b: Rational): Rational {
  const numerator = a.numerator * b.denominator + b.numerator * a.denominator;
  const denominator = a.denominator * b.denominator;
  // A whole number added to a fraction leaves it in lowest terms.
  const isReduced = (a.denominator === 1n || b.denominator === 1n) && denominator <= SAFE;
  return isReduced ? { ...rational(numerator), denominator } : rational(numerator, denominator);
}

export const multiply = (a: Rational, b: Rational): Rational =>
  rational(a.numerator * b.numerator, a.denominator * b.denominator);
export const divide = (a: Rational, b: Rational): Rational =>
  rational(a.numerator * b.denominator, a.denominator * b.numerator);
export const equal = (a: Rational, b: Rational): boolean =>
  a.numerator === b.numerator && a.denominator === b.denominator;
export const compare = (a: Rational, b: Rational): number =>
  Math.sign(Number(a.numerator * b.denominator - b.numerator * a.denominator));
export const format = (a: Rational): string =>
  a.denominator === 1n ? `${a.numerator}` : `${a.numerator}/${a.denominator}`;

export function floor({ numerator, denominator }: Rational): bigint {
  const quotient = numerator / denominator;
  return numerator < 0n && denominator !== 1n ? quotient - 1n : quotient;
}

function log2(n: bigint): number {
  const size = Number(magnitude(n));
  return Number.isFinite(size) ? Math.log2(size) : n.toString(16).length * 4;
}

export function toNumber({ numerator, denominator }: Rational): number {
  if (denominator < SAFE) {
    const quick = Number(numerator) / Number(denominator);
    if (Number.isFinite(quick)) return quick;
  }
  if (numerator === 0n) return 0;
  const shift = Math.round(log2(denominator) - log2(numerator)) + 80;
  return Number((numerator << BigInt(shift)) / denominator) * 2 ** -80 * 2 ** (80 - shift);
}

/** Reads `12`, `-0.25` or `1.5e-7` exactly. */
export function fromDecimal(text: string): Rational {
  if (!text.includes(".") && !text.includes("e")) return rational(BigInt(text));
  const [mantissa = "", exponent = "0"] = text.split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  const shift = Number(exponent) - fraction.length;
  const digits = BigInt(whole + fraction);
  if (Math.abs(shift) > LIMITS.exactBits / 4) refuse();
  return shift >= 0 ? rational(digits * 10n ** BigInt(shift)) : rational(digits, 10n ** BigInt(-shift));
}

/** `null` when the result is irrational, complex or too long to write out. */
export function power(base: Rational, exponent: Rational): Rational | null {
  if (exponent.denominator !== 1n) {
    const numerator = integerRoot(base.numerator, exponent.denominator);
    const denominator = numerator === null ? null : integerRoot(base.denominator, exponent.denominator);
    if (numerator === null || denominator === null) return null;
    return power({ numerator, denominator }, rational(exponent.numerator));
  }
  let times = magnitude(exponent.numerator);
  if (base.denominator === 1n && magnitude(base.numerator) <= 1n && times > 2n) times = 2n + (times % 2n);
  if (Math.max(log2(base.numerator), log2(base.denominator)) * Number(times) > LIMITS.exactBits) return null;
  const [top, bottom] = [base.numerator ** times, base.denominator ** times];
  if (exponent.numerator >= 0n) return { numerator: top, denominator: bottom };
  if (top === 0n) refuse();
  return { numerator: top < 0n ? -bottom : bottom, denominator: magnitude(top) };
}

/** Roots that a double cannot pin down are left to high-precision arithmetic. */
function integerRoot(n: bigint, degree: bigint): bigint | null {
  if (degree > 1000n || (n < 0n && degree % 2n === 0n)) return null;
  const estimate = Math.round(Number(magnitude(n)) ** (1 / Number(degree)));
  if (!Number.isSafeInteger(estimate)) return null;
  const root = n < 0n ? -BigInt(estimate) : BigInt(estimate);
  return root ** degree === n ? root : null;
}

/** from × (from + step) × … over `count` factors, halved recursively so that long products stay fast. */
export function product(from: bigint, count: number, step: bigint): bigint {
  if (count <= 1) return count === 1 ? from : 1n;
  const half = count >> 1;
  return product(from, half, step) * product(from + BigInt(half) * step, count - half, step);
}
