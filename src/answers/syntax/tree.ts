import { type Rational, rational } from "../numbers/rational.js";

export type BinaryOperator = "+" | "-" | "*" | "/" | "^" | "±" | "∓" | "mod" | "∪" | "∩" | "∖";
export type RelationOperator = "=" | "≠" | "<" | "≤" | ">" | "≥" | "≈" | "∈" | "≡";

/** `root` takes (radicand, degree), `log` (argument) or (argument, base), and `binomial` (n, k). */
export type FunctionName =
  | ("sqrt" | "root" | "abs" | "floor" | "ceil" | "factorial" | "doubleFactorial" | "binomial")
  | ("exp" | "ln" | "log" | "gcd" | "lcm" | "min" | "max")
  | ("sin" | "cos" | "tan" | "cot" | "sec" | "csc" | "sinh" | "cosh" | "tanh")
  | ("arcsin" | "arccos" | "arctan" | "arccot");

/** What was written, with nothing evaluated. Grouping brackets leave no node, and a mixed number is a sum. */
export type Tree =
  /** Never negative. `places` counts the digits after the point of a decimal that ends. */
  | { kind: "number"; value: Rational; places?: number }
  /** `digits` is upper case, and may hold a point. */
  | { kind: "numeral"; digits: string; base: number }
  /** `x`, `x_1`, `theta`. */
  | { kind: "symbol"; name: string }
  | { kind: "constant"; name: "pi" | "e" | "i" | "infinity" }
  | { kind: "negate"; operand: Tree }
  /** A leading ± has 0 on its left. */
  | { kind: "binary"; operator: BinaryOperator; left: Tree; right: Tree }
  | { kind: "call"; name: FunctionName; args: Tree[] }
  /** A function that the text does not define: `f(x)`. */
  | { kind: "apply"; name: string; args: Tree[] }
  | { kind: "series"; operator: "sum" | "product"; index: string; from: Tree; to: Tree; body: Tree }
  /** `unit` is canonical: `percent`, `degree`, `dollar`, `cm^2`, or the words as written. */
  | { kind: "quantity"; amount: Tree; unit: string }
  | { kind: "ratio"; terms: Tree[] }
  /** `operators[i]` stands between `operands[i]` and `operands[i + 1]`. */
  | { kind: "relation"; operators: RelationOperator[]; operands: Tree[] }
  /** A tuple, an interval or a set. */
  | { kind: "brackets"; open: "(" | "[" | "{"; close: ")" | "]" | "}"; items: Tree[] }
  /** `joiners[i]` stands between `items[i]` and `items[i + 1]`. */
  | { kind: "list"; items: Tree[]; joiners: Joiner[] }
  | { kind: "matrix"; rows: Tree[][] }
  | { kind: "setBuilder"; element: Tree; condition: Tree }
  /** `Maximum = 2`, `Ann: 18`. */
  | { kind: "labelled"; label: string; body: Tree }
  /** `2k for any integer k`. The condition is kept as its tokens. */
  | { kind: "qualified"; body: Tree; condition: string[] };

export type Joiner = "," | ";" | "and" | "or";
export type TreeOf<Kind extends Tree["kind"]> = Extract<Tree, { kind: Kind }>;

export const literal = (value: Rational): Tree => ({ kind: "number", value });
export const integer = (value: number): Tree => literal(rational(BigInt(value)));
export const call = (name: FunctionName, ...args: Tree[]): Tree => ({ kind: "call", name, args });
export const binary = (operator: BinaryOperator, left: Tree, right: Tree): Tree => ({
  kind: "binary",
  operator,
  left,
  right,
});

