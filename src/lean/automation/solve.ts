import { divide, negate, ONE, type Rational, rational, ZERO } from "../../answers/numbers/rational.js";
import { spend, withFuel } from "./fuel.js";
import { eliminant, groebner, reduce } from "./ideal.js";
import {
  coefficients,
  constant,
  constantValue,
  degree,
  derivative,
  type Polynomial,
  plugIn,
  scale,
  unknownsOf,
  valueAt,
} from "./polynomial.js";
import { type Atom, type Constraint, signOf, ZERO_SIGN } from "./ring.js";
import { distinct, rationalRoots, signSamples } from "./roots.js";

export type Point = Map<number, Rational>;

export interface Guessing {
  /** How many plain guesses to try for an unknown. */
  width: number;
  /** Different seeds start from different guesses. */
  seed: number;
  /** Numbers that the problem itself suggests. */
  landmarks: Rational[];
}

/** Small numbers, with the sides of small right triangles so that circles have points among them. */
const GUESSES = "1 2 0 3 -1 4 1/2 5 -2 6 -3 7 8 3/5 4/5 9 10 1/3 12 -4 1/4 3/2 -5 -3/5 5/13 12/13 8/17 15/17 7/25 -1/2"
  .split(" ")
  .map((text) => rational(...(text.split("/").map(BigInt) as [bigint])));

const GROEBNER_STEPS = 8000;

export const univariate = (p: Polynomial, index: number): Rational[] =>
  coefficients(p, index).map((part) => constantValue(part) ?? ZERO);

/** What the unknown must be, if the equation `p = 0` has it only in one linear term. */
export function isolate(p: Polynomial, index: number): Polynomial | undefined {
  const [rest, linear, higher] = coefficients(p, index);
  const slope = linear && !higher ? constantValue(linear) : undefined;
  return slope && rest && scale(rest, negate(divide(ONE, slope)));
}

const asEquation = (polynomial: Polynomial): Constraint => ({ polynomial, signs: ZERO_SIGN });

/** Some rational solutions: by elimination and roots where the equations allow, by guessing where they leave room. */
export function solutions(constraints: Constraint[], atoms: Atom[], guessing: Guessing): Generator<Point> {
  const fits = (index: number, value: Rational): boolean => !atoms[index]?.integer || value.denominator === 1n;

  function* assign(open: Constraint[], free: number[], index: number, values: Polynomial[]): Generator<Point> {
    const others = free.filter((other) => other !== index);
    for (const value of values) {
      const rest = open.map(({ polynomial, signs }) => ({ polynomial: plugIn(polynomial, index, value), signs }));
      for (const point of search(rest, others)) {
        const found = valueAt(value, point);
        if (fits(index, found)) yield point.set(index, found);
      }
    }
  }

  function guesses(open: Constraint[], index: number): Rational[] {
    const own = open.filter(({ polynomial }) => unknownsOf(polynomial).join() === String(index));
    const allowed = (value: Rational): boolean =>
      fits(index, value) &&
      own.every(({ polynomial, signs }) => signOf(valueAt(polynomial, new Map([[index, value]]))) & signs);
    const { width, seed, landmarks } = guessing;
    const start = (seed * (1 + index * (seed + 1))) % GUESSES.length;
    const plain: Rational[] = [];
    for (const value of [...GUESSES.slice(start), ...GUESSES.slice(0, start)]) {
      if (plain.length < width && allowed(value)) plain.push(value);
    }
    const samples = signSamples(own.map(({ polynomial }) => univariate(polynomial, index)));
    return distinct([...plain, ...[...samples, ...landmarks].filter(allowed)]);
  }

  function* search(given: Constraint[], free: number[], reduced = false, tangent = false): Generator<Point> {
    spend();
    const open: Constraint[] = [];
    for (const constraint of given) {
      const value = constantValue(constraint.polynomial);
      if (!value) open.push(constraint);
      else if (!(signOf(value) & constraint.signs)) return;
    }
    if (free.length === 0) return yield new Map();
    const equations = open.filter(({ signs }) => signs === ZERO_SIGN).map(({ polynomial }) => polynomial);
    for (const equation of equations.toSorted((a, b) => degree(a) - degree(b) || a.size - b.size)) {
      const unknowns = unknownsOf(equation);
      const [only] = unknowns as [number];
      if (unknowns.length === 1) {
        return yield* assign(open, free, only, rationalRoots(univariate(equation, only)).map(constant));
      }
      for (const index of unknowns.toSorted((a, b) => Number(atoms[a]?.integer) - Number(atoms[b]?.integer))) {
        const value = isolate(equation, index);
        if (value) return yield* assign(open, free, index, [value]);
      }
    }
    const basis = reduced || equations.length === 0 ? undefined : withFuel(GROEBNER_STEPS, () => groebner(equations));
    if (basis) {
      for (const index of unknownsOf(...equations)) {
        const relation = withFuel(GROEBNER_STEPS, () => eliminant(index, basis));
        if (relation) return yield* assign(open, free, index, rationalRoots(relation).map(constant));
      }
      const rest = open.map(({ polynomial, signs }) => ({ polynomial: reduce(polynomial, basis), signs }));
      return yield* search([...basis.map(({ polynomial }) => asEquation(polynomial)), ...rest], free, true, tangent);
    }
    const [equation] = equations;
    if (equation && equations.length === 1 && !tangent) {
      // An extreme value is taken at an isolated point, where the gradient vanishes and no guess is likely to land.
      const gradient = unknownsOf(equation).map((index) => asEquation(derivative(equation, index)));
      yield* search([...open, ...gradient], free, false, true);
    }
    // Guessing the unknown of highest degree tends to leave the others linear.
    const height = (index: number): number =>
      atoms[index]?.inverseOf ? -1 : Math.max(0, ...equations.map((p) => coefficients(p, index).length));
    const index = free.reduce((best, next) => (height(next) > height(best) ? next : best));
    yield* assign(open, free, index, guesses(open, index).map(constant));
  }

  return search(constraints, [...atoms.keys()]);
}
