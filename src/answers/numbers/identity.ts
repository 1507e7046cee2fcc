import type { BigNumber } from "mathjs";
import { shapeOf, type Tree } from "../syntax/tree.js";
import { type BigComplex, COMPARED_DIGITS, preciseArithmetic, QuickArithmetic } from "./arithmetic.js";
import { evaluate, exactValue, isExact } from "./evaluate.js";
import { CONSTANT, isRationalFunction, type Place, placesOf, pointsFor, type Traits, traitsOf } from "./places.js";
import { GENERAL_POINTS, KINK_POINTS, POINTS, type Point } from "./points.js";
import { equal, format, fromDecimal, magnitude, type Rational, toNumber } from "./rational.js";

/** When are two numbers or expressions the same? Grouping asks with `scalarKey`, grading with `sameScalar`. */

interface Sample {
  re: number;
  im: number;
  exact?: Rational;
}

const precisely = (tree: Tree, { variable, complex }: Place): Rational | BigComplex | null =>
  evaluate(tree, { variable, complex, arithmetic: preciseArithmetic() });

function sample(tree: Tree, place: Place): Sample | null {
  const arithmetic = new QuickArithmetic();
  const quick = evaluate(tree, { variable: place.variable, complex: place.complex, arithmetic });
  if (!arithmetic.unsure) return quick && isExact(quick) ? { re: toNumber(quick), im: 0, exact: quick } : quick;
  const value = precisely(tree, place);
  if (value === null) return null;
  return isExact(value) ? { re: toNumber(value), im: 0 } : { re: value.re.toNumber(), im: value.im.toNumber() };
}

/** A real constant in double precision, with ±Infinity for ±∞; `null` for anything else. */
export function approximate(tree: Tree): number | null {
  if (tree.kind === "constant" && tree.name === "infinity") return Number.POSITIVE_INFINITY;
  if (tree.kind === "negate") {
    const operand = approximate(tree.operand);
    return operand === null ? null : -operand;
  }
  const value = sample(tree, CONSTANT);
  return value && value.im === 0 && Number.isFinite(value.re) ? value.re : null;
}

/** The short fraction that an inexact result stands for (√2 × √8 is 4), found by continued fractions, else its digits. */
function digitsOf(value: BigNumber): string {
  if (value.isZero()) return "0";
  if (Math.abs(value.e) < 25) {
    const target = fromDecimal(value.abs().toExponential(COMPARED_DIGITS + 10));
    const tolerance = 10n ** BigInt(COMPARED_DIGITS + 2);
    let { numerator: a, denominator: b } = target;
    let [top, lastTop, bottom, lastBottom] = [1n, 0n, 0n, 1n];
    while (b !== 0n) {
      const quotient = a / b;
      [a, b] = [b, a - quotient * b];
      [top, lastTop, bottom, lastBottom] = [quotient * top + lastTop, top, quotient * bottom + lastBottom, bottom];
      if (top * bottom > 10n ** 28n) break;
      if (magnitude(top * target.denominator - bottom * target.numerator) * tolerance < bottom * target.numerator) {
        return format({ numerator: value.isNeg() ? -top : top, denominator: bottom });
      }
    }
  }
  return value.toExponential(COMPARED_DIGITS - 1);
}

const written = ({ re, im }: BigComplex, write: (part: BigNumber) => string): string =>
  im.isZero() ? write(re) : `${write(re)}+${write(im)}i`;

const preciseKey = (value: Rational | BigComplex): string =>
  isExact(value) ? format(value) : written(value, digitsOf);

const roundedKey = (value: Rational | BigComplex): string =>
  written(isExact(value) ? preciseArithmetic().from(value) : value, (part) =>
    part.isZero() ? "0" : part.toExponential(COMPARED_DIGITS - 1),
  );

/** A real constant as a rational: exactly, or to the working precision. */
export function nearestRational(tree: Tree): Rational | null {
  const value = precisely(tree, CONSTANT);
  if (value === null || isExact(value)) return value;
  return value.im.isZero() && Math.abs(value.re.e) < 400 ? fromDecimal(value.re.toExponential()) : null;
}

/** Scaled by an irrational, so that short decimals do not sit on a rounding boundary. */
const roughKey = ({ re, im }: Sample): string => {
  const size = Math.hypot(re, im);
  const write = (part: number): string => (Math.abs(part) <= size * 1e-9 ? "0" : (part * Math.LN2).toExponential(5));
  return `${write(re)},${write(im)}`;
};

