import { isKnownUnit } from "../syntax/units.js";
import { keyOf, repeatsCount } from "../values/key.js";
import { nameOf } from "../values/naming.js";
import { scalarTree, type Value, type ValueOf } from "../values/value.js";
import type { Marker } from "./marker.js";
import { by, DIFFERENT, EXACT, every, incorrect, isCorrect, type Outcome, orElse } from "./outcome.js";

type List = ValueOf<"list">;

const COUNTS_DIFFER = incorrect("The number of values differs.");
const ASKS_FOR_ALL =
  /\b(?:find|determine|enter|list) all (?!pairs|triples|ordered|points|real numbers \$[a-z], )|separated by commas|\b(?:the|both|all) (?:roots|zeros)\b/i;
const ASKS_FOR_RANGE = /\binequalit|\brange of|\binterval|\bdomain of/i;
const ASKS_FOR_ORDER =
  /\b(?:increasing|decreasing|ascending|descending|that|this) order|from (?:least|smallest|lowest|greatest|largest|highest) to/i;

export function inOrder(answer: readonly Value[], reference: readonly Value[], marker: Marker): Outcome {
  if (answer.length !== reference.length) return COUNTS_DIFFER;
  return every(answer, (item, index) => marker.compare(item, reference[index] as Value));
}

/** Pairs each item with a different one of the reference's, taking an exact partner before any other. */
export function matchUp<Item>(
  answer: readonly Item[],
  reference: readonly Item[],
  judge: (answer: Item, reference: Item) => Outcome,
): Outcome {
  if (answer.length !== reference.length) return COUNTS_DIFFER;
  const unmatched = [...reference];
  return every(answer, (item) => {
    let best = { outcome: DIFFERENT, index: -1 };
    for (const [index, candidate] of unmatched.entries()) {
      const outcome = judge(item, candidate);
      if (
        outcome.match === "exact" ||
        (!isCorrect(best.outcome) && (outcome.verdict !== "incorrect" || unmatched.length === 1))
      ) {
        best = { outcome, index };
      }
      if (outcome.match === "exact") break;
    }
    if (isCorrect(best.outcome)) unmatched.splice(best.index, 1);
    return best.outcome;
  });
}

/** The names of `p = 3, q = 4`, whose values each have a role; `null` for `x = 1, x = 2` and `x₁ = 1, x₂ = 2`. */
function rolesOf(items: readonly Value[]): string[] | null {
  const names = items.flatMap((item) => (item.kind === "named" ? [item.name] : []));
  if (names.length !== items.length || new Set(names).size !== names.length || names.length < 2) return null;
  return names.every((name, index) => name === `${names[0]?.charAt(0)}_${index + 1}`) ? null : names;
}

/** Named coordinates in the order of the problem's own tuple, else x before y, else as written. */
function asCoordinates(items: readonly Value[], problem: string): Value[] {
  const names = rolesOf(items);
  if (!names) return [...items];
  const tuples = [...problem.matchAll(/\(\s*([a-zA-Z](?:\s*,\s*[a-zA-Z])+)\s*(?:\\right)?\)/g)];
  const asked = tuples
    .map(([, inside = ""]) => inside.split(/\s*,\s*/))
    .findLast((tuple) => tuple.toSorted().join() === names.toSorted().join());
  const order = asked ?? (/^(?:[x-z]+|[a-d]+)$/.test(names.join("")) ? names.toSorted() : names);
  return order.map((name) => items[names.indexOf(name)] as Value);
}

/** `(x, y) = (1, 2)` as `x = 1, y = 2`. */
export function spreadNames(value: Value): List | null {
  if (value.kind !== "named" || value.target?.kind !== "brackets" || value.value.kind !== "tuple") return null;
  const [targets, values] = [value.target.items, value.value.items];
  if (targets.length !== values.length) return null;
  const items = targets.map((target, index): Value => {
    return { kind: "named", name: nameOf(target), target, value: values[index] as Value };
  });
  return { kind: "list", items, braced: false };
}

/** Drops repeats from a list that is longer than the one it has to match. */
function withoutRepeats({ items, braced }: List, other: List, marker: Marker): Value[] {
  if (items.length <= other.items.length || repeatsCount(items, braced)) return items;
  return items.filter(
    (item, index) => !items.slice(0, index).some((earlier) => marker.compare(item, earlier).match === "exact"),
  );
}

const unnamed = (item: Value): Value => (item.kind === "named" ? item.value : item);

/** What an item counts, whether written `Boys: 12` or `12 boys`. */
function subjectOf(item: Value): string {
  if (item.kind === "named") return item.target ? "" : item.name.replace(/s$/, "");
  return item.kind === "quantity" && !isKnownUnit(item.unit) ? item.unit : "";
}

