import { LIMITS, refuse } from "../limits.js";
import { binary, contains, mapChildren, shapeOf, type Tree } from "../syntax/tree.js";

export const isSignChoice = (tree: Tree): boolean =>
  tree.kind === "binary" && (tree.operator === "±" || tree.operator === "∓");

/** Each ± is free, unless a ∓ shows that the signs go together. */
export function signChoices(tree: Tree): Tree[] {
  let signs = 0;
  let linked = false;
  contains(tree, (node) => {
    if (isSignChoice(node)) signs++;
    linked ||= node.kind === "binary" && node.operator === "∓";
    return false;
  });
  const count = linked ? 2 : 2 ** signs;
  if (count > LIMITS.signChoices) refuse();
  return Array.from({ length: count }, (_, choice) => {
    let position = 0;
    const choose = (node: Tree): Tree => {
      const copy = mapChildren(node, choose);
      if (copy.kind !== "binary" || !isSignChoice(copy)) return copy;
      const plus = ((choice >> (linked ? 0 : position++)) & 1) === (copy.operator === "±" ? 0 : 1);
      if (shapeOf(copy.left) === "0/1") return plus ? copy.right : { kind: "negate", operand: copy.right };
      return binary(plus ? "+" : "-", copy.left, copy.right);
    };
    return choose(tree);
  });
}
