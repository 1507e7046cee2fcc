import { divide, magnitude, negate, ONE, type Rational } from "../../answers/numbers/rational.js";
import { evaluate, truthOf } from "./evaluate.js";
import {
  type Formula,
  findPart,
  isInteger,
  isNumeric,
  isQuantifier,
  isRelation,
  node,
  not,
  numeral,
  operands,
  print,
  replace,
} from "./formula.js";
import { spend } from "./fuel.js";
import {
  constant,
  constantValue,
  exponent,
  leading,
  minus,
  type Polynomial,
  plus,
  primitive,
  raise,
  scale,
  times,
  unknown,
  unknownsOf,
} from "./polynomial.js";

/** Sets of signs, as bits. */
export const [NEGATIVE, ZERO_SIGN, POSITIVE, ANY_SIGN] = [1, 2, 4, 7];
export const NONZERO = NEGATIVE | POSITIVE;

/** The polynomial's sign is one of `signs`. */
export interface Constraint {
  polynomial: Polynomial;
  signs: number;
}

export type Clause = Constraint | { all: Clause[] } | { any: Clause[] };

export const TRUE: Clause = { all: [] };
const FALSE: Clause = { any: [] };

export const signOf = ({ numerator }: Rational): number =>
  numerator === 0n ? ZERO_SIGN : numerator > 0n ? POSITIVE : NEGATIVE;

/** Scaled so that constraints on multiples of one polynomial have the same `polynomial`. */
export function constrain(p: Polynomial, signs: number): Clause {
  const value = constantValue(p);
  if (value) return signOf(value) & signs ? TRUE : FALSE;
  if (leading(p)[1].numerator > 0n) return { polynomial: primitive(p), signs };
  const flipped = (signs & ZERO_SIGN) | (signs & NEGATIVE ? POSITIVE : 0) | (signs & POSITIVE ? NEGATIVE : 0);
  return { polynomial: primitive(scale(p, negate(ONE))), signs: flipped };
}

export function all(clauses: Clause[]): Clause {
  const rest = clauses.flatMap((clause) => ("all" in clause ? clause.all : [clause]));
  return rest.includes(FALSE)
    ? FALSE
    : rest.length === 0
      ? TRUE
      : rest.length === 1
        ? (rest[0] as Clause)
        : { all: rest };
}

export function any(clauses: Clause[]): Clause {
  const rest = clauses.flatMap((clause) => ("any" in clause ? clause.any : [clause]));
  return rest.includes(TRUE)
    ? TRUE
    : rest.length === 0
      ? FALSE
      : rest.length === 1
        ? (rest[0] as Clause)
        : { any: rest };
}

/** What a polynomial's unknown stands for: a variable, a call of an unknown function, or an inverse. */
export interface Atom {
  text: string;
  integer: boolean;
  variable?: Formula;
  inverseOf?: Polynomial;
}

const MAX_POWER = 64n;
const RELATION_SIGNS: Record<string, number> = { "=": ZERO_SIGN, "<": NEGATIVE, "≤": NEGATIVE | ZERO_SIGN };

/** Turns terms into polynomials and propositions into clauses, and prints them for Lean. */
export class Ring {
  readonly atoms: Atom[] = [];

  /** A quantifier is replaced by what `quantified` makes of it, given whether it is asserted or denied. */
  constructor(private readonly quantified?: (formula: Formula, asserted: boolean) => Formula | undefined) {}

  /** A consequence of `formula`: what is not polynomial is left out. */
  clause(formula: Formula, asserted = true): Clause {
    spend();
    const [a, b] = operands(formula);
    const { op, args } = formula;
    if (op === "not") return this.clause(a, !asserted);
    if (op === "implies") return this.clause(node("or", not(a), b), asserted);
    if (op === "iff") return this.clause(node("or", node("and", a, b), node("and", not(a), not(b))), asserted);
    if (op === "and" || op === "or") {
      return ((op === "and") === asserted ? all : any)(args.map((part) => this.clause(part, asserted)));
    }
    const unquantified = isQuantifier(formula) && this.quantified?.(formula, asserted);
    if (unquantified) return this.clause(unquantified, asserted);
    if (!isRelation(formula)) return TRUE;
    const choice = findPart(formula, (part) => part.op === "if");
    if (choice) return this.#cases(formula, choice, asserted);
    const difference = this.polynomial(node("-", a, b));
    const signs = RELATION_SIGNS[op] as number;
    return difference ? constrain(difference, asserted ? signs : ANY_SIGN ^ signs) : TRUE;
  }

