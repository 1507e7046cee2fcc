import { attempt, refuse } from "../limits.js";
import { exactValue } from "../numbers/evaluate.js";
import { sameScalar } from "../numbers/identity.js";
import { negate } from "../numbers/rational.js";
import { contains, integer, isConstant, shapeOf, type Tree, type TreeOf } from "../syntax/tree.js";
import { difference, intersection, interval, isInfinite, point, REAL_LINE, solveBounds, union } from "./intervals.js";
import { entriesOf, hasMatrix } from "./matrices.js";
import { defines, isName, named } from "./naming.js";
import { hoistUnit, placesOf, resultOf } from "./scalars.js";
import { isSignChoice, signChoices } from "./signs.js";
import { type Interval, scalarTree, type Value } from "./value.js";

const STRUCTURES = new Set(["brackets", "list", "matrix", "relation", "setBuilder", "labelled", "qualified", "ratio"]);
const isStructure = (tree: Tree): boolean => STRUCTURES.has(tree.kind);
const isCompound = (tree: Tree): boolean => (tree.kind === "binary" ? isSignChoice(tree) : isStructure(tree));
const isSetNotation = (tree: Tree): boolean =>
  tree.kind === "setBuilder" ||
  (tree.kind === "symbol" && /^ℝ\+?$/.test(tree.name)) ||
  (tree.kind === "binary" && ("∪∩∖".includes(tree.operator) || (tree.operator === "-" && isSet(tree.left))));
const isSet = (tree: Tree): boolean => tree.kind === "brackets" || isSetNotation(tree);

