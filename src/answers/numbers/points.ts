import { negate, type Rational, rational } from "./rational.js";

/** FNV-1a with a final mix, so that neighbouring letters get unrelated values. */
export function hash(name: string, salt: number): number {
  let state = 0x811c9dc5 ^ Math.imul(salt + 1, 0x9e3779b1);
  for (let index = 0; index < name.length; index++) state = Math.imul(state ^ name.charCodeAt(index), 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

/** Gives every variable a value. */
export type Point = (name: string) => Rational;

const PRIME = 10_007;

function between(low: number, high: number, salt: number): Point {
  return (name) => rational(BigInt(low * PRIME + 1 + (hash(name, salt) % ((high - low) * PRIME - 1))), BigInt(PRIME));
}

/** Pairs that mirror each other, so that every variable is both odd and even, and above and below every other. */
const INTEGER_POINTS: readonly Point[] = [6, 7, 8].flatMap((salt) => [
  (name: string) => rational(BigInt(2 + (hash(name, salt) % 28))),
  (name: string) => rational(BigInt(29 - (hash(name, salt) % 28))),
]);

/** The sign follows one bit of the name, so that letters near each other get opposite signs at some point. */
function signed(size: Point, bit: number, negativeAt = 0): Point {
  return (name) => {
    const code = name.charCodeAt(0) + (name.length > 1 ? name.charCodeAt(name.length - 1) : 0);
    return ((code >> bit) & 1) === negativeAt ? negate(size(name)) : size(name);
  };
}

const [SMALL, MIDDLE, LARGE] = [between(0, 1, 0), between(1, 9, 1), between(3000, 9000, 5)];

/** For lengths and angles. A Greek letter, whose name is spelled out, stays an acute angle. */
export const SIZE_POINTS: readonly Point[] = [SMALL, MIDDLE, LARGE, ...INTEGER_POINTS].map(
  (point, salt) => (name) => (/^[a-z]{3}/.test(name) ? between(0, 1, salt) : point)(name),
);

/**
 * Where expressions are compared: inside (0, 1) for inverse sines, negative for |x| and √x², of mixed signs for |xy|,
 * far out on both sides for a distant kink, and at integers for factorials and (−1)ⁿ.
 */
export const POINTS: readonly Point[] = [
  SMALL,
  MIDDLE,
  between(-9, 0, 2),
  signed(between(0, 1, 3), 0),
  signed(between(0, 1, 4), 0, 1),
  signed(between(1, 9, 10), 1),
  signed(between(10, 30, 11), 2),
  LARGE,
  between(-9000, -3000, 12),
  ...INTEGER_POINTS,
];

/** A quotient of polynomials has no kink, parity or branch to look for: points in general position tell it from any other. */
export const GENERAL_POINTS: readonly Point[] = [SMALL, MIDDLE, LARGE];

/** Much further out, doubles lose the digits that a sine needs. */
const REMOTE = between(10 ** 7, 10 ** 7 + 1000, 13);

/** Small coefficients put a kink further out than any constant shows: |x/100 − 500| turns at 50,000. */
export const KINK_POINTS: readonly Point[] = [...POINTS, REMOTE, (name) => negate(REMOTE(name))];

const RUN = 64;

/** Takes every variable through 1 to 64, each in its own order, to meet every residue of a small modulus. */
export const RUN_POINTS: readonly Point[] = Array.from({ length: RUN }, (_, step) => (name: string) => {
  const seed = hash(name, 9) % 4096;
  return rational(BigInt(1 + ((step * (2 * seed + 1) + (seed >> 5)) % RUN)));
});
