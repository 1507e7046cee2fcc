import { format, type Rational, rational, ZERO } from "../../answers/numbers/rational.js";
import type { Described } from "../protocol.js";
import { spend } from "./fuel.js";

/**
 * A term or a proposition. `forall`, `exists` and `lambda` have a variable and a body as arguments; `opaque` stands
 * for whatever the search does not understand.
 */
export interface Formula {
  op: string;
  args: Formula[];
  value?: Rational;
  name?: string;
  /** A variable's type: `Rat`, `Int`, `Nat`, a function such as `Nat → Rat`, or `other`. */
  sort?: string;
}

export type Variable = Formula & { name: string; sort: string };
export type Values = Map<string, Formula>;

export const node = (op: string, ...args: Formula[]): Formula => ({ op, args });
export const numeral = (value: Rational): Formula => ({ op: "number", args: [], value });
export const variable = (name: string, sort: string): Variable => ({ op: "variable", args: [], name, sort });
export const not = (formula: Formula): Formula => (formula.op === "not" ? operands(formula)[0] : node("not", formula));
export const operands = ({ args }: Formula): [Formula, Formula, Formula] => args as [Formula, Formula, Formula];
export const binding = ({ args }: Formula): [Variable, Formula] => args as [Variable, Formula];

export const isQuantifier = ({ op }: Formula): boolean => op === "forall" || op === "exists";
export const isRelation = ({ op }: Formula): boolean => op === "=" || op === "<" || op === "≤";
export const isInteger = ({ sort }: Formula): boolean => sort === "Int" || sort === "Nat";
export const isNumeric = (formula: Formula): boolean => formula.sort === "Rat" || isInteger(formula);

function equation(left: Formula, right: Formula): Formula {
  const built = ({ op }: Formula): boolean => op === "tuple" || op === "cons" || op === "nil";
  if (!built(left) || !built(right)) return node("=", left, right);
  if (left.op !== right.op) return node("or");
  return node("and", ...left.args.map((part, index) => equation(part, right.args[index] as Formula)));
}

function membership(list: Formula, item: Formula): Formula {
  const cases = [];
  let rest = list;
  for (; rest.op === "cons"; rest = operands(rest)[1]) cases.push(equation(item, operands(rest)[0]));
  return rest.op === "nil" ? node("or", ...cases) : node("opaque", item);
}

const DERIVED: Record<string, (a: Formula, b: Formula) => Formula> = {
  "=": equation,
  contains: membership,
  "≠": (a, b) => node("not", equation(a, b)),
  ">": (a, b) => node("<", b, a),
  "≥": (a, b) => node("≤", b, a),
  "∣": (a, b) => node("=", node("%", b, a), numeral(ZERO)),
  same: (a, b) => node("iff", a, b),
  cast: (a) => a,
  neg: (a) => node("-", numeral(ZERO), a),
  inv: (a) => node("/", numeral(rational(1n)), a),
  abs: (a) => node("if", node("≤", numeral(ZERO), a), a, node("-", numeral(ZERO), a)),
  min: (a, b) => node("if", node("≤", a, b), a, b),
  max: (a, b) => node("if", node("≤", a, b), b, a),
  monus: (a, b) => node("if", node("≤", b, a), node("-", a, b), numeral(ZERO)),
};

/** Reads the worker's description, writing derived operators in terms of the basic ones. */
export function readFormula([op, ...rest]: Described, bound: Variable[] = []): Formula {
  spend();
  if (op === "known") return node(rest[0] ? "and" : "or");
  if (op === "variable") return bound[rest[0] as number] as Variable;
  if (op === "number") return numeral(rational(...((rest[0] as string).split("/").map(BigInt) as [bigint])));
  if (op === "forall" || op === "exists") {
    const own = variable(`b${bound.length}`, rest[1] as string);
    return node(op, own, readFormula(rest[2] as Described, [...bound, own]));
  }
  const args = rest.map((arg) => readFormula(arg as Described, bound));
  return DERIVED[op]?.(...(args as [Formula, Formula])) ?? node(op, ...args);
}

export function* parts(formula: Formula): Generator<Formula> {
  for (const stack = [formula]; stack.length > 0; ) {
    const part = stack.pop() as Formula;
    spend();
    yield part;
    stack.push(...part.args);
  }
}

export function findPart(formula: Formula, wanted: (part: Formula) => boolean): Formula | undefined {
  for (const part of parts(formula)) if (wanted(part)) return part;
  return undefined;
}

export function freeVariables(formula: Formula): Variable[] {
  const found = new Map<string, Variable>();
  const bound = new Set<string>();
  for (const part of parts(formula)) {
    if (part.op === "variable") found.set(part.name as string, part as Variable);
    if (isQuantifier(part) || part.op === "lambda") bound.add(binding(part)[0].name);
  }
  return [...found.values()].filter(({ name }) => !bound.has(name));
}

/** Replaces the parts for which `change` gives something, and applies any `lambda` that this puts in a call. */
export function replace(formula: Formula, change: (part: Formula) => Formula | undefined): Formula {
  spend();
  const changed = change(formula);
  if (changed || formula.args.length === 0) return changed ?? formula;
  const result = node(formula.op, ...formula.args.map((arg) => replace(arg, change)));
  const [callee, argument] = operands(result);
  return result.op === "apply" && callee.op === "lambda" ? instantiate(callee, argument) : result;
}

export const substitute = (formula: Formula, values: Values): Formula =>
  replace(formula, ({ name }) => (name === undefined ? undefined : values.get(name)));

export const instantiate = (binder: Formula, value: Formula): Formula =>
  substitute(binding(binder)[1], new Map([[binding(binder)[0].name, value]]));

/** A term as Lean reads it where a number is expected. */
export function print(term: Formula): string {
  const { op, args, value, name } = term;
  if (value) return value.denominator === 1n && value.numerator >= 0n ? format(value) : `(${format(value)})`;
  if (name) return name;
  const printed = args.map(print);
  if (op === "lambda") return `(fun ${printed[0]} => ${printed[1]})`;
  return `(${printed.join(op === "apply" ? " " : ` ${op} `)})`;
}
