/**
 * Roots and series on integers that count in units of 10⁻¹⁰⁰. BigInt arithmetic is native, so these are quick from the
 * first call, where a decimal library's loops must first be compiled. All but the last few places are right.
 */

export const PLACES = 100;
export const UNIT: bigint = 10n ** BigInt(PLACES);

const times = (a: bigint, b: bigint): bigint => (a * b) / UNIT;
const over = (a: bigint, b: bigint): bigint => (a * UNIT) / b;

/** Newton's method, from just above the root that a double gives. `x` is positive and below 10¹⁰⁰. */
export function sqrt(x: bigint): bigint {
  const square = x * UNIT;
  let root = BigInt(Math.ceil(Math.sqrt(Number(square)) * (1 + 1e-15)));
  for (;;) {
    const next = (root + square / root) >> 1n;
    if (next >= root) return root;
    root = next;
  }
}

/** x + r·x/3 + r²·x/5 + …: arctan x for r = −x², and artanh x for r = x². */
function oddSeries(x: bigint, ratio: bigint): bigint {
  let sum = 0n;
  for (let power = x, odd = 1n; power !== 0n; power = times(power, ratio), odd += 2n) sum += power / odd;
  return sum;
}

export function arctan(x: bigint): bigint {
  // Halving the angle makes the series short; near 1 it would never end.
  let small = x;
  for (let halving = 0; halving < 5; halving++) small = over(small, sqrt(times(small, small) + UNIT) + UNIT);
  return 32n * oddSeries(small, -times(small, small));
}

/** For `x` from 1 to 10. */
function lnOfDigits(x: bigint): bigint {
  const root = sqrt(sqrt(sqrt(sqrt(x))));
  const small = over(root - UNIT, root + UNIT);
  return 32n * oddSeries(small, times(small, small));
}

let knownPi: bigint | undefined;
let knownLn10: bigint | undefined;

export function pi(): bigint {
  knownPi ??= 4n * arctan(UNIT);
  return knownPi;
}

function ln10(): bigint {
  knownLn10 ??= lnOfDigits(10n * UNIT);
  return knownLn10;
}

/** The logarithm of `digits` × 10^`exponent`, for `digits` from 1 to 10. */
export const ln = (digits: bigint, exponent: number): bigint => lnOfDigits(digits) + BigInt(exponent) * ln10();

/** eˣ as `digits` × 10^`exponent`. */
export function exp(x: bigint): { digits: bigint; exponent: number } {
  const [exponent, rest] = [x / ln10(), x % ln10()];
  let digits = 0n;
  for (let term = UNIT, n = 1n; term !== 0n; term = times(term, rest) / n++) digits += term;
  return { digits, exponent: Number(exponent) };
}

export function cos(x: bigint): bigint {
  const angle = x % (2n * pi());
  const ratio = -times(angle, angle);
  let sum = 0n;
  for (let term = UNIT, n = 2n; term !== 0n; term = times(term, ratio) / (n * (n - 1n)), n += 2n) sum += term;
  return sum;
}

export const sin = (x: bigint): bigint => cos(x - pi() / 2n);
