import { approximate, sameScalar, scalarKey } from "../numbers/identity.js";
import { binary, call, integer, substitute, type Tree, variablesOf } from "../syntax/tree.js";
import { bareValue } from "../values/parse.js";
import type { Value } from "../values/value.js";
import { usesLetter } from "./problem.js";

/** A formula in a letter that counts through the integers, which repeats every `cycle` counts, `period` further on. */
interface Family {
  at(count: number): Tree;
  cycle: number;
  period: Tree;
  length: number;
}

const MOST_MEMBERS = 12;

function familyOf(value: Value, problem: string): Family | null {
  if (value.kind !== "expression") return null;
  const [name = "", extra] = variablesOf(value.tree);
  if (extra || !/^[kmn]$/.test(name) || (problem ? usesLetter(problem, name) : name !== "k")) return null;
  const withCount = (count: Tree): Tree => substitute(value.tree, new Map([[name, count]]));
  const at = (count: number): Tree => withCount(integer(count));
  // (−1)ᵏ takes two counts to come round.
  for (const cycle of [1, 2]) {
    const step = binary("-", at(cycle), at(0));
    const later = withCount(binary("+", { kind: "symbol", name }, integer(cycle)));
    const length = Math.abs(approximate(step) ?? 0);
    if (length > 0 && sameScalar(later, binary("+", value.tree, step)))
      return { at, cycle, period: call("abs", step), length };
  }
  return null;
}

/** One formula, or a list of them for one unknown. */
function familiesOf(value: Value, problem: string): Family[] | null {
  const bare = bareValue(value);
  const items = bare.kind === "list" ? bare.items : [bare];
  if (
    items.length === 0 ||
    items.length > MOST_MEMBERS ||
    new Set(items.map((item) => (item.kind === "named" ? item.name : ""))).size > 1
  )
    return null;
  const families = items.map((item) => familyOf(item.kind === "named" ? item.value : item, problem));
  return families.every((family) => family !== null) ? families : null;
}

/** Where in the period of `longest` the members fall; `null` if a family does not repeat with that period. */
function phasesOf(families: Family[], longest: Family): string | null {
  const phases = new Set<string>();
  for (const { at, cycle, period, length } of families) {
    const repeats = Math.round(longest.length / length);
    if (repeats > MOST_MEMBERS || !sameScalar(binary("*", integer(repeats), period), longest.period)) return null;
    for (let count = 0; count < cycle * repeats; count++)
      phases.add(scalarKey(binary("mod", binary("/", at(count), longest.period), integer(1))));
  }
  return [...phases].sort().join();
}

/** π/2 + kπ and ±π/2 + 2kπ are the same solutions, if k only counts through the integers. */
export function isSameFamily(answer: Value, reference: Value, problem: string): boolean {
  const a = familiesOf(answer, problem);
  const b = a && familiesOf(reference, problem);
  if (!a || !b) return false;
  const longest = [...a, ...b].reduce((first, second) => (second.length > first.length ? second : first));
  // Doubles can tell that two plain progressions have different steps.
  const isShorter = ({ length }: Family): boolean => length < 0.9 * longest.length;
  if (a.length + b.length === 2 && longest.cycle === 1 && [...a, ...b].some(isShorter)) return false;
  const phases = phasesOf(a, longest);
  return phases !== null && phases === phasesOf(b, longest);
}
