import type { Rational } from "../numbers/rational.js";
import { literal, type Tree, type TreeOf } from "../syntax/tree.js";

/** What an answer means. */
export type Value =
  /** `places` is set when it was written as a decimal, which may have been rounded. */
  | { kind: "rational"; value: Rational; places?: number }
  | { kind: "numeral"; digits: string; base: number }
  /** An irrational or complex constant, ±∞, or an expression in variables. */
  | { kind: "expression"; tree: Tree }
  | { kind: "quantity"; value: Value; unit: string }
  /** `x = 3`, `f(n) = 2n`, `Ann: 18`. `target` is the left side, absent for a label in words. */
  | { kind: "named"; name: string; value: Value; target?: Tree }
  /** A pair may also be an open interval, unless it was written as a column or row `vector`. */
  | { kind: "tuple"; items: Value[]; vector?: true }
  /** Unordered. ± is expanded, and `braced` tells a set from a bare list. `alternatives` were joined by "or". */
  | { kind: "list"; items: Value[]; braced: boolean; alternatives?: true }
  /** A union of intervals, sorted and merged where the ends are constants. */
  | { kind: "intervals"; parts: Interval[] }
  /** An equation or inequality that is neither a named value nor an interval. */
  | { kind: "relation"; tree: TreeOf<"relation"> }
  | { kind: "matrix"; rows: Value[][] }
  | { kind: "ratio"; terms: Tree[] }
  | { kind: "qualified"; value: Value; condition: string[] }
  /** `(B) 12`: a letter with the option's text. A letter alone is an expression. */
  | { kind: "choice"; letter: string; value: Value }
  | { kind: "time"; clock: string; half: "am" | "pm" }
  /** Prose, or notation outside the grammar, as normalized tokens. */
  | { kind: "words"; words: string[] };

export interface Interval {
  low: Tree;
  high: Tree;
  includesLow: boolean;
  includesHigh: boolean;
}

export type ValueOf<Kind extends Value["kind"]> = Extract<Value, { kind: Kind }>;

/** The tree of a number or an expression; `null` for every other kind of value. */
export function scalarTree(value: Value): Tree | null {
  if (value.kind === "expression") return value.tree;
  return value.kind === "rational" ? literal(value.value) : null;
}