/** The value of a tree. Refuses a tree that has none, such as the square of an interval. */
export function interpret(tree: Tree): Value {
  switch (tree.kind) {
    case "number":
      return { kind: "rational", value: tree.value, places: tree.places };
    case "negate":
      if (tree.operand.kind !== "number") break;
      return { kind: "rational", value: negate(tree.operand.value), places: tree.operand.places };
    case "numeral":
      return tree;
    case "qualified":
      return { kind: "qualified", value: interpret(tree.body), condition: tree.condition };
    case "labelled":
      return { kind: "named", name: tree.label, value: interpret(tree.body) };
    case "list":
      return listValue(tree);
    case "relation":
      return relationValue(tree);
  }
  if (tree.kind === "brackets" && tree.open === "{") return collect(tree.items.map(interpret), true);
  if (isSetNotation(tree)) return { kind: "intervals", parts: intervalsOf(tree) };
  if (tree.kind !== "apply" && !contains(tree, isCompound)) return scalarValue(tree);
  if (contains(tree, isSignChoice)) return collect(signChoices(tree).map(interpret), false);
  if (tree.kind === "brackets") return bracketsValue(tree);
  if (tree.kind === "ratio") return tree.terms.some(isStructure) ? refuse() : { kind: "ratio", terms: tree.terms };
  // P(2, 5) is a point with its name.
  if (
    tree.kind === "apply" &&
    /^[A-Z](?:'|_\d)?$/.test(tree.name) &&
    tree.args.length > 1 &&
    tree.args.every(isConstant)
  ) {
    return named(
      { kind: "symbol", name: tree.name },
      interpret({ kind: "brackets", open: "(", close: ")", items: tree.args }),
    );
  }
  if (!contains(tree, isStructure)) return scalarValue(tree);
  return hasMatrix(tree) ? matrixValue(entriesOf(tree).map((row) => row.map(interpret))) : refuse();
}

function scalarValue(written: Tree): Value {
  const tree = hoistUnit(written);
  if (tree.kind === "quantity") return { kind: "quantity", value: interpret(tree.amount), unit: tree.unit };
  const value = isConstant(tree) ? exactValue(tree) : null;
  return value ? { kind: "rational", value, places: placesOf(tree) } : { kind: "expression", tree };
}

function matrixValue(rows: Value[][]): Value {
  return rows.length === 1 || rows[0]?.length === 1
    ? { kind: "tuple", items: rows.flat(), vector: true }
    : { kind: "matrix", rows };
}

function bracketsValue(tree: TreeOf<"brackets">): Value {
  const { open, close, items } = tree;
  const rows = items.flatMap((item) => (item.kind === "brackets" && item.open === "[" ? [item.items] : []));
  if (open === "[" && rows.length === items.length && rows.every((row) => row.length === rows[0]?.length)) {
    return matrixValue(rows.map((row) => row.map(interpret)));
  }
  if (items.length === 2 && !items.some(isStructure) && (open === "[" || close === "]" || items.some(isInfinite))) {
    return { kind: "intervals", parts: intervalsOf(tree) };
  }
  return { kind: "tuple", items: items.map(interpret) };
}

function intervalsOf(tree: Tree): Interval[] {
  if (tree.kind === "brackets" && tree.open !== "{") {
    const [low, high, extra] = tree.items;
    if (!low || !high || extra || tree.items.some(isStructure)) refuse();
    return [interval(low, tree.open === "[", high, tree.close === "]")];
  }
  if (tree.kind === "symbol" && /^(?:R|ℝ\+?)$/.test(tree.name)) {
    return tree.name === "ℝ+"
      ? [{ ...REAL_LINE, low: { kind: "number", value: { numerator: 0n, denominator: 1n } } }]
      : [REAL_LINE];
  }
  if (tree.kind === "setBuilder") {
    const { element, condition } = tree;
    const overReals = element.kind === "relation" && shapeOf(element.operands[1] ?? element).match(/^[ℝR]$/);
    const variable = overReals ? element.operands[0] : element;
    const value = interpret(condition.kind === "list" ? withoutRealDomain(condition) : condition);
    const names = value.kind === "list" ? value.items : [value];
    const isAbout = (item: Value): boolean =>
      item.kind === "named" && variable?.kind === "symbol" && item.name === variable.name;
    return names.every(isAbout) ? (asIntervals(value) ?? refuse()) : refuse();
  }
  if (tree.kind === "binary" && isSetNotation(tree)) {
    const [left, right] = [intervalsOf(tree.left), intervalsOf(tree.right)];
    if (tree.operator === "∪") return union([...left, ...right]);
    return tree.operator === "∩" ? intersection(left, right) : difference(left, right);
  }
  // In plain text {1} has lost its braces by now, so a number is its own set.
  return asIntervals(interpret(tree)) ?? refuse();
}

function withoutRealDomain(list: TreeOf<"list">): Tree {
  const items = list.items.filter(
    (item) => !(item.kind === "relation" && /^[ℝR]$/.test(shapeOf(item.operands[1] ?? item))),
  );
  return items.length === list.items.length ? list : { ...list, items, joiners: list.joiners.slice(1) };
}

/** A value as a set of reals: a pair is an open interval, and a number a point. */
export function asIntervals(value: Value): Interval[] | null {
  if (value.kind === "intervals") return value.parts;
  if (value.kind === "named" || value.kind === "quantity") return asIntervals(value.value);
  if (value.kind === "list") {
    const parts = value.items.map(asIntervals);
    return parts.every((part) => part !== null) ? attempt(() => union(parts.flat())) : null;
  }
  const [low, high, extra] = (value.kind === "tuple" ? value.items : [value]).map(angleOrScalar);
  if (value.kind !== "tuple") return low ? [point(low)] : null;
  return low && high && extra === undefined && !value.vector ? [interval(low, false, high, false)] : null;
}

function angleOrScalar(value: Value): Tree | null {
  const amount = scalarTree(value.kind === "quantity" ? value.value : value);
  return amount && value.kind === "quantity" ? { kind: "quantity", amount, unit: value.unit } : amount;
}

/** Flattens what ± made, and gives each value of `x = ±1` the name. */
function collect(values: Value[], braced: boolean): Value {
  const items = values.flatMap((value) => (value.kind === "list" && !value.braced ? value.items : [value]));
  return { kind: "list", items: filledIn(items), braced };
}

/** `2, 4, …, 10` with its terms written out, when they form a short arithmetic progression. */
function filledIn(items: Value[]): Value[] {
  const gap = items.length < 4 ? undefined : items.at(-2);
  if (gap?.kind !== "expression" || shapeOf(gap.tree) !== "…") return items;
  const terms = items
    .toSpliced(-2, 1)
    .map((item) =>
      item.kind === "rational" && item.value.denominator === 1n ? Number(item.value.numerator) : Number.NaN,
    );
  const [last = 0, first = 0, second = 0] = [terms.pop(), ...terms];
  const count = (last - first) / (second - first) + 1;
  const term = (index: number): number => first + index * (second - first);
  const fits =
    Number.isInteger(count) && count > terms.length && count <= 200 && Math.max(Math.abs(first), Math.abs(last)) < 1e15;
  if (!fits || terms.some((value, index) => value !== term(index))) return items;
  return Array.from({ length: count }, (_, index) => interpret(integer(term(index))));
}

const innerOf = (value: Value): Value => (value.kind === "named" ? value.value : value);

/** `p = 5, q = 2; p = 7, q = 2` lists two solutions, as does `x₁ = 5, y₁ = 2; x₂ = 7, y₂ = 2`. */
function solutionRows(values: Value[]): Value[] | null {
  const names = values.map((value) => (value.kind === "named" ? value.name : ""));
  const isNumbered = names[0] === "x_1" && names[1] === "y_1";
  const width = isNumbered ? names.indexOf("x_2") : new Set(names).size;
  const expected = (index: number): string | undefined =>
    isNumbered ? `${"xyz".charAt(index % width)}_${Math.floor(index / width) + 1}` : names[index % width];
  if (width < 2 || values.length <= width || values.length % width !== 0) return null;
  if (!names.every((name, index) => name !== "" && name === expected(index))) return null;
  const items = values.map((value) =>
    isNumbered && value.kind === "named" ? named({ kind: "symbol", name: value.name.charAt(0) }, value.value) : value,
  );
  return Array.from({ length: values.length / width }, (_, row) => ({
    kind: "tuple",
    items: items.slice(row * width, (row + 1) * width),
  }));
}

function listValue({ items, joiners }: TreeOf<"list">): Value {
  const values = items.map(interpret);
  const [first] = values;
  // "1/4 or 25%" says one thing twice.
  if (first && joiners.join() === "or" && items.every(isConstant) && sameScalar(items[0] as Tree, items[1] as Tree))
    return first;
  const names = new Set(values.flatMap((value) => (value.kind === "named" ? [value.name] : [])));
  if (names.size <= 1 && values.some((value) => innerOf(value).kind === "intervals")) {
    const parts = attempt(() => joinedIntervals(items, values, joiners));
    const whole: Value | null = parts && { kind: "intervals", parts };
    if (whole) return first?.kind === "named" ? { ...first, value: whole } : whole;
  }
  const table = names.size > 1 ? solutionRows(values) : null;
  if (table) return collect(table, false);
  // x = 1, 2, 3
  const shared = first?.kind === "named" && names.size === 1 && first.target ? first : null;
  const list = collect(values, false);
  if (list.kind !== "list") return list;
  if (joiners.includes("or")) list.alternatives = true;
  if (!shared) return list;
  const hasOwnSubject = ({ kind }: Value): boolean => kind === "named" || kind === "relation";
  return { ...list, items: list.items.map((item) => (hasOwnSubject(item) ? item : { ...shared, value: item })) };
}

/** "or" is a union. "and" and commas narrow a range, unless nothing would be left: then they list ranges. */
function joinedIntervals(items: Tree[], values: Value[], joiners: string[]): Interval[] {
  const alternatives: Interval[][] = [];
  let excluding = false;
  for (const [index, value] of values.entries()) {
    const item = items[index] ?? refuse();
    const parts = asIntervals(value) ?? refuse();
    const isCondition = item.kind === "relation" && innerOf(value).kind === "intervals";
    const continuesExclusion: boolean = excluding && item.kind !== "relation" && innerOf(value).kind !== "intervals";
    excluding = continuesExclusion || (item.kind === "relation" && item.operators[0] === "≠");
    const last = alternatives.at(-1);
    let narrowed: Interval[] = [];
    if (last && continuesExclusion) narrowed = difference(last, parts);
    else if (last && isCondition && joiners[index - 1] !== "or") narrowed = intersection(last, parts);
    if (narrowed.length > 0) alternatives[alternatives.length - 1] = narrowed;
    else alternatives.push(parts);
  }
  return union(alternatives.flat());
}

function relationValue(tree: TreeOf<"relation">): Value {
  const { operators, operands } = tree;
  const [first = refuse(), second = refuse()] = operands;
  if (operators.length === 1 && operators[0] === "∈" && isName(first)) {
    const set = interpret(second);
    const parts = set.kind === "tuple" ? asIntervals(set) : null;
    return named(first, parts ? { kind: "intervals", parts } : set.kind === "list" ? { ...set, braced: false } : set);
  }
  if (operators.join() === "≡" && (first.kind === "apply" || /^[fgh]$/.test(shapeOf(first))))
    return named(first, interpret(second));
  if (operators.every((operator) => operator === "=" || operator === "≈")) {
    if (defines(first, second) && (operands.length === 2 || !isName(second)))
      return named(first, interpret(resultOf(tree, 1)));
    if (operands.length === 2 && isConstant(first) && isName(second)) return named(second, interpret(first));
    if (operands.every(isConstant) || operators[0] === "≈") return interpret(resultOf(tree, 0));
    const last = operands.at(-1) ?? refuse();
    // a = b = 1
    if (operands.slice(0, -1).every((target) => defines(target, last))) {
      return collect(
        operands.slice(0, -1).map((target) => named(target, interpret(last))),
        false,
      );
    }
  }
  if (contains(tree, isSignChoice)) {
    const choices = signChoices(tree);
    return listValue({
      kind: "list",
      items: choices,
      joiners: choices.map(() => (operators[0] === "≠" ? "and" : "or")),
    });
  }
  if (operands.some((operand) => operand.kind !== "ratio" && isStructure(operand))) refuse();
  const solved = solveBounds(tree);
  return solved ? named(solved.subject, { kind: "intervals", parts: solved.parts }) : { kind: "relation", tree };
}
