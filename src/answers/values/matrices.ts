import { refuse } from "../limits.js";
import { binary, contains, type Tree } from "../syntax/tree.js";

const isVector = (tree: Tree): boolean => tree.kind === "brackets" && tree.open === "(" && tree.close === ")";

export const hasMatrix = (tree: Tree): boolean => contains(tree, (node) => node.kind === "matrix" || isVector(node));

const each = (rows: Tree[][], change: (entry: Tree, row: number, column: number) => Tree): Tree[][] =>
  rows.map((entries, row) => entries.map((entry, column) => change(entry, row, column)));

/** The entries of a sum, a multiple or one product of matrices. */
export function entriesOf(tree: Tree): Tree[][] {
  if (tree.kind === "matrix") return tree.rows;
  if (tree.kind === "brackets" && isVector(tree)) return tree.items.map((item) => [item]);
  if (tree.kind === "negate") return each(entriesOf(tree.operand), (operand) => ({ kind: "negate", operand }));
  if (tree.kind !== "binary") refuse();
  const { operator, left, right } = tree;
  if (operator === "*" && !hasMatrix(left)) return each(entriesOf(right), (entry) => binary("*", left, entry));
  const first = entriesOf(left);
  if ((operator === "*" || operator === "/") && !hasMatrix(right)) {
    return each(first, (entry) => binary(operator, entry, right));
  }
  const second = entriesOf(right);
  const at = (row: number, column: number): Tree => second[row]?.[column] ?? refuse();
  if (operator === "+" || operator === "-") {
    if (first.length !== second.length || first[0]?.length !== second[0]?.length) refuse();
    return each(first, (entry, row, column) => binary(operator, entry, at(row, column)));
  }
  // A chain of products would double the size of the entries with every factor.
  const isPair = left.kind === "matrix" && right.kind === "matrix" && second.length <= 6 && first.length <= 6;
  if (operator !== "*" || !isPair || first[0]?.length !== second.length) refuse();
  return first.map((entries) =>
    (second[0] ?? []).map((_, column) =>
      entries.map((entry, index) => binary("*", entry, at(index, column))).reduce((a, b) => binary("+", a, b)),
    ),
  );
}
