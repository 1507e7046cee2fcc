import { exactValue, type Tree, variablesOf } from "../../answers/index.js";
import { attempt, refuse } from "../../answers/limits.js";
import { compare, format, type Rational, rational } from "../../answers/numbers/rational.js";
import { binary, contains, integer, mapChildren, substitute } from "../../answers/syntax/tree.js";
import { constant, discriminant, fractionOf, polynomialOf, splitRoots } from "./polynomial.js";
import { holds } from "./scope.js";

export function relation(left: Tree, operator: "=" | "≠" | "<" | ">" | "≥", right: Tree): Tree {
  return { kind: "relation", operators: [operator], operands: [left, right] };
}

export function sidesOf(tree: Tree): [Tree, Tree] | null {
  return tree.kind === "relation" && tree.operators.join() === "=" ? (tree.operands as [Tree, Tree]) : null;
}

const varies = (tree: Tree): boolean => variablesOf(tree).length > 0;

/** `log_b x = y` as `b ^ y = x`, with the conditions that make them the same. */
export function withoutLogarithm(equation: Tree): Tree[] {
  const sides = sidesOf(equation);
  const log = sides?.find((side) => side.kind === "call" && side.name === "log" && varies(side));
  if (!sides || log?.kind !== "call") return [equation];
  const [argument, base = refuse()] = log.args as [Tree, Tree?];
  const power = binary("^", base, sides[0] === log ? sides[1] : sides[0]);
  const domain = varies(base) ? [relation(base, ">", integer(0)), relation(base, "≠", integer(1))] : [];
  return [relation(power, "=", argument), ...domain];
}

/**
 * Every solution of one equation, under any further conditions, in increasing order. A predicate made from an equation
 * is faithful only if it is known how many there are, so this refuses unless it finds them all and all are rational.
 */
export function solve(conditions: Tree[], variable: string, realOnly: boolean): Rational[] {
  const [left, right] = conditions.map(sidesOf).find((sides) => sides !== null) ?? refuse();
  const isSolution = (value: Rational): boolean => {
    const at = new Map([[variable, constant(value)]]);
    return attempt(() => conditions.every((condition) => holds(substitute(condition, at)))) ?? false;
  };
  const isReal = realOnly || conditions.some((condition) => !sidesOf(condition));
  const candidates = contains(binary("-", left, right), isExponential)
    ? exponentialCandidate(left, right, variable, isSolution)
    : candidatesOf(binary("-", left, right), variable, isReal);
  const distinct = [...new Map(candidates.map((value) => [format(value), value])).values()];
  for (const value of distinct) {
    const at = substitute(binary("-", left, right), new Map([[variable, constant(value)]]));
    // `(x - 2) √x = 0` holds at 2, which rational arithmetic cannot see.
    if (!contains(at, isUndefined) && contains(at, (node) => exactValue(node) === null)) refuse();
  }
  return distinct.filter(isSolution).toSorted(compare);
}

function isUndefined(node: Tree): boolean {
  if (node.kind === "binary") return node.operator === "/" && exactValue(node.right)?.numerator === 0n;
  return node.kind === "call" && node.name === "sqrt" && (exactValue(node.args[0] as Tree)?.numerator ?? 0n) < 0n;
}

function replace(tree: Tree, node: Tree, by: Tree): Tree {
  return tree === node ? by : mapChildren(tree, (child) => replace(child, node, by));
}

/** Rationals among which are all the zeros of `tree`. */
function candidatesOf(tree: Tree, variable: string, isReal: boolean, depth = 0): Rational[] {
  let special: Tree | undefined;
  contains(tree, (node) => {
    if (node.kind === "call" && varies(node)) special = node;
    return special !== undefined;
  });
  if (special?.kind !== "call") {
    const { roots, rest } = splitRoots(fractionOf(tree, variable)[0]);
    const isRootless = rest.length === 1 || (isReal && rest.length === 3 && discriminant(rest).numerator < 0n);
    return isRootless ? roots : refuse();
  }
  if (depth > 3) refuse();
  const call = special;
  const [inner, degree = integer(2)] = call.args as [Tree, Tree?];
  const zerosOf = (other: Tree): Rational[] => candidatesOf(other, variable, true, depth + 1);
  if (call.name === "abs") {
    return [inner, binary("-", integer(0), inner)].flatMap((branch) => zerosOf(replace(tree, call, branch)));
  }
  if (call.name !== "sqrt" && call.name !== "root") return refuse();
  if (!isLinearIn(tree, call)) refuse();
  // From a + b * root = 0.
  const a = replace(tree, call, integer(0));
  const minusB = binary("-", a, replace(tree, call, integer(1)));
  return zerosOf(binary("-", binary("^", a, degree), binary("*", binary("^", minusB, degree), inner)));
}

function isLinearIn(tree: Tree, node: Tree): boolean {
  const has = (part: Tree): boolean => contains(part, (each) => each === node);
  if (tree === node) return true;
  if (tree.kind === "negate") return isLinearIn(tree.operand, node);
  if (tree.kind !== "binary" || !"+-*/".includes(tree.operator) || (has(tree.left) && has(tree.right))) return false;
  return has(tree.left) ? isLinearIn(tree.left, node) : tree.operator !== "/" && isLinearIn(tree.right, node);
}

function isExponential(node: Tree): boolean {
  return node.kind === "binary" && node.operator === "^" && varies(node.right);
}

/** How fast the logarithm of a product of powers `c ^ (a * x + b)` grows with `x`. Refuses any other tree. */
function growth(tree: Tree, variable: string): number {
  if (!varies(tree)) return 0;
  if (tree.kind !== "binary") return refuse();
  const { operator, left, right } = tree;
  if (operator === "*" || operator === "/")
    return growth(left, variable) + (operator === "*" ? 1 : -1) * growth(right, variable);
  if (operator !== "^") return refuse();
  const size = (value: Rational | null | undefined): number =>
    value ? Number(value.numerator) / Number(value.denominator) : refuse();
  if (!varies(right)) return growth(left, variable) * size(exactValue(right));
  const [, slope, higher] = polynomialOf(right, variable);
  return higher || size(exactValue(left)) <= 0 ? refuse() : size(slope) * Math.log(size(exactValue(left)));
}

/** Such an equation has at most one real solution, and a small rational one is looked for. */
function exponentialCandidate(
  left: Tree,
  right: Tree,
  variable: string,
  isSolution: (x: Rational) => boolean,
): Rational[] {
  // A constant added to the only side that varies keeps it monotonic.
  const core = (side: Tree, other: Tree): Tree => {
    const isShifted = side.kind === "binary" && "+-".includes(side.operator) && !varies(other);
    return isShifted && varies(side.left) !== varies(side.right)
      ? core(varies(side.left) ? side.left : side.right, other)
      : side;
  };
  if (!(Math.abs(growth(core(left, right), variable) - growth(core(right, left), variable)) > 1e-9)) refuse();
  for (const denominator of [1n, 2n, 3n, 4n, 5n, 6n]) {
    for (let top = 0n; top <= 60n; top++) {
      const found = [rational(top, denominator), rational(-top, denominator)].find(isSolution);
      if (found) return [found];
    }
  }
  return refuse();
}