/** A copy of `tree` with `change` applied to each direct child. */
export function mapChildren(tree: Tree, change: (child: Tree) => Tree): Tree {
  switch (tree.kind) {
    case "negate":
      return { kind: "negate", operand: change(tree.operand) };
    case "binary":
      return binary(tree.operator, change(tree.left), change(tree.right));
    case "call":
    case "apply":
      return { ...tree, args: tree.args.map(change) };
    case "series":
      return { ...tree, from: change(tree.from), to: change(tree.to), body: change(tree.body) };
    case "quantity":
      return { ...tree, amount: change(tree.amount) };
    case "ratio":
      return { ...tree, terms: tree.terms.map(change) };
    case "relation":
      return { ...tree, operands: tree.operands.map(change) };
    case "brackets":
    case "list":
      return { ...tree, items: tree.items.map(change) };
    case "matrix":
      return { ...tree, rows: tree.rows.map((row) => row.map(change)) };
    case "setBuilder":
      return { ...tree, element: change(tree.element), condition: change(tree.condition) };
    case "labelled":
    case "qualified":
      return { ...tree, body: change(tree.body) };
    default:
      return tree;
  }
}

/** Whether `test` holds for `tree` or any node below it. */
export function contains(tree: Tree, test: (node: Tree) => boolean): boolean {
  if (test(tree)) return true;
  if (tree.kind === "binary") return contains(tree.left, test) || contains(tree.right, test);
  if (tree.kind === "number" || tree.kind === "symbol" || tree.kind === "constant") return false;
  if (tree.kind === "negate") return contains(tree.operand, test);
  if (tree.kind === "call") return tree.args.some((argument) => contains(argument, test));
  if (tree.kind === "brackets") return tree.items.some((item) => contains(item, test));
  let found = false;
  mapChildren(tree, (child) => {
    found ||= contains(child, test);
    return child;
  });
  return found;
}

/** Free variables, in order of first appearance. */
export function variablesOf(tree: Tree): string[] {
  const names = new Set<string>();
  const bound: string[] = [];
  contains(tree, (node) => {
    if (node.kind === "symbol") names.add(node.name);
    else if (node.kind === "series") bound.push(node.index);
    return false;
  });
  for (const name of bound) names.delete(name);
  return [...names];
}

export function isConstant(tree: Tree): boolean {
  let isInSeries = false;
  const hasUnknown = contains(tree, ({ kind }) => {
    isInSeries ||= kind === "series";
    return kind === "symbol" || kind === "apply";
  });
  if (!hasUnknown) return true;
  // The index of a sum is no variable.
  return isInSeries && !contains(tree, ({ kind }) => kind === "apply") && variablesOf(tree).length === 0;
}

export function substitute(tree: Tree, values: ReadonlyMap<string, Tree>): Tree {
  if (tree.kind === "symbol") return values.get(tree.name) ?? tree;
  return mapChildren(tree, (child) => substitute(child, values));
}

/** A text that two trees share when they differ only in the order of terms or factors. */
export function shapeOf(tree: Tree): string {
  switch (tree.kind) {
    case "number":
      return `${tree.value.numerator}/${tree.value.denominator}`;
    case "symbol":
      return tree.name;
    case "constant":
      return `#${tree.name}`;
    case "negate":
      return `-(${shapeOf(tree.operand)})`;
    case "call":
    case "apply":
      return `${tree.name}(${tree.args.map(shapeOf)})`;
    case "binary": {
      if (tree.operator !== "+" && tree.operator !== "*") {
        return `${tree.operator}(${shapeOf(tree.left)},${shapeOf(tree.right)})`;
      }
      const parts: string[] = [];
      let rest: Tree = tree;
      for (; rest.kind === "binary" && rest.operator === tree.operator; rest = rest.left)
        parts.push(shapeOf(rest.right));
      parts.push(shapeOf(rest));
      return `${tree.operator}(${parts.sort()})`;
    }
    default: {
      const children: string[] = [];
      const outline = mapChildren(tree, (child) => {
        children.push(shapeOf(child));
        return { kind: "symbol", name: "" };
      });
      return `${JSON.stringify(outline)}(${children})`;
    }
  }
}