function compareTwoLists(answer: List, reference: List, marker: Marker): Outcome {
  const a = withoutRepeats(answer, reference, marker);
  const b = withoutRepeats(reference, answer, marker);
  if (a.length !== b.length) return COUNTS_DIFFER;
  const subjects = b.map(subjectOf);
  if (!subjects.includes("")) {
    const aligned = subjects.flatMap((subject) => a.filter((item) => subjectOf(item) === subject));
    if (aligned.length === a.length && new Set(aligned).size === a.length) return inOrder(aligned, b, marker);
  }
  const [answerRoles, referenceRoles] = [rolesOf(a), rolesOf(b)];
  const isBare = (items: Value[]): boolean => items.every(({ kind }) => kind !== "named");
  if (referenceRoles && isBare(a) && !answer.braced) {
    return orElse(inOrder(a, b, marker), () => inOrder(a, asCoordinates(b, marker.problem), marker));
  }
  if (answerRoles?.every((name) => name.length === 1) && isBare(b) && !reference.braced) {
    return orElse(inOrder(asCoordinates(a, marker.problem), b, marker), () => inOrder(a, b, marker));
  }
  const written = inOrder(a, b, marker);
  if (written.match === "exact" || (!reference.braced && !answerRoles && ASKS_FOR_ORDER.test(marker.problem)))
    return written;
  // Pairing off long lists would be quadratic.
  if (a.length > 40 && JSON.stringify(keyOf(answer)) === JSON.stringify(keyOf(reference))) return EXACT;
  const paired = matchUp(a, b, (first, second) => marker.compare(first, second));
  const areNumbered = !answerRoles && !referenceRoles && !isBare(a) && !isBare(b);
  if (isCorrect(paired) || !areNumbered) return paired;
  // Which root is x₁ is arbitrary.
  const stems = new Set([...a, ...b].map((item) => (item.kind === "named" ? item.name.replace(/_\d$/, "") : "")));
  if (stems.size > 1) return paired;
  return by(
    "The solutions are numbered differently.",
    matchUp(a.map(unnamed), b.map(unnamed), (x, y) => marker.compare(x, y)),
  );
}

/** At least one side is a list. */
export function compareLists(answer: Value, reference: Value, marker: Marker): Outcome {
  if (answer.kind === "list" && reference.kind === "list") {
    const isNested = ({ items }: List): boolean => items.some(({ kind }) => kind === "list");
    if (isNested(answer) !== isNested(reference)) return DIFFERENT;
    const flat = answer.items.flatMap((item) => (item.kind === "tuple" ? item.items : []));
    if (
      flat.length === reference.items.length &&
      answer.items.length > 1 &&
      answer.items.every(({ kind }) => kind === "tuple") &&
      !reference.braced &&
      reference.items.every(scalarTree)
    ) {
      return by("The reference leaves out the brackets of its tuples.", inOrder(flat, reference.items, marker));
    }
    const direct = compareTwoLists(answer, reference, marker);
    // x = 1, y = 2 against {(1, 2)}
    if (answer.items.length === 1 && rolesOf(reference.items))
      return orElse(direct, () => marker.compare(answer.items[0] as Value, reference));
    if (reference.items.length === 1 && rolesOf(answer.items))
      return orElse(direct, () => marker.compare(answer, reference.items[0] as Value));
    return direct;
  }
  const list = (answer.kind === "list" ? answer : reference) as List;
  const other = list === answer ? reference : answer;
  const against = (value: Value): Outcome =>
    list === answer ? marker.compare(value, reference) : marker.compare(answer, value);
  const [only, second] = list.items;
  if (only && !second) return against(only);
  // Some books write a vector's coordinates in braces.
  const mayBeTuple =
    !list.braced || (list === reference && /\bvector/i.test(marker.problem) && list.items.every(scalarTree));
  if (other.kind === "tuple" && mayBeTuple) {
    if (list.alternatives || (!rolesOf(list.items) && other.items.length === 2 && ASKS_FOR_RANGE.test(marker.problem)))
      return DIFFERENT;
    const names = new Set(list.items.map((item) => (item.kind === "named" ? item.name : null)));
    // x = 1, x = 2 are two solutions, not a point.
    if (names.size === 1 && (!names.has(null) || (list === reference && ASKS_FOR_ALL.test(marker.problem))))
      return DIFFERENT;
    return by(
      "A list is read as a tuple.",
      against({ kind: "tuple", items: asCoordinates(list.items, marker.problem) }),
    );
  }
  // A double root, listed twice.
  const repeated =
    only?.kind === "named" &&
    list.items.every(
      (item) => item.kind === "named" && item.name.charAt(0) === only.name.charAt(0) && /^.(?:_\d)?$/.test(item.name),
    );
  return repeated ? by("A repeated root is listed once.", every(list.items, against)) : COUNTS_DIFFER;
}
