import { metered } from "../limits.js";
import { QuickArithmetic } from "../numbers/arithmetic.js";
import { evaluate } from "../numbers/evaluate.js";
import { scalarKey } from "../numbers/identity.js";
import { POINTS } from "../numbers/points.js";
import { format } from "../numbers/rational.js";
import { binary, call, contains, literal, substitute, type Tree, type TreeOf, variablesOf } from "../syntax/tree.js";
import { parseAnswer } from "./parse.js";
import type { Interval, Value } from "./value.js";

/** A value, split into what must agree and the decorations that a bare spelling may leave out. */
export interface Key {
  core: string;
  /** Names, option texts and conditions. Empty when there are none. */
  name: string;
  /** Units and bases. Empty when there are none. */
  unit: string;
}

const plain = (core: string): Key => ({ core, name: "", unit: "" });
const join = (parts: string[]): string => (parts.some(Boolean) ? JSON.stringify(parts) : "");
const decorate = (outer: string, inner: string): string => (inner ? JSON.stringify([outer, inner]) : outer);

function combine(tag: string, keys: Key[]): Key {
  return {
    core: `${tag}(${keys.map(({ core }) => `${core.length}:${core}`)})`,
    name: join(keys.map(({ name }) => name)),
    unit: join(keys.map(({ unit }) => unit)),
  };
}

const spelled = (key: Key): string => `${key.core}\n${key.name}\n${key.unit}`;

/** A set has no repeats, nor has a list of solutions that are tuples; a list of numbers may count multiplicity. */
export const repeatsCount = (items: Value[], braced: boolean): boolean =>
  !braced && !items.every(({ kind }) => kind === "tuple");

const MIRRORED: Record<string, string> = { "<": ">", ">": "<", "≤": "≥", "≥": "≤" };

/** The same relation with its sides in ascending order. */
export function ascending(tree: TreeOf<"relation">): TreeOf<"relation"> {
  if (!tree.operators.some((operator) => operator === ">" || operator === "≥")) return tree;
  const operators = tree.operators.map((operator) => MIRRORED[operator] ?? operator).reverse();
  return { kind: "relation", operators: operators as typeof tree.operators, operands: tree.operands.toReversed() };
}

/**
 * Left minus right, divided by its own value at a sample point, so that multiples of one equation become one
 * expression. An inequality divides by the absolute value, to keep its direction. `null` for a chain or an identity.
 */
export function normalizedSide({ operators, operands }: TreeOf<"relation">): Tree | null {
  const [left, right] = operands;
  if (!left || !right || operators.length > 1 || !/[=≠<≤]/.test(operators[0] ?? "")) return null;
  const gap = binary("-", left, right);
  const names = variablesOf(gap);
  if (names.length === 0 || contains(gap, ({ kind }) => kind === "series")) return null;
  for (const variable of POINTS) {
    const arithmetic = new QuickArithmetic();
    const value = evaluate(gap, { arithmetic, variable, complex: false });
    if (!value || arithmetic.unsure || ("numerator" in value && value.numerator === 0n)) continue;
    const scale = substitute(gap, new Map(names.map((name) => [name, literal(variable(name))])));
    return binary("/", gap, operators[0] === "=" || operators[0] === "≠" ? scale : call("abs", scale));
  }
  return null;
}

function intervalKey({ low, high, includesLow, includesHigh }: Interval): Key {
  // An open interval cannot be told from a pair.
  const tag = includesLow || includesHigh ? `interval ${includesLow} ${includesHigh}` : "tuple";
  return combine(tag, [plain(scalarKey(low)), plain(scalarKey(high))]);
}

const sorted = (keys: Key[]): Key[] =>
  keys
    .map((key) => ({ key, text: spelled(key) }))
    .sort((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)))
    .map(({ key }) => key);

/** Two values are the same answer when their keys agree, which makes sameness an equivalence. */
export function keyOf(value: Value): Key {
  switch (value.kind) {
    case "rational":
      return plain(format(value.value));
    case "numeral":
      return { core: value.digits, name: "", unit: `base ${value.base}` };
    case "expression":
      return plain(scalarKey(value.tree));
    case "quantity": {
      const inner = keyOf(value.value);
      return { ...inner, unit: decorate(value.unit, inner.unit) };
    }
    case "named":
    case "qualified": {
      const inner = keyOf(value.value);
      if (value.kind === "named") return { ...inner, name: decorate(value.name, inner.name) };
      return { ...inner, core: `${inner.core} given ${JSON.stringify(value.condition)}` };
    }
    case "choice":
      return { core: scalarKey({ kind: "symbol", name: value.letter }), name: "", unit: keyOf(value.value).core };
    case "tuple":
      return combine("tuple", value.items.map(keyOf));
    case "list": {
      let keys = sorted(value.items.map(keyOf));
      if (!repeatsCount(value.items, value.braced))
        keys = [...new Map(keys.map((key) => [spelled(key), key])).values()];
      return keys.length === 1 && keys[0] && value.items[0]?.kind !== "list" ? keys[0] : combine("list", keys);
    }
    case "intervals": {
      const keys = sorted(value.parts.map(intervalKey));
      return keys.length === 1 && keys[0] ? keys[0] : combine("union", keys);
    }
    case "relation": {
      const tree = ascending(value.tree);
      const side = normalizedSide(tree);
      const sides = side ? [scalarKey(side)] : tree.operands.map(scalarKey);
      return combine(`relation ${tree.operators}`, sides.map(plain));
    }
    case "matrix":
      return combine(`matrix ${value.rows.length}`, value.rows.flat().map(keyOf));
    case "ratio":
      // 2 : 4 and 1 : 2 stay apart, because 12:30 may be a time of day.
      return combine("ratio", value.terms.map(scalarKey).map(plain));
    case "time":
      return { ...keyOf(clockRatio(value.clock)), unit: value.half };
    case "words":
      return plain(`words ${JSON.stringify(value.words)}`);
  }
}

/** The key of a bare answer. One that is past the limits equals only its own spelling. */
export function answerKey(answer: string): Key {
  return metered(() => keyOf(parseAnswer(answer))) ?? plain(`text ${answer}`);
}

/** `4:30` without "p.m." reads as a ratio. */
export function clockRatio(clock: string): Value {
  return {
    kind: "ratio",
    terms: clock.split(":").map((part) => literal({ numerator: BigInt(part), denominator: 1n })),
  };
}
