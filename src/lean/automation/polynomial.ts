import {
  add,
  divide,
  gcd,
  multiply,
  negate,
  ONE,
  type Rational,
  rational,
  ZERO,
} from "../../answers/numbers/rational.js";
import { spend } from "./fuel.js";

/** Character `i` has the exponent of unknown `i` as its code. Trailing zeros are left out, so `""` is 1. */
export type Monomial = string;

/** No coefficient is zero. */
export type Polynomial = Map<Monomial, Rational>;

export const exponent = (monomial: Monomial, unknown: number): number => monomial.charCodeAt(unknown) || 0;

export function combine(a: Monomial, b: Monomial, merge: (a: number, b: number) => number): Monomial {
  const exponents = [];
  for (let i = 0; i < a.length || i < b.length; i++) exponents.push(merge(exponent(a, i), exponent(b, i)));
  while (exponents.at(-1) === 0) exponents.pop();
  return String.fromCharCode(...exponents);
}

export const over = (a: Monomial, b: Monomial): Monomial => combine(a, b, (x, y) => x - y);
export const monomialOf = (unknown: number, times = 1): Monomial =>
  times === 0 ? "" : "\0".repeat(unknown) + String.fromCharCode(times);

export function divides(a: Monomial, b: Monomial): boolean {
  for (let i = 0; i < a.length; i++) if (a.charCodeAt(i) > exponent(b, i)) return false;
  return true;
}

export function monomialDegree(monomial: Monomial): number {
  let sum = 0;
  for (let i = 0; i < monomial.length; i++) sum += monomial.charCodeAt(i);
  return sum;
}

export const term = (monomial: Monomial, factor = ONE): Polynomial =>
  new Map(factor.numerator === 0n ? [] : [[monomial, factor]]);
export const constant = (value: Rational): Polynomial => term("", value);
export const unknown = (index: number): Polynomial => term(monomialOf(index));
export const degree = (p: Polynomial): number => Math.max(0, ...[...p.keys()].map(monomialDegree));

export const constantValue = (p: Polynomial): Rational | undefined =>
  p.size === 0 ? ZERO : p.size === 1 ? p.get("") : undefined;

/** The greatest term, by degree and then by the order of the unknowns. `p` must not be zero. */
export function leading(p: Polynomial): [Monomial, Rational] {
  let [best, most] = ["", -1];
  for (const monomial of p.keys()) {
    const size = monomialDegree(monomial);
    if (size > most || (size === most && monomial > best)) [best, most] = [monomial, size];
  }
  return [best, p.get(best) as Rational];
}

/** Adds `factor * shift * p` to `target`, in place. */
export function addInto(target: Polynomial, p: Polynomial, factor = ONE, shift: Monomial = ""): Polynomial {
  if (factor.numerator === 0n) return target;
  // Long numbers cost more, and Gröbner bases breed them.
  spend(p.size * (1 + ((factor.numerator * factor.denominator).toString(16).length >> 4) ** 2));
  for (const [monomial, coefficient] of p) {
    const key = shift === "" ? monomial : combine(monomial, shift, (a, b) => a + b);
    const [old, extra] = [target.get(key), multiply(coefficient, factor)];
    const sum = old ? add(old, extra) : extra;
    if (sum.numerator === 0n) target.delete(key);
    else target.set(key, sum);
  }
  return target;
}

export const plus = (a: Polynomial, b: Polynomial): Polynomial => addInto(new Map(a), b);
export const minus = (a: Polynomial, b: Polynomial): Polynomial => addInto(new Map(a), b, negate(ONE));
export const scale = (p: Polynomial, factor: Rational): Polynomial => addInto(new Map(), p, factor);

export function times(a: Polynomial, b: Polynomial): Polynomial {
  const product: Polynomial = new Map();
  for (const [monomial, coefficient] of a) addInto(product, b, coefficient, monomial);
  return product;
}

export function raise(p: Polynomial, count: number): Polynomial {
  let result = constant(ONE);
  for (let i = 0; i < count; i++) result = times(result, p);
  return result;
}

export function unknownsOf(...polynomials: Polynomial[]): number[] {
  const found = new Set<number>();
  for (const p of polynomials) {
    for (const monomial of p.keys()) for (let i = 0; i < monomial.length; i++) if (exponent(monomial, i)) found.add(i);
  }
  return [...found].sort((a, b) => a - b);
}

/** `p` as a polynomial in one unknown: entry `k` multiplies its `k`th power. */
export function coefficients(p: Polynomial, index: number): Polynomial[] {
  spend(p.size);
  const result: Polynomial[] = [];
  for (const [monomial, coefficient] of p) {
    const k = exponent(monomial, index);
    while (result.length <= k) result.push(new Map());
    result[k]?.set(k === 0 ? monomial : over(monomial, monomialOf(index, k)), coefficient);
  }
  return result;
}

export const plugIn = (p: Polynomial, index: number, value: Polynomial): Polynomial =>
  coefficients(p, index).reduceRight((sum, next) => addInto(times(sum, value), next), new Map());

export const valueAt = (p: Polynomial, point: Map<number, Rational>): Rational =>
  constantValue(unknownsOf(p).reduce((q, i) => plugIn(q, i, constant(point.get(i) ?? ZERO)), p)) as Rational;

export const derivative = (p: Polynomial, index: number): Polynomial =>
  coefficients(p, index).reduce(
    (sum, part, k) => (k === 0 ? sum : addInto(sum, part, rational(BigInt(k)), monomialOf(index, k - 1))),
    new Map(),
  );

/** The positive multiple of `p` whose coefficients are coprime integers. */
export function primitive(p: Polynomial): Polynomial {
  let [top, bottom] = [0n, 1n];
  for (const { numerator, denominator } of p.values()) {
    top = gcd(top, numerator);
    bottom *= denominator / gcd(bottom, denominator);
  }
  return top === 0n ? p : scale(p, rational(bottom, top));
}

export const monic = (p: Polynomial): Polynomial => scale(p, divide(ONE, leading(p)[1]));

export const keyOf = (p: Polynomial): string =>
  JSON.stringify([...p].map(([monomial, c]) => `${monomial}:${c.numerator}/${c.denominator}`).sort());
