import {
  asSurd,
  bareValue,
  exactValue,
  numeralValue,
  parseAnswer,
  type Tree,
  type Value,
  variablesOf,
} from "../answers/index.js";
import { attempt } from "../answers/limits.js";
import { compare, divide, multiply, negate, type Rational, rational } from "../answers/numbers/rational.js";
import { scalarTree, type ValueOf } from "../answers/values/value.js";
import { arithmetic, atom } from "./arithmetic.js";
import { type AnswerType, onSignedSquare, type Predicate } from "./predicate.js";
import { numberTerm, spell, type Term, VARIABLES } from "./terms.js";
import { has, textOf } from "./tokens.js";

/** A predicate and a value to put to it. */
export interface Instance {
  predicate: Predicate;
  term: Term;
}

interface Context {
  predicate: Predicate;
  problem: string;
}

/** Puts an answer to a predicate, from its parsed value; `null` when it is no value of the predicate's type. */
export function instantiate(predicate: Predicate, answer: string, problem: string): Instance | null {
  const { type } = predicate;
  const value = parseAnswer(answer);
  return attempt(() => {
    const term = type && termOf(value, type, { predicate, problem });
    if (term) return { predicate, term };
    const square = type?.kind === "number" && type.name === "ℚ" ? signedSquare(bareValue(value)) : null;
    const squared = square && onSignedSquare(predicate);
    return square && squared && { predicate: squared, term: { kind: "number", type: "ℚ", value: square } };
  });
}

function termOf(written: Value, type: AnswerType, context: Context): Term | null {
  const value = bareValue(written);
  // A condition such as "for even n" is part of the answer, and no term can carry it.
  if (written.kind === "qualified") return null;
  switch (type.kind) {
    case "number": {
      const number = numberOf(written, context);
      if (number) return numberTerm(number, type.name);
      const square = type.name === "ℝ" ? signedSquare(value) : null;
      return square && { kind: "root", value: square };
    }
    case "tuple":
      return fitTuple(value, type.items, context);
    case "list":
      return fitList(value, type.item, context);
    case "function": {
      const tree = scalarTree(value);
      return tree && fitFunction(tree, type, context);
    }
  }
}

function numberOf(written: Value, { predicate, problem }: Context): Rational | null {
  const value = bareValue(written);
  if (value.kind === "numeral") return numeralOf(value, predicate);
  const tree = scalarTree(value);
  const number = tree && exactValue(tree);
  // 25% is 25 to "what percent", and 1/4 to "what is the probability".
  const isShare = written.kind === "quantity" && written.unit === "percent" && !/percent|%/i.test(problem);
  return number && isShare && /probability|fraction|decimal/i.test(problem) ? divide(number, rational(100n)) : number;
}

/** A predicate that asks for base 8 spells the digits as a decimal number: `ofDigits 10 (digits 8 n)`. */
function numeralOf(numeral: ValueOf<"numeral">, { binder, body }: Predicate): Rational | null {
  const text = textOf(body);
  const spelled = /\bofDigits 10\W+(?:Nat\.)?digits (\d+)/.exec(text);
  const read = /\bofDigits (\d+)\W+(?:Nat\.)?digits 10\W+(\w+)/.exec(text);
  const base = spelled?.[1] ?? (read?.[2] === binder ? read[1] : undefined);
  if (base === undefined) return numeralValue(numeral);
  return Number(base) === numeral.base && /^\d+$/.test(numeral.digits) ? rational(BigInt(numeral.digits)) : null;
}

/** `±r` for `±√r`. */
function signedSquare(value: Value): Rational | null {
  const surd = value.kind === "expression" ? asSurd(value.tree) : null;
  if (!surd || surd.radicand.numerator < 0n) return null;
  const square = multiply(multiply(surd.coefficient, surd.coefficient), surd.radicand);
  return surd.coefficient.numerator < 0n ? negate(square) : square;
}

function fitTuple(value: Value, types: AnswerType[], context: Context): Term | null {
  if (value.kind !== "tuple" || value.items.length !== types.length) return null;
  const items = value.items.map((item, index) => termOf(item, types[index] as AnswerType, context));
  return items.every((item) => item !== null) ? { kind: "tuple", items } : null;
}

function fitList(value: Value, item: AnswerType, context: Context): Term | null {
  const isSequence = value.kind === "tuple" && item.kind !== "tuple";
  const items = (value.kind === "list" || isSequence ? value.items : [value]).map((each) =>
    termOf(each, item, context),
  );
  if (!items.every((each) => each !== null)) return null;
  // A test of membership cannot tell `1, 1, 2` from `1, 2`, or the interval `(1, 2)` from its two ends.
  const isSet = has(context.predicate.body, "∈");
  if (isSet && (isSequence || new Set(items.map(spell)).size < items.length)) return null;
  return { kind: "list", item, items: isSequence ? items : items.toSorted(ascending) };
}

/** One order for every spelling of an unordered list. */
function ascending(first: Term, second: Term): number {
  if (first.kind === "number" && second.kind === "number") return compare(first.value, second.value);
  if (first.kind === "tuple" && second.kind === "tuple") {
    return first.items.map((item, index) => ascending(item, second.items[index] ?? item)).find(Boolean) ?? 0;
  }
  return Number(spell(first) > spell(second)) - Number(spell(first) < spell(second));
}

/** Variables become parameters in alphabetical order. */
function fitFunction(tree: Tree, type: Extract<AnswerType, { kind: "function" }>, context: Context): Term | null {
  const { parameters, result } = type;
  const variables = variablesOf(tree).toSorted();
  const isComplete = variables.length === 0 || variables.length === parameters.length;
  if (!isComplete || parameters.length > VARIABLES.length) return null;
  if (!variables.every((name) => isKnownVariable(name, context))) return null;
  const code = arithmetic(tree, (node) => {
    if (node.kind !== "symbol") return null;
    const index = variables.indexOf(node.name);
    return atom(parameters[index] === result ? `${VARIABLES[index]}` : `(${VARIABLES[index]} : ${result})`);
  });
  const rounds = { ℕ: /[-/]/, ℤ: /\//, ℚ: null, ℝ: null }[result];
  return code && !rounds?.test(code.text) ? { kind: "function", parameters, result, body: code.text } : null;
}

/** As functions `2x` and `2k` are the same, but only one of them answers a problem about `k`. */
function isKnownVariable(name: string, { predicate, problem }: Context): boolean {
  const formulas = problem.match(/\$[^$]+\$|\\\[[\s\S]*?\\\]|\\\([\s\S]*?\\\)/g) ?? [];
  return has(predicate.body, name) || formulas.some((text) => text.replace(/\\[a-z]+/gi, "").includes(name));
}