  polynomial(term: Formula): Polynomial | undefined {
    spend();
    const { op, args, value } = term;
    if (value) return constant(value);
    if (op === "variable") {
      return isNumeric(term) ? this.#atom({ text: print(term), integer: isInteger(term), variable: term }) : undefined;
    }
    if (op === "apply") return this.#call(term);
    if (!["+", "-", "*", "/", "^"].includes(op)) {
      const closed = evaluate(term);
      return closed && constant(closed);
    }
    const [a, b] = args.map((arg) => this.polynomial(arg));
    if (!a || !b) return undefined;
    if (op === "/") return times(a, this.#inverse(b));
    if (op !== "^") return (op === "+" ? plus : op === "-" ? minus : times)(a, b);
    const closed = constantValue(a) && evaluate(term);
    if (closed) return constant(closed);
    const count = constantValue(b)?.numerator;
    if (count === undefined || magnitude(count) > MAX_POWER) return undefined;
    return raise(count < 0n ? this.#inverse(a) : a, Number(magnitude(count)));
  }

  /** Each inverse `t` of `p` so far has `p * t = 1`, or else both are zero. */
  inverses(): { index: number; of: Polynomial; product: Clause }[] {
    return this.atoms.flatMap(({ inverseOf: of }, index) =>
      of ? [{ index, of, product: constrain(minus(times(of, unknown(index)), constant(ONE)), ZERO_SIGN) }] : [],
    );
  }

  isIntegral = (p: Polynomial): boolean => unknownsOf(p).every((index) => this.atoms[index]?.integer);

  /** With its type: `Int` where the unknowns and the coefficients allow it, else `Rat`. */
  print(p: Polynomial): string {
    const whole = !constantValue(p) && this.isIntegral(p) && [...p.values()].every((c) => c.denominator === 1n);
    return `(${this.#sum(p)} : ${whole ? "Int" : "Rat"})`;
  }

  #sum(p: Polynomial): string {
    const terms = [...p].map(([monomial, coefficient]) => {
      const factors = this.atoms.flatMap(({ text }, index) => {
        const count = exponent(monomial, index);
        return count === 0 ? [] : [count === 1 ? text : `${text} ^ ${count}`];
      });
      const factor = print(numeral(coefficient));
      return (factor === "1" && factors.length > 0 ? factors : [factor, ...factors]).join(" * ");
    });
    return terms.join(" + ") || "0";
  }

  #cases(relation: Formula, choice: Formula, asserted: boolean): Clause {
    const [condition, whenTrue, whenFalse] = operands(choice);
    const known = truthOf(condition);
    const branch = (holds: boolean): Clause => {
      if (known === !holds) return FALSE;
      const chosen = replace(relation, (part) => (part === choice ? (holds ? whenTrue : whenFalse) : undefined));
      return all([this.clause(condition, holds), this.clause(chosen, asserted)]);
    };
    return any([branch(true), branch(false)]);
  }

  #call(call: Formula): Polynomial | undefined {
    const [callee, argument] = operands(call);
    const at = call.args.length === 2 && callee.sort?.endsWith("→ Rat") ? this.polynomial(argument) : undefined;
    return at && this.#atom({ text: `(${print(callee)} (${this.#sum(at)}))`, integer: false });
  }

  #inverse(p: Polynomial): Polynomial {
    const value = constantValue(p);
    if (value) return value.numerator === 0n ? p : constant(divide(ONE, value));
    return this.#atom({ text: `(${this.#sum(p)} : Rat)⁻¹`, integer: false, inverseOf: p });
  }

  #atom(atom: Atom): Polynomial {
    const index = this.atoms.findIndex(({ text }) => text === atom.text);
    return unknown(index >= 0 ? index : this.atoms.push(atom) - 1);
  }
}