/** Equal keys mean equal values. What cannot be evaluated equals only what is written the same way. */
export function scalarKey(tree: Tree): string {
  const traits = traitsOf(tree);
  if (traits.constant) {
    const exact = exactValue(tree);
    const value = exact ?? precisely(tree, CONSTANT);
    return value ? preciseKey(value) : shapeOf(tree);
  }
  const places = placesOf(traits, pointsFor(POINTS, [traits]));
  const samples = places.map((place) => sample(tree, place));
  const rough = samples.map((found) => (found ? roughKey(found) : "?"));
  const anchor = places.find((_, index) => samples[index] && (index === 0 || rough[index] !== "0,0"));
  const value = anchor && precisely(tree, anchor);
  return value ? `${preciseKey(value)}@${rough.join(";")}` : shapeOf(tree);
}

function apart(a: Sample, b: Sample): boolean {
  if (a.exact && b.exact) return !equal(a.exact, b.exact);
  return Math.hypot(a.re - b.re, a.im - b.im) > 1e-6 * Math.max(Math.hypot(a.re, a.im), Math.hypot(b.re, b.im));
}

/** Roots of one polynomial, over one denominator, agree without a root being taken. */
function haveSameRadicand(first: Tree, second: Tree): boolean {
  if (first.kind === "binary" && second.kind === "binary" && first.operator === "/" && second.operator === "/")
    return haveSameRadicand(first.left, second.left) && shapeOf(first.right) === shapeOf(second.right);
  if (first.kind !== "call" || second.kind !== "call" || first.name !== "sqrt" || second.name !== "sqrt") return false;
  const [a, b] = [first.args[0], second.args[0]];
  return (
    a !== undefined && b !== undefined && isRationalFunction(a) && isRationalFunction(b) && sameScalar(a, b) === true
  );
}

/**
 * Whether two trees agree wherever both are defined; `null` when that cannot be settled. Doubles only ever tell
 * values apart: agreement is confirmed exactly or at high precision.
 */
export function sameScalar(first: Tree, second: Tree, usualPoints: readonly Point[] = POINTS): boolean | null {
  if (shapeOf(first) === shapeOf(second) || haveSameRadicand(first, second)) return true;
  const sides = [traitsOf(first), traitsOf(second)] as const;
  const isSmooth =
    usualPoints === POINTS &&
    sides.some(({ constant }) => !constant) &&
    isRationalFunction(first) &&
    isRationalFunction(second);
  const points = usualPoints === POINTS && sides.some(({ turns }) => turns) ? KINK_POINTS : usualPoints;
  return (isSmooth ? agreeAt(GENERAL_POINTS, sides) : null) ?? agreeAt(pointsFor(points, sides), sides);
}

function agreeAt(points: readonly Point[], sides: readonly [Traits, Traits]): boolean | null {
  const [{ tree: first }, { tree: second }] = sides;
  const [places, otherPlaces] = [placesOf(sides[0], points), placesOf(sides[1], points)];
  if (places.length === 0 || otherPlaces.length === 0) return null;
  const constants = places[0] === CONSTANT && otherPlaces[0] === CONSTANT;
  const shared: Place[] = [];
  let confirmed = false;
  for (const [index, place] of (places[0] === CONSTANT ? otherPlaces : places).entries()) {
    const a = sample(first, places[index] ?? CONSTANT);
    const b = a && sample(second, otherPlaces[index] ?? CONSTANT);
    if (!a || !b) continue;
    if (apart(a, b)) return false;
    // Two binomials that vanish at the same integers have shown nothing.
    if (a.re === 0 && a.im === 0 && index > 0) continue;
    shared.push(place);
    confirmed ||= a.exact !== undefined && b.exact !== undefined && (constants || index === 0 || shared.length > 2);
  }
  if (confirmed) return true;
  for (const place of constants ? [CONSTANT] : shared.slice(0, 3)) {
    const a = precisely(first, place);
    const b = a && precisely(second, place);
    if (!a || !b) continue;
    if (isExact(a) && isExact(b)) return equal(a, b);
    if (roundedKey(a) !== roundedKey(b)) return false;
    // A long exact constant may differ from an inexact one beyond the compared digits.
    return !constants || preciseKey(a) === preciseKey(b) ? true : null;
  }
  return null;
}
