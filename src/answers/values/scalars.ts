import { refuse } from "../limits.js";
import { exactValue } from "../numbers/evaluate.js";
import { approximate, sameScalar } from "../numbers/identity.js";
import { binary, isConstant, shapeOf, type Tree, type TreeOf } from "../syntax/tree.js";

/** Moves a unit from one factor to the whole: −30°, 180°/7, $2 × 10⁶. */
export function hoistUnit(tree: Tree): Tree {
  if (tree.kind === "negate") {
    const inner = hoistUnit(tree.operand);
    return inner.kind === "quantity" ? { ...inner, amount: { kind: "negate", operand: inner.amount } } : tree;
  }
  if (tree.kind !== "binary" || !"+-*/".includes(tree.operator)) return tree;
  const [left, right] = [hoistUnit(tree.left), hoistUnit(tree.right)];
  const { operator } = tree;
  const scales = operator === "*" || operator === "/";
  if (left.kind === "quantity" && right.kind === "quantity") {
    return !scales && left.unit === right.unit
      ? { ...left, amount: binary(operator, left.amount, right.amount) }
      : tree;
  }
  if (scales && left.kind === "quantity") return { ...left, amount: binary(operator, left.amount, right) };
  return scales && right.kind === "quantity" ? { ...right, amount: binary(operator, left, right.amount) } : tree;
}

/** The last place written in −1.25 or 1.25 × 10⁻³. */
export function placesOf(tree: Tree): number | undefined {
  if (tree.kind === "number") return tree.places;
  if (tree.kind === "negate") return placesOf(tree.operand);
  if (tree.kind !== "binary" || tree.operator !== "*" || tree.right.kind !== "binary") return undefined;
  const { operator, left, right } = tree.right;
  const places = placesOf(tree.left);
  const exponent = operator === "^" && shapeOf(left) === "10/1" ? exactValue(right) : null;
  return places !== undefined && exponent?.denominator === 1n ? places - Number(exponent.numerator) : undefined;
}

/** A calculation ends in its result, but an approximation after an exact value adds nothing: 1/3 ≈ 0.33 is 1/3. */
export function resultOf({ operators, operands }: TreeOf<"relation">, from: number): Tree {
  const approximation = operators.indexOf("≈", from);
  const last = approximation < 0 ? operands.length - 1 : approximation;
  const result = operands[last] ?? refuse();
  const before = operands[last - 1];
  // 1/3 = 0.333 means the same, loosely written.
  if (last > from && before && (placesOf(result) ?? 0) >= 2 && isRoundingOf(before, result)) return before;
  return result;
}

function isRoundingOf(exact: Tree, decimal: Tree): boolean {
  if (!isConstant(exact) || placesOf(exact) !== undefined || sameScalar(exact, decimal) !== false) return false;
  const gap = approximate(binary("-", exact, decimal));
  return gap !== null && Math.abs(gap) < 10 ** -(placesOf(decimal) ?? 0);
}
