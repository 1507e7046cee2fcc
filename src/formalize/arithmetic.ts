import { exactValue, type Tree } from "../answers/index.js";
import { format, magnitude } from "../answers/numbers/rational.js";

const PRECEDENCE = { "+": 65, "-": 65, "*": 70, "/": 70, "^": 75 } as const;
/** Above every operator: a numeral, a name or anything in parentheses. */
export const ATOM = 1000;
/** A function applied to its arguments. */
export const APPLICATION = 100;

/** Lean text, and how tightly its outermost operator binds. */
export interface Code {
  text: string;
  precedence: number;
}

export const atom = (text: string): Code => ({ text, precedence: ATOM });

export function parenthesize({ text, precedence }: Code, atLeast: number = ATOM): string {
  return precedence < atLeast ? `(${text})` : text;
}

export function infix(left: Code, operator: keyof typeof PRECEDENCE, right: Code): Code {
  const precedence = PRECEDENCE[operator];
  const first = parenthesize(left, operator === "^" ? precedence + 1 : precedence);
  return { text: `${first} ${operator} ${parenthesize(right, precedence + 1)}`, precedence };
}

/**
 * Writes sums, products, quotients and whole powers for a field. Every other node goes to `other`, and a `null` from
 * it is the result.
 */
export function arithmetic(tree: Tree, other: (node: Tree) => Code | null): Code | null {
  if (tree.kind === "number") {
    return { text: format(tree.value), precedence: tree.value.denominator === 1n ? ATOM : PRECEDENCE["/"] };
  }
  if (tree.kind === "negate") {
    const operand = arithmetic(tree.operand, other);
    return operand && { text: `-${parenthesize(operand, PRECEDENCE["^"])}`, precedence: PRECEDENCE["+"] };
  }
  if (tree.kind !== "binary" || !(tree.operator in PRECEDENCE)) return other(tree);
  const operator = tree.operator as keyof typeof PRECEDENCE;
  const exponent = operator === "^" ? exactValue(tree.right) : undefined;
  if (exponent !== undefined && exponent?.denominator !== 1n) return other(tree);
  const left = arithmetic(tree.left, other);
  if (left && exponent) {
    const times = magnitude(exponent.numerator);
    // Left to infer two exponents, Lean takes the base of `(-2 ^ 2) ^ 2` for an integer.
    const power = infix(left, "^", atom(left.text.includes("^") ? `(${times} : ℕ)` : `${times}`));
    return exponent.numerator < 0n ? infix(atom("1"), "/", power) : power;
  }
  const right = left && arithmetic(tree.right, other);
  return left && right && infix(left, operator, right);
}
