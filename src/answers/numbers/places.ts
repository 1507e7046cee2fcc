import { refuse } from "../limits.js";
import { contains, isConstant, type Tree } from "../syntax/tree.js";
import { exactValue, type Setting } from "./evaluate.js";
import { type Point, RUN_POINTS, SIZE_POINTS } from "./points.js";

/** Which points an expression has to be sampled at. */

export type Place = Omit<Setting<never>, "arithmetic">;

export const CONSTANT: Place = { variable: refuse, complex: true };

const STEPS = new Set(["floor", "ceil", "gcd", "lcm", "min", "max"]);

/** What decides where an expression is sampled. */
export interface Traits {
  tree: Tree;
  constant: boolean;
  /** The stand-in for "and so on" has no value. */
  elliptic: boolean;
  /** An expression in variables is a real function, unless it mentions i. */
  complex: boolean;
  /** Two expressions with a floor or a maximum can agree at a dozen points and still differ. */
  stepwise: boolean;
  /** It holds an absolute value. */
  turns: boolean;
}

export function traitsOf(tree: Tree): Traits {
  const traits = { tree, constant: isConstant(tree), elliptic: false, complex: false, stepwise: false, turns: false };
  contains(tree, (node) => {
    if (node.kind === "binary") traits.stepwise ||= node.operator === "mod";
    else if (node.kind === "symbol") traits.elliptic ||= node.name === "…";
    else if (node.kind === "call") {
      traits.stepwise ||= STEPS.has(node.name);
      traits.turns ||= node.name === "abs";
    } else if (node.kind === "constant") traits.complex ||= node.name === "i";
    return false;
  });
  return traits;
}

/** The numbers too large for the run of points to reach, at which a stepwise expression may jump. */
function landmarks(sides: readonly Traits[]): bigint[] {
  const found = new Set<bigint>();
  for (const { tree } of sides) {
    contains(tree, (node) => {
      const value =
        node.kind === "number" || (node.kind === "binary" && node.operator === "^") ? exactValue(node) : null;
      if (value && value.denominator === 1n && value.numerator > 32n) found.add(value.numerator);
      return found.size >= 8;
    });
  }
  return [...found].sort((a, b) => (a < b ? -1 : 1));
}

function withSteps(points: readonly Point[], sides: readonly Traits[]): readonly Point[] {
  if (!sides.some(({ stepwise }) => stepwise)) return points;
  const near = landmarks(sides).flatMap((mark) => [mark - 1n, mark, mark + 1n]);
  return [...new Set([...points, ...RUN_POINTS]), ...near.map((numerator) => () => ({ numerator, denominator: 1n }))];
}

/** An absolute value may turn at a constant further out than the usual points go: add one beyond it on each side. */
function withKinks(points: readonly Point[], sides: readonly Traits[]): readonly Point[] {
  const turns = sides.some((side) => side.turns);
  const furthest = (turns && landmarks(sides).at(-1)) || 0n;
  if (furthest < 1000n) return points;
  const beyond = points === SIZE_POINTS ? [3n * furthest] : [3n * furthest, -3n * furthest];
  return [...points, ...beyond.map((numerator) => () => ({ numerator, denominator: 1n }))];
}

export function placesOf({ constant, elliptic, complex }: Traits, points: readonly Point[]): Place[] {
  if (constant) return [CONSTANT];
  return elliptic ? [] : points.map((variable) => ({ variable, complex }));
}

/** The usual points, and those that the floors and absolute values of these expressions call for. */
export const pointsFor = (usual: readonly Point[], sides: readonly Traits[]): readonly Point[] =>
  withSteps(withKinks(usual, sides), sides);

/** Whether the variables meet only the four operations and whole powers. */
export function isRationalFunction(tree: Tree): boolean {
  if (tree.kind === "symbol") return true;
  if (tree.kind === "negate") return isRationalFunction(tree.operand);
  if (tree.kind !== "binary" || tree.operator === "mod") return isConstant(tree);
  const { operator, left, right } = tree;
  if (operator !== "^") return isRationalFunction(left) && isRationalFunction(right);
  const isLowPower = right.kind === "number" && right.value.denominator === 1n && right.value.numerator < 10n;
  return isLowPower ? isRationalFunction(left) : isConstant(tree);
}
