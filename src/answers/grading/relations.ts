import { sameScalar } from "../numbers/identity.js";
import { parseMath } from "../syntax/parser.js";
import { binary, isConstant, type Tree, type TreeOf, variablesOf } from "../syntax/tree.js";
import { asIntervals, interpret } from "../values/interpret.js";
import { isInfinite, REAL_LINE } from "../values/intervals.js";
import { ascending, normalizedSide } from "../values/key.js";
import { type Interval, scalarTree, type Value, type ValueOf } from "../values/value.js";
import { matchUp } from "./collections.js";
import type { Marker } from "./marker.js";
import { by, DIFFERENT, EXACT, every, incorrect, type Outcome, orElse, undecided } from "./outcome.js";

type Relation = TreeOf<"relation">;

/** The equation or inequality that a value was written as. */
export function asRelation(value: Value): Relation | null {
  if (value.kind === "relation") return value.tree;
  if (value.kind !== "named" || !value.target) return null;
  const side = scalarTree(value.value);
  if (side) return { kind: "relation", operators: ["="], operands: [value.target, side] };
  const [part, extra] = value.value.kind === "intervals" ? value.value.parts : [];
  if (!part || extra) return null;
  const tree: Relation = { kind: "relation", operators: [], operands: [value.target] };
  if (!isInfinite(part.low)) {
    tree.operands.unshift(part.low);
    tree.operators.push(part.includesLow ? "≤" : "<");
  }
  if (!isInfinite(part.high)) {
    tree.operands.push(part.high);
    tree.operators.push(part.includesHigh ? "≤" : "<");
  }
  return tree;
}

export function sameRelation(answer: Relation, reference: Relation): Outcome {
  const [a, b] = [ascending(answer), ascending(reference)];
  if (a.operators.join() !== b.operators.join()) return incorrect("The relations differ.");
  if (a.operands.every((side, index) => sameScalar(side, b.operands[index] as Tree))) return EXACT;
  const [first, second] = [normalizedSide(a), normalizedSide(b)];
  const same = first && second ? sameScalar(first, second) : a.operands.length > 2 ? false : null;
  return same
    ? EXACT
    : same === false
      ? incorrect("The relations differ.")
      : undecided("The relations cannot be compared.");
}

/** `y = 2/x` as `xy = 2`. With a constant on top, no solution is gained. */
function withoutDenominator(tree: Relation): Relation {
  const [left, right] = tree.operands;
  const fraction = right?.kind === "negate" ? right.operand : right;
  if (tree.operators.join() !== "=" || !left || !right || fraction?.kind !== "binary") return tree;
  if (fraction.operator !== "/" || !isConstant(fraction.left)) return tree;
  return { ...tree, operands: [binary("*", left, fraction.right), binary("*", right, fraction.right)] };
}

/** `a = b = c` holds where each of its links does, so multiples of a line's symmetric equations agree. */
function sameLinks(answer: Relation, reference: Relation): Outcome {
  const { operators } = answer;
  if (operators.join() !== reference.operators.join()) return DIFFERENT;
  const link = ({ operands }: Relation, index: number): Relation => ({
    kind: "relation",
    operators: operators.slice(index, index + 1),
    operands: operands.slice(index, index + 2),
  });
  return every(operators, (_, index) => sameRelation(link(answer, index), link(reference, index)));
}

/** At least one side is an equation or an inequality. */
export function compareRelations(answer: Value, reference: Value, marker: Marker): Outcome {
  const [a, b] = [asRelation(answer), asRelation(reference)];
  if (a && b) {
    const cleared = (): Outcome => sameRelation(withoutDenominator(a), withoutDenominator(b));
    return orElse(sameRelation(a, b), () =>
      a.operators.length > 1
        ? by("The chains agree link by link.", sameLinks(a, b))
        : by("A denominator is cleared.", cleared()),
    );
  }
  const relation = (answer.kind === "relation" ? answer : reference) as ValueOf<"relation">;
  const other = relation === answer ? reference : answer;
  const against = (value: Value): Outcome =>
    relation === answer ? marker.compare(value, reference) : marker.compare(answer, value);
  const { operators, operands } = relation.tree;

  if (other.kind === "list" && operands.length > 2 && operators.every((operator) => operator === operators[0])) {
    const isOrdering = operators[0] === "<" || operators[0] === ">";
    if (!isOrdering) return DIFFERENT;
    const ascends = /(?:increasing|ascending) order|from (?:least|smallest|lowest) to/i.test(marker.problem);
    const chain: Value = {
      kind: "tuple",
      items: (ascends ? ascending(relation.tree).operands : operands).map(interpret),
    };
    return by("An ordering is written as a list.", marker.compare({ kind: "tuple", items: other.items }, chain));
  }
  const expression = scalarTree(other);
  const [left, result] = [operands[0] as Tree, operands.at(-1) as Tree];
  if (!expression || !operators.every((operator) => operator === "=")) return DIFFERENT;
  if (operands.length > 2 || sameScalar(left, result)) {
    return by("A calculation is read as its result.", against(interpret(result)));
  }
  if (!isConstant(expression)) {
    const unknown = variablesOf(binary("-", left, result)).filter((name) => !variablesOf(expression).includes(name));
    if (unknown.join() !== "y") return DIFFERENT;
    const curve: Relation = {
      kind: "relation",
      operators: ["="],
      operands: [{ kind: "symbol", name: "y" }, expression],
    };
    return by("The left side y is left out.", sameRelation(curve, relation.tree));
  }
  // `m + n = 106` answers "find m + n", but in general an equation is not its right side.
  const isAskedFor = isConstant(result) && isMentioned(left, marker.problem);
  return isAskedFor ? by("One side restates what was asked for.", against(interpret(result))) : DIFFERENT;
}

function isMentioned(tree: Tree, problem: string): boolean {
  const formulas = [...problem.slice(-400).matchAll(/\$([^$=]{3,80})\$|\\\(([^=]{3,80}?)\\\)/g)];
  return formulas.some(([, inline, parenthesized]) => {
    const formula = parseMath(inline ?? parenthesized ?? "");
    return formula !== null && sameScalar(formula, tree) === true;
  });
}

/** At least one side is a union of intervals. */
export function compareIntervals(answer: Value, reference: Value, marker: Marker): Outcome {
  const read = (value: Value): Interval[] | null =>
    value.kind === "expression" && value.tree.kind === "symbol" && value.tree.name === "R"
      ? [REAL_LINE]
      : asIntervals(value);
  const [a, b] = [read(answer), read(reference)];
  if (!a || !b) return DIFFERENT;
  return matchUp(a, b, (first, second) => {
    if (first.includesLow !== second.includesLow || first.includesHigh !== second.includesHigh) {
      return incorrect("An end of an interval is included on one side only.");
    }
    return every(["low", "high"] as const, (end) => marker.compare(interpret(first[end]), interpret(second[end])));
  });
}
