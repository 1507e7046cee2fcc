import type { Tree } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { type BinaryOperator, binary } from "../../answers/syntax/tree.js";
import { DOTS } from "./progressions.js";
import type { Scope } from "./scope.js";

export function fold(operator: BinaryOperator, trees: Tree[]): Tree {
  return trees.reduce((left, right) => binary(operator, left, right));
}

/** The coordinates of a point or a vector. */
function coordinates(scope: Scope, slot: string): Tree[] {
  const tree = scope.parse(scope.raw(slot).replace(/^[A-Z]\s*=?\s*(?=\()/, ""));
  if (tree.kind === "matrix" && tree.rows.every((row) => row.length === 1)) return tree.rows.flat();
  return tree.kind === "brackets" && tree.open === "(" && tree.close === ")" ? tree.items : refuse();
}

export function pairUp(scope: Scope, first: string, second: string, join: (a: Tree, b: Tree) => Tree): Tree[] {
  const [a, b] = [coordinates(scope, first), coordinates(scope, second)];
  return a.length === b.length ? a.map((each, index) => join(each, b[index] as Tree)) : refuse();
}

export function determinant(rows: Tree[][]): Tree {
  const [top = refuse(), ...rest] = rows;
  if (top.length !== rows.length || rows.length > 4) refuse();
  const minor = (column: number): Tree => determinant(rest.map((row) => row.toSpliced(column, 1)));
  const terms = top.map((entry, column) => (rest.length > 0 ? binary("*", entry, minor(column)) : entry));
  return terms.reduce((sum, term, column) => binary(column % 2 === 0 ? "+" : "-", sum, term));
}

export function listOf(scope: Scope, formula: string): Tree[] {
  const tree = scope.parse(formula.replace(/^[\s,]+|[\s,]+$/g, "").replaceAll(",", ", "));
  return tree.kind === "list" ? tree.items : [tree];
}

/** The given terms of a sequence, which may end in dots. */
export function terms(scope: Scope, list: string): Tree[] {
  const written = (list.match(/§\d+/g) ?? []).map((slot) => scope.raw(slot)).join(", ");
  return listOf(scope, written.replace(new RegExp(`(?:${DOTS.source})\\s*$`), ""));
}
