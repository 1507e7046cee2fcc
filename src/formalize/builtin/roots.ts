import { exactValue, type Tree } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { rational } from "../../answers/numbers/rational.js";
import { binary, call, contains, literal } from "../../answers/syntax/tree.js";
import { divisorsOf } from "./divisors.js";
import { rationalValue, wholeValue } from "./translate.js";

/** `coefficient * √radicand`, with a rational coefficient that is left for Lean to compute. */
interface Surd {
  coefficient: Tree;
  /** Free of squares. */
  radicand: bigint;
}

const tree = (n: bigint): Tree => literal(rational(n));

function squareFree(n: bigint): bigint {
  const squares = divisorsOf(n).filter((d) => n % (d * d) === 0n);
  return n / BigInt(Math.max(...squares.map(Number))) ** 2n;
}

/** Rewrites a constant whose roots are all multiples of one another, or multiply out. Refuses any other. */
export function surdOf(node: Tree): Surd {
  if (!contains(node, (part) => exactValue(part) === null)) return { coefficient: node, radicand: 1n };
  if (node.kind === "negate") {
    const { coefficient, radicand } = surdOf(node.operand);
    return { coefficient: { kind: "negate", operand: coefficient }, radicand };
  }
  if (node.kind === "call" && node.name === "sqrt") {
    const inner = surdOf(node.args[0] as Tree);
    const { numerator, denominator } = rationalValue(inner.coefficient);
    if (inner.radicand !== 1n || numerator < 0n) refuse();
    const radicand = numerator === 0n ? 1n : squareFree(numerator * denominator);
    return { coefficient: call("sqrt", binary("/", inner.coefficient, tree(radicand))), radicand };
  }
  if (node.kind !== "binary") return refuse();
  const left = surdOf(node.left);
  if (node.operator === "^") {
    const exponent = wholeValue(node.right);
    const odd = exponent % 2n !== 0n;
    const squares = binary("^", tree(left.radicand), tree((exponent - BigInt(odd)) / 2n));
    return {
      coefficient: binary("*", binary("^", left.coefficient, node.right), squares),
      radicand: odd ? left.radicand : 1n,
    };
  }
  const right = surdOf(node.right);
  const coefficient = binary(node.operator, left.coefficient, right.coefficient);
  if (node.operator === "+" || node.operator === "-") {
    return left.radicand === right.radicand ? { coefficient, radicand: left.radicand } : refuse();
  }
  if (node.operator !== "*" && node.operator !== "/") refuse();
  const radicand = squareFree(left.radicand * right.radicand);
  const rest = binary("/", binary(node.operator, tree(left.radicand), tree(right.radicand)), tree(radicand));
  return { coefficient: binary("*", coefficient, call("sqrt", rest)), radicand };
}
