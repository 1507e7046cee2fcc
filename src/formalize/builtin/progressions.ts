import type { Tree } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { equal, magnitude, rational } from "../../answers/numbers/rational.js";
import { binary, integer } from "../../answers/syntax/tree.js";
import { constant } from "./polynomial.js";
import { rationalValue } from "./translate.js";

export const DOTS = /\\[lc]?dots[bcm]?/;

/** The common difference or ratio of the terms; refuses when they have none. */
export function commonStep(terms: Tree[], kind: "arithmetic" | "geometric"): Tree {
  const operator = kind === "arithmetic" ? "-" : "/";
  const steps = terms.slice(1).map((term, index) => binary(operator, term, terms[index] as Tree));
  const [first = refuse()] = steps;
  return steps.every((step) => equal(rationalValue(step), rationalValue(first))) ? first : refuse();
}

/** The sum of `a + ar + ar^2 + \dots`, where that converges. */
export function geometricSum(series: Tree): Tree {
  const termsOf = (tree: Tree): Tree[] => {
    if (tree.kind !== "binary" || !"+-".includes(tree.operator)) return [tree];
    return [...termsOf(tree.left), tree.operator === "+" ? tree.right : { kind: "negate", operand: tree.right }];
  };
  const terms = termsOf(series);
  const ratio = commonStep(terms, "geometric");
  const { numerator, denominator } = rationalValue(ratio);
  if (magnitude(numerator) >= denominator) refuse();
  return binary("/", terms[0] as Tree, binary("-", integer(1), ratio));
}

/** Turns `1 + 3 + 5 + \dots + 99` or `1 - 2 + 3 - \dots - 100` into a series, which `hold` gives a name. */
export function expandDots(formula: string, hold: (series: Tree) => string): string {
  if (!DOTS.test(formula)) return formula;
  const compact = formula.replace(/\s/g, "").replace(DOTS, "…");
  const [, before = "", head = "", tail = "", after = ""] =
    /^(|.*[({=])(\d+(?:[-+]\d+){2,})[-+]…((?:[-+]\d+)+)(|[)}=].*)$/.exec(compact) ?? refuse();
  const [first, last] = [head, tail].map((run) => (run.match(/[-+]?\d+/g) ?? []).map(BigInt)) as [bigint[], bigint[]];
  const [start = 0n, second = 0n] = first;
  const sign = second < 0n ? -1n : 1n;
  const step = sign * second - start || refuse();
  const termAt = (k: bigint): bigint => sign ** (k % 2n) * (start + step * k);
  const end = last.at(-1) ?? 0n;
  const count = ((end < 0n ? -end : end) - start) / step + 1n;
  const offset = count - BigInt(last.length);
  const fits = (run: bigint[], from: bigint): boolean => run.every((term, k) => term === termAt(from + BigInt(k)));
  if (offset < first.length || !fits(first, 0n) || !fits(last, offset)) refuse();
  const k: Tree = { kind: "symbol", name: "k" };
  const size = binary("+", constant(rational(start)), binary("*", constant(rational(step)), k));
  const body = sign < 0n ? binary("*", binary("^", constant(rational(-1n)), k), size) : size;
  const to = constant(rational(count - 1n));
  return before + hold({ kind: "series", operator: "sum", index: "k", from: integer(0), to, body }) + after;
}
