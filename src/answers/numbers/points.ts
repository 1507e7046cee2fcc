import { type Rational, rational } from "./rational.js";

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

/**
 * Where expressions are compared: inside (0, 1) for inverse sines, negative for |x| and √x², far out for a distant
 * kink, and at integers for factorials and (−1)ⁿ.
 */
export const POINTS: readonly Point[] = [
  between(0, 1, 0),
  between(1, 9, 1),
  between(-9, 0, 2),
  between(-1, 1, 3),
  between(-9, 9, 4),
  between(3000, 9000, 5),
  ...INTEGER_POINTS,
];

const RUN = 64;

/** Takes every variable through 1 to 64, each in its own order, to meet every residue of a small modulus. */
export const RUN_POINTS: readonly Point[] = Array.from({ length: RUN }, (_, step) => (name: string) => {
  const seed = hash(name, 9) % 4096;
  return rational(BigInt(1 + ((step * (2 * seed + 1) + (seed >> 5)) % RUN)));
});
