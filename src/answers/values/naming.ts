import { shapeOf, type Tree, variablesOf } from "../syntax/tree.js";
import type { Value } from "./value.js";

/** What names a quantity rather than computes one: x, f(n), AB, |AB|, V₁ : V₂, AB/CD, A ∩ B, (x, y). */
export function isName(tree: Tree): boolean {
  switch (tree.kind) {
    case "symbol":
    case "apply":
      return true;
    case "constant":
      return tree.name === "e" || tree.name === "i";
    case "call":
      return tree.name === "abs" && tree.args.every((side) => side.kind === "binary" && isName(side));
    case "ratio":
      return tree.terms.every(isName);
    case "brackets":
      return tree.open === "(" && tree.items.every(isName);
    case "binary":
      if (tree.operator === "^") return /^[A-Z]$/.test(shapeOf(tree.left)) && shapeOf(tree.right) === "-(1/1)";
      if (!"*/∪∩".includes(tree.operator)) return false;
      return isName(tree.left) && isName(tree.right) && variablesOf(tree).every((name) => /^(?:[A-Z∠△]|m$)/.test(name));
    default:
      return false;
  }
}

/** f(x) and f(t) have one name, while f(2) and f(x + 1) each have their own. */
export function nameOf(target: Tree): string {
  return target.kind === "apply" && target.args.every(({ kind }) => kind === "symbol") ? target.name : shapeOf(target);
}

export function named(target: Tree, value: Value): Value {
  const name = nameOf(target);
  if (value.kind === "qualified") return { ...value, value: named(target, value.value) };
  if (value.kind !== "list" || value.braced) return { kind: "named", name, value, target };
  return { ...value, items: value.items.map((item) => named(target, item)) };
}

export function defines(target: Tree, body: Tree): boolean {
  if (!isName(target)) return false;
  return target.kind !== "symbol" || !variablesOf(body).includes(target.name);
}
