import { add, equal, multiply, type Rational, rational, toNumber, ZERO } from "../../answers/numbers/rational.js";
import { spend } from "./fuel.js";

/** Where the polynomial or one of its derivatives changes sign, in order. Every real root is among these. */
function crossings(coefficients: number[]): number[] {
  const top = coefficients.at(-1) ?? 0;
  if (coefficients.length < 2) return [];
  const at = (x: number): number => coefficients.reduceRight((sum, c) => sum * x + c, 0);
  const turns = crossings(coefficients.slice(1).map((c, k) => c * (k + 1)));
  const bound = 1 + Math.max(...coefficients.map((c) => Math.abs(c / top)));
  const ends = [-bound, ...turns, bound];
  const found = [...turns];
  for (let i = 1; i < ends.length; i++) {
    let [low, high] = [ends[i - 1] as number, ends[i] as number];
    const sign = Math.sign(at(low));
    if (!(sign * at(high) < 0)) continue;
    spend(coefficients.length);
    for (let step = 0; step < 200; step++) {
      const middle = (low + high) / 2;
      if (middle === low || middle === high) break;
      if (Math.sign(at(middle)) === sign) low = middle;
      else high = middle;
    }
    found.push(low);
  }
  return found.sort((a, b) => a - b);
}

/** The fraction with the smallest denominator between two numbers. */
function simplestBetween(low: number, high: number, depth = 0): Rational | undefined {
  if (!(low <= high && Number.isFinite(high - low)) || depth > 40) return undefined;
  if (Math.ceil(low) <= high) return rational(BigInt(low > 0 ? Math.ceil(low) : Math.min(0, Math.floor(high))));
  const whole = Math.floor(low);
  const rest = simplestBetween(1 / (high - whole), 1 / (low - whole), depth + 1);
  return rest && rational(BigInt(whole) * rest.numerator + rest.denominator, rest.numerator);
}

export const distinct = (values: Rational[]): Rational[] =>
  values.filter((value, index) => values.findIndex((other) => equal(value, other)) === index);

/** Found in floating point and confirmed exactly, so a root with very long digits can be missed. Lowest coefficient first. */
export function rationalRoots(coefficients: Rational[]): Rational[] {
  const [c, b] = coefficients as [Rational, Rational];
  if (coefficients.length === 2) return [rational(-c.numerator * b.denominator, c.denominator * b.numerator)];
  const near = crossings(coefficients.map(toNumber)).flatMap((x) =>
    [1e-7, 1e-12].flatMap(
      (error) => simplestBetween(x - error * (1 + Math.abs(x)), x + error * (1 + Math.abs(x))) ?? [],
    ),
  );
  const isRoot = (x: Rational): boolean =>
    coefficients.reduceRight((sum, next) => add(multiply(sum, x), next), ZERO).numerator === 0n;
  return distinct(near).filter(isRoot);
}

/** Simple numbers that between them meet every combination of the polynomials' signs. */
export function signSamples(polynomials: Rational[][]): Rational[] {
  const cuts = polynomials.flatMap((coefficients) => crossings(coefficients.map(toNumber))).sort((a, b) => a - b);
  if (cuts.length === 0) return [];
  const ends = [(cuts[0] as number) - 2, ...cuts, (cuts.at(-1) as number) + 2];
  const between = ends.slice(1).flatMap((high, index) => {
    const margin = (high - (ends[index] as number)) / 100;
    return simplestBetween((ends[index] as number) + margin, high - margin) ?? [];
  });
  return distinct([...between, ...polynomials.flatMap(rationalRoots)]);
}
