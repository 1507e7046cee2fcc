import { exactValue, type Tree } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import {
  add,
  divide,
  magnitude,
  multiply,
  negate,
  ONE,
  type Rational,
  rational,
  ZERO,
} from "../../answers/numbers/rational.js";
import { binary, integer, literal, variablesOf } from "../../answers/syntax/tree.js";
import { withFuel } from "../../lean/automation/fuel.js";
import { rationalRoots } from "../../lean/automation/roots.js";

/** Coefficients, the constant first, with no leading zero. */
export type Polynomial = Rational[];

const MAX_DEGREE = 40;
const ROOT_STEPS = 100_000;

function trimmed(coefficients: Rational[]): Polynomial {
  const length = coefficients.findLastIndex(({ numerator }) => numerator !== 0n) + 1;
  return length > MAX_DEGREE + 1 ? refuse() : coefficients.slice(0, length);
}

function sum(first: Polynomial, second: Polynomial): Polynomial {
  const length = Math.max(first.length, second.length);
  return trimmed(Array.from({ length }, (_, power) => add(first[power] ?? ZERO, second[power] ?? ZERO)));
}

function product(first: Polynomial, second: Polynomial): Polynomial {
  const rows = first.map((factor, power) => [...Array(power).fill(ZERO), ...second.map((c) => multiply(c, factor))]);
  return rows.reduce(sum, []);
}

export function longDivision(dividend: Polynomial, divisor: Polynomial): { quotient: Polynomial; rest: Polynomial } {
  const leading = divisor.at(-1) ?? refuse();
  let quotient: Polynomial = [];
  let rest = dividend;
  while (rest.length >= divisor.length) {
    const step = [...Array(rest.length - divisor.length).fill(ZERO), divide(rest.at(-1) ?? ZERO, leading)];
    quotient = sum(quotient, step);
    rest = sum(rest, product(step, divisor).map(negate));
  }
  return { quotient, rest };
}

/** A rational function of `variable` as numerator and denominator, not reduced. Refuses any other tree. */
export function fractionOf(tree: Tree, variable: string): [Polynomial, Polynomial] {
  if (variablesOf(tree).length === 0) return [trimmed([exactValue(tree) ?? refuse()]), [ONE]];
  if (tree.kind === "symbol" && tree.name === variable) return [[ZERO, ONE], [ONE]];
  if (tree.kind === "negate") return fractionOf(binary("-", integer(0), tree.operand), variable);
  if (tree.kind !== "binary") return refuse();
  const [a, b] = fractionOf(tree.left, variable);
  if (tree.operator === "^") {
    const { numerator, denominator } = exactValue(tree.right) ?? refuse();
    if (denominator !== 1n || magnitude(numerator) > MAX_DEGREE) refuse();
    const raise = (base: Polynomial): Polynomial =>
      Array(Number(magnitude(numerator)))
        .fill(base)
        .reduce(product, [ONE]);
    return numerator < 0n ? [raise(b), raise(a)] : [raise(a), raise(b)];
  }
  const [c, d] = fractionOf(tree.right, variable);
  if (tree.operator === "*") return [product(a, c), product(b, d)];
  if (tree.operator === "/") return [product(a, d), product(b, c)];
  if (tree.operator !== "+" && tree.operator !== "-") return refuse();
  return [sum(product(a, d), product(tree.operator === "-" ? c.map(negate) : c, b)), product(b, d)];
}

export function polynomialOf(tree: Tree, variable: string): Polynomial {
  const [numerator, denominator] = fractionOf(tree, variable);
  return denominator.length === 1 ? longDivision(numerator, denominator).quotient : refuse();
}

/** The polynomial written out, with `replaced` standing for some coefficients. */
export function treeOf(polynomial: Polynomial, variable: string, replaced: Map<number, Tree> = new Map()): Tree {
  const x: Tree = { kind: "symbol", name: variable };
  const powers = [...new Set([...polynomial.keys(), ...replaced.keys()])].toSorted((a, b) => b - a);
  const terms = powers.flatMap((power) => {
    const value = polynomial[power] ?? ZERO;
    const coefficient = replaced.get(power) ?? (value.numerator === 0n ? null : constant(value));
    if (!coefficient) return [];
    return power === 0 ? coefficient : binary("*", coefficient, power === 1 ? x : binary("^", x, integer(power)));
  });
  return terms.length === 0 ? integer(0) : terms.reduce((left, right) => binary("+", left, right));
}

export function constant(value: Rational): Tree {
  return value.numerator < 0n ? { kind: "negate", operand: literal(negate(value)) } : literal(value);
}

export function discriminant([c = ZERO, b = ZERO, a = ZERO]: Polynomial): Rational {
  return add(multiply(b, b), multiply(rational(-4n), multiply(a, c)));
}

/** Rational roots, repeats included, and the factor that is left. A root with very long digits may be left in it. */
export function splitRoots(polynomial: Polynomial): { roots: Rational[]; rest: Polynomial } {
  const roots: Rational[] = [];
  let rest = polynomial.length > 0 ? polynomial : refuse();
  for (;;) {
    const [root] = withFuel(ROOT_STEPS, () => rationalRoots(rest)) ?? refuse();
    if (!root) return { roots, rest };
    roots.push(root);
    rest = longDivision(rest, [negate(root), ONE]).quotient;
  }
}
