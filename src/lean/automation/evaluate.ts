import {
  add,
  compare,
  divide,
  floor,
  gcd,
  magnitude,
  multiply,
  negate,
  power,
  type Rational,
  rational,
  ZERO,
} from "../../answers/numbers/rational.js";
import { type Formula, isQuantifier, operands } from "./formula.js";
import { spend } from "./fuel.js";

/** `undefined` where the search cannot tell. */
export type Truth = boolean | undefined;

/** Lean's `%` on integers is never negative, and `a % 0 = a`. */
const remainder = (a: bigint, b: bigint): bigint => (b === 0n ? a : ((a % b) + magnitude(b)) % magnitude(b));

const onIntegers =
  (compute: (a: bigint, b: bigint) => bigint) =>
  (a: Rational, b: Rational): Rational =>
    rational(compute(a.numerator, b.numerator));

/** As in Lean, dividing by zero gives zero. */
const OPERATIONS: Record<string, (a: Rational, b: Rational) => Rational | null> = {
  "+": add,
  "-": (a, b) => add(a, negate(b)),
  "*": multiply,
  "/": (a, b) => (b.numerator === 0n ? ZERO : divide(a, b)),
  "^": (a, b) => (a.numerator === 0n && b.numerator < 0n ? ZERO : power(a, b)),
  "%": onIntegers(remainder),
  quotient: onIntegers((a, b) => (b === 0n ? 0n : (a - remainder(a, b)) / b)),
  gcd: onIntegers(gcd),
  lcm: onIntegers((a, b) => (a * b === 0n ? 0n : (a * b) / gcd(a, b))),
  numerator: (a) => rational(a.numerator),
  denominator: (a) => rational(a.denominator),
  floor: (a) => rational(floor(a)),
  ceil: (a) => rational(-floor(negate(a))),
};

/** The value of a term with no variables. */
export function evaluate(term: Formula): Rational | undefined {
  spend();
  if (term.value) return term.value;
  if (term.op === "if") {
    const [condition, whenTrue, whenFalse] = operands(term);
    const holds = truthOf(condition);
    return holds === undefined ? undefined : evaluate(holds ? whenTrue : whenFalse);
  }
  const operation = OPERATIONS[term.op];
  if (!operation) return undefined;
  const values = term.args.map(evaluate);
  return values.includes(undefined) ? undefined : (operation(...(values as [Rational, Rational])) ?? undefined);
}

/** Three-valued truth. `quantified` says what to make of a quantifier. */
export function truthOf(formula: Formula, quantified?: (formula: Formula) => Truth): Truth {
  if (isQuantifier(formula)) return quantified?.(formula);
  const { op, args } = formula;
  const [a, b] = operands(formula);
  const truth = (part: Formula): Truth => truthOf(part, quantified);
  const opposite = (value: Truth): Truth => (value === undefined ? undefined : !value);
  if (op === "not") return opposite(truth(a));
  if (op === "and" || op === "or" || op === "implies") {
    const decisive = op !== "and";
    let result: Truth = !decisive;
    for (const [index, part] of args.entries()) {
      const value = op === "implies" && index === 0 ? opposite(truth(part)) : truth(part);
      if (value === decisive) return decisive;
      if (value === undefined) result = undefined;
    }
    return result;
  }
  if (op === "iff") {
    const [left, right] = [truth(a), truth(b)];
    return left === undefined || right === undefined ? undefined : left === right;
  }
  if (op !== "=" && op !== "<" && op !== "≤") return undefined;
  const [left, right] = [evaluate(a), evaluate(b)];
  if (!left || !right) return undefined;
  const order = compare(left, right);
  return op === "=" ? order === 0 : order < 0 || (op === "≤" && order === 0);
}
