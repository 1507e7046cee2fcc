import { refuse } from "../limits.js";
import { approximate, sameScalar } from "../numbers/identity.js";
import { contains, isConstant, shapeOf, type Tree, type TreeOf } from "../syntax/tree.js";
import type { Interval } from "./value.js";

const INFINITY: Tree = { kind: "constant", name: "infinity" };
const MINUS_INFINITY: Tree = { kind: "negate", operand: INFINITY };

export function isInfinite(tree: Tree): boolean {
  return tree.kind === "negate" ? isInfinite(tree.operand) : tree.kind === "constant" && tree.name === "infinity";
}

export function interval(low: Tree, includesLow: boolean, high: Tree, includesHigh: boolean): Interval {
  return { low, high, includesLow: includesLow && !isInfinite(low), includesHigh: includesHigh && !isInfinite(high) };
}

export const REAL_LINE: Interval = interval(MINUS_INFINITY, false, INFINITY, false);
export const point = (at: Tree): Interval => interval(at, true, at, true);

/** Refuses ends that cannot be put in order. */
function order(first: Tree, second: Tree): number {
  const [a, b] = [approximate(first) ?? refuse(), approximate(second) ?? refuse()];
  if (!Number.isFinite(a) || !Number.isFinite(b)) return a === b ? 0 : Math.sign(a - b);
  if (Math.abs(a - b) > 1e-9 * Math.abs(a)) return Math.sign(a - b);
  return sameScalar(first, second) ? 0 : refuse();
}

function isEmpty({ low, high, includesLow, includesHigh }: Interval): boolean {
  const direction = order(low, high);
  return direction > 0 || (direction === 0 && !(includesLow && includesHigh));
}

/** Sorted, with overlapping and touching parts joined. Parts with a symbolic or reversed end stay as written. */
export function union(parts: Interval[]): Interval[] {
  if (parts.length < 2 || parts.some((part) => !isConstant(part.low) || !isConstant(part.high) || isEmpty(part))) {
    return parts;
  }
  const merged: Interval[] = [];
  for (const part of parts.toSorted((a, b) => order(a.low, b.low) || Number(b.includesLow) - Number(a.includesLow))) {
    const last = merged.at(-1);
    const gap = last ? order(part.low, last.high) : 1;
    if (!last || gap > 0 || (gap === 0 && !part.includesLow && !last.includesHigh)) merged.push({ ...part });
    else if ((order(part.high, last.high) || Number(part.includesHigh)) > 0) {
      last.high = part.high;
      last.includesHigh = part.includesHigh;
    }
  }
  return merged;
}

export function intersection(first: Interval[], second: Interval[]): Interval[] {
  if (first.length * second.length > 400) refuse();
  const overlaps = first.flatMap((a) =>
    second.map((b) => {
      const lower = (order(a.low, b.low) || (a.includesLow ? -1 : 1)) > 0 ? a : b;
      const upper = (order(a.high, b.high) || (a.includesHigh ? 1 : -1)) < 0 ? a : b;
      return interval(lower.low, lower.includesLow, upper.high, upper.includesHigh);
    }),
  );
  return union(overlaps.filter((part) => !isEmpty(part)));
}

function outside({ low, high, includesLow, includesHigh }: Interval): Interval[] {
  return [
    ...(isInfinite(low) ? [] : [interval(MINUS_INFINITY, false, low, !includesLow)]),
    ...(isInfinite(high) ? [] : [interval(high, !includesHigh, INFINITY, false)]),
  ];
}

export const difference = (whole: Interval[], removed: Interval[]): Interval[] =>
  removed.reduce((rest, part) => intersection(rest, outside(part)), whole);

const isSubject = (tree: Tree): boolean =>
  tree.kind === "symbol" || (tree.kind === "apply" && !isConstant(tree.args[0] ?? tree));

/** `-3 < t ≤ 8` and `x ≠ 2` as what they say of their one unknown; `null` for any other relation. */
export function solveBounds({ operators, operands }: TreeOf<"relation">): { subject: Tree; parts: Interval[] } | null {
  if (operands.length > 3) return null;
  const [size, limit] = operands;
  if (
    size?.kind === "call" &&
    size.name === "abs" &&
    size.args[0]?.kind === "symbol" &&
    limit &&
    operators.length === 1
  ) {
    const operator = operators[0] ?? "=";
    if (!"<≤>≥".includes(operator) || !((approximate(limit) ?? 0) > 0)) return null;
    const closed = operator === "≤" || operator === ">";
    const inside = interval({ kind: "negate", operand: limit }, closed, limit, closed);
    return { subject: size.args[0], parts: "<≤".includes(operator) ? [inside] : outside(inside) };
  }
  // Between numbers, e is an eccentricity.
  const isUnknown = operands.every(isConstant) ? (tree: Tree) => shapeOf(tree) === "#e" : isSubject;
  const position = operands.length === 3 || !isUnknown(operands[0] ?? refuse()) ? 1 : 0;
  const subject = operands[position] ?? refuse();
  if (!isUnknown(subject)) return null;
  const bounds = operands.filter((_, index) => index !== position);
  const shape = shapeOf(subject);
  // In a < b and b < a < c no letter is more the unknown than another.
  if (bounds.every(isSubject)) return null;
  if (bounds.some((bound) => contains(bound, (node) => node.kind === subject.kind && shapeOf(node) === shape)))
    return null;
  if (operators.length === 1 && operators[0] === "≠") return { subject, parts: outside(point(bounds[0] ?? refuse())) };
  const ascending = operators.every((operator) => operator === "<" || operator === "≤");
  if (!ascending && !operators.every((operator) => operator === ">" || operator === "≥")) return null;
  const end = (side: -1 | 1, fallback: Tree): [Tree, boolean] => {
    const step = ascending ? side : -side;
    const operator = operators[step < 0 ? position - 1 : position];
    return [operands[position + step] ?? fallback, operator === "≤" || operator === "≥"];
  };
  return { subject, parts: [interval(...end(-1, MINUS_INFINITY), ...end(1, INFINITY))] };
}
