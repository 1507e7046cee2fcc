import { exactValue, type Tree } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { floor, magnitude, negate } from "../../answers/numbers/rational.js";
import { contains, integer, substitute } from "../../answers/syntax/tree.js";
import { divisorsOf } from "./divisors.js";
import { type Rule, readBy, rule } from "./phrases.js";
import { holds, type Scope } from "./scope.js";
import { rationalValue, wholeValue } from "./translate.js";
import { COUNT, countOf } from "./wording.js";

/**
 * One thing said of an integer `n`. Lean decides `code`; `test` is the same condition, and serves only to find the
 * range that Lean must search.
 */
interface Condition {
  low?: number;
  high?: number;
  code?: string;
  test?(n: number): boolean;
  /** A Lean list of naturals that holds every member. */
  among?: string;
  /** Values at which the wording is unclear, as at the ends of "between". None may pass the other conditions. */
  unclear?: number[];
  /** An inequality may bound the set without saying where. */
  mayBound?: boolean;
}

/** The most integers that Lean is asked to try. */
const MAX_SEARCH = 3000;

function small(tree: Tree): number {
  const value = Number(wholeValue(tree));
  return Math.abs(value) <= 1e12 ? value : refuse();
}

function positive(tree: Tree): number {
  return small(tree) > 0 ? small(tree) : refuse();
}

function isPrime(n: number): boolean {
  return n > 1 && divisorsOf(BigInt(n)).length === 2;
}

function leaves(scope: Scope, divisor: Tree, rest: Tree = integer(0)): Condition {
  const [d, r] = [positive(divisor), small(rest)];
  return { code: `n % ${scope.lean.whole(divisor)} = ${r}`, test: (n) => ((n % d) + d) % d === r };
}

function not({ code, test }: Condition): Condition {
  return code && test ? { code: `¬(${code})`, test: (n) => !test(n) } : refuse();
}

function multipleOf(scope: Scope, list: string, joiner: string): Condition {
  const each = list.split(` ${joiner} `).flatMap((slots) => scope.trees(slots).map((tree) => leaves(scope, tree)));
  const code = `(${each.map((condition) => condition.code).join(joiner === "or" ? " ∨ " : " ∧ ")})`;
  return { code, test: (n) => each[joiner === "or" ? "some" : "every"]((condition) => condition.test?.(n)) };
}

function dividing(scope: Scope, list: string): Condition[] {
  return scope.trees(list).map((tree) => {
    const value = positive(tree);
    const code = `${scope.lean.whole(tree)} % n = 0`;
    return { low: 1, high: value, among: `divisors ${scope.lean.natural(tree)}`, code, test: (n) => value % n === 0 };
  });
}

function power(degree: number): Condition {
  return {
    code: `(natRange 0 (2 ^ (n.toNat.log2 / ${degree} + 1))).any (fun k => (k : ℤ) ^ ${degree} == n) = true`,
    test: (n) => Math.round(n ** (1 / degree)) ** degree === n,
    unclear: [0, -1],
  };
}

const PRIME: Condition = { low: 2, code: "isPrime n.toNat = true", test: isPrime };

const ADJECTIVES: Rule<Condition[]>[] = [
  rule("positive|natural|counting", () => [{ low: 1 }]),
  rule("negative", () => [{ high: -1 }]),
  rule("non ?negative", () => [{ low: 0 }]),
  rule("distinct|different|integer|integral|whole number", () => []),
  rule("(odd|even)", (scope, parity) => [leaves(scope, integer(2), integer(parity === "odd" ? 1 : 0))]),
  rule("prime", () => [PRIME]),
  rule("composite", () => [{ low: 4, ...not(PRIME) }]),
  rule("(?:a )?perfect (square|cube)s?", (_, kind) => [power(kind === "square" ? 2 : 3)]),
  rule(`(${COUNT}) digit`, (scope, count) => {
    const length = countOf(count, scope.formulas);
    // "The smallest two-digit integer" may be -99, so this sets no sign; `membersOf` asks for one.
    return length > 1 && length < 10 ? [{ low: 10 ** (length - 1), high: 10 ** length - 1 }] : refuse();
  }),
];

const NOUNS: Rule<Condition[]>[] = [
  rule("integers?|integer (?:solutions?|values?)", () => []),
  rule("(?:whole )?numbers?", () => [{ low: 0, unclear: [0] }]),
  rule("primes?", () => [PRIME]),
  rule("perfect (square|cube)s?", (_, kind) => [{ low: 0 }, power(kind === "square" ? 2 : 3)]),
  rule("(?:common )?multiples? of (?:both )?@@", (scope, list) => [multipleOf(scope, list, "and")]),
  rule("(?:common )?(?:divisors?|factors?) of (?:both )?@@", dividing),
  rule("proper (?:divisors?|factors?) of @", (scope, n) => [...dividing(scope, n), { high: small(scope.tree(n)) - 1 }]),
];

const below = (tree: Tree): number => -Number(floor(negate(rationalValue(tree)))) - 1;
const above = (tree: Tree): number => Number(floor(rationalValue(tree))) + 1;

const CLAUSES: Rule<Condition[]>[] = [
  rule("(?:less|smaller) than @|below @", (scope, a, b) => [{ high: below(scope.tree(a || b)) }]),
  rule("(?:greater|larger|more) than @|above @", (scope, a, b) => [{ low: above(scope.tree(a || b)) }]),
  rule("(?:less than or equal to|at most|not exceeding|no more than) @", (scope, a) => [
    { high: above(scope.tree(a)) - 1 },
  ]),
  rule("(?:greater than or equal to|at least) @", (scope, a) => [{ low: below(scope.tree(a)) + 1 }]),
  rule("from @ (?:to|through) @(?: inclusive)?|between @ and @ inclusive", (scope, a, b, c, d) => [
    { low: below(scope.tree(a || c)) + 1, high: above(scope.tree(b || d)) - 1 },
  ]),
  rule("(strictly )?between @ and @", (scope, strictly, a, b) => {
    const [low, high] = [scope.tree(a), scope.tree(b)];
    if (strictly) return [{ low: above(low), high: below(high) }];
    const unclear = [low, high].filter((end) => above(end) - below(end) === 2).map(small);
    return [{ low: below(low) + 1, high: above(high) - 1, unclear }];
  }),
  rule("(not )?(?:divisible by|(?:a )?multiples? of) (?:both |each of )?@@", (scope, negated, list) => {
    if (!negated) return [multipleOf(scope, list, "and")];
    return scope.trees(list).length === 1 ? [not(multipleOf(scope, list, "and"))] : refuse();
  }),
  rule("(?:divisible by|(?:a )?multiples? of) (?:either )?(§\\d+(?: §\\d+)* or §\\d+)", (scope, list) => [
    multipleOf(scope, list, "or"),
  ]),
  rule("(?:a )?(?:divisors?|factors?) of (?:both )?@@", dividing),
  rule("(?:relatively prime|coprime) (?:to|with) @", (scope, slot) => {
    const factors = divisorsOf(BigInt(positive(scope.tree(slot)))).map(Number);
    const code = `Nat.gcd n.natAbs ${scope.lean.natural(scope.tree(slot))} = 1`;
    return [{ code, test: (n) => factors.every((d) => d === 1 || n % d !== 0) }];
  }),
  rule("(?:(?:has|have|leaves?|gives?) )?a remainder of @ when divided by @", (scope, rest, divisor) => [
    leaves(scope, scope.tree(divisor), scope.tree(rest)),
  ]),
  rule("congruent to @ modulo @", (scope, rest, modulus) => {
    const m = positive(scope.tree(modulus));
    return [leaves(scope, scope.tree(modulus), integer(((small(scope.tree(rest)) % m) + m) % m))];
  }),
  rule("(?:satisf(?:y|ies|ying)|such that|for which|with|in the solution set of|to|of)? ?(?:the \\w+ )?@@", relations),
  rule("(?:an? )?(odd|even|prime|composite|positive|negative|perfect \\w+)(?: numbers?)?", (scope, adjective) =>
    readBy(ADJECTIVES, adjective, scope),
  ),
];

function relations(scope: Scope, list: string): Condition[] {
  const trees = scope.trees(list);
  const [variable = refuse(), other] = new Set(trees.flatMap((tree) => scope.lean.unknownsOf(tree)));
  if (other) refuse();
  scope.lean.bind(variable, "(n : ℚ)");
  return trees.map((tree) => {
    // Far solutions could hide behind large constants.
    const isTame = !contains(tree, (node) => magnitude(exactValue(node)?.numerator ?? 0n) > 1000n);
    const code = scope.lean.proposition(tree);
    if (scope.lean.takeGuards().length > 0) refuse();
    const test = (n: number): boolean => holds(substitute(tree, new Map([[variable, integer(n)]])));
    return { code, test, mayBound: isTame && tree.kind === "relation" && !tree.operators.includes("≡") };
  });
}

/** Reads the longest leading phrase that `rules` know, and gives the words after it. */
function take(rules: Rule<Condition[]>[], words: string[], scope: Scope, into: Condition[]): string[] | null {
  for (let length = Math.min(words.length, 12); length > 0; length--) {
    const phrase = words.slice(0, length).join(" ");
    if (!rules.some(([pattern]) => pattern.test(phrase))) continue;
    into.push(...readBy(rules, phrase, scope));
    return words.slice(length);
  }
  return null;
}

const LINKS = new Set(["that", "which", "are", "is", "there", "and", "but", "also", "lie"]);

function conditionsOf(phrase: string, scope: Scope): Condition[] {
  const conditions: Condition[] = [];
  let words = phrase.replace(/^(?:all )?(?:of )?(?:the )?/, "").split(" ");
  const isNoun = /^(?:primes?|integers?|perfect \w+)(?! (?:\w+ )?(?:number|integer|divisor|factor|multiple))/;
  while (!isNoun.test(words.join(" ")) && !/^whole numbers?(?! divisor| factor)/.test(words.join(" "))) {
    const rest = take(ADJECTIVES, words, scope, conditions);
    if (!rest) break;
    words = rest;
  }
  words = take(NOUNS, words, scope, conditions) ?? refuse();
  // The name of the integer, as in "integers $n$" or "values of $n$".
  const named = words[0] === "of" ? 1 : 0;
  if (words[named]?.startsWith("§") && /^[a-z]$/.test(scope.raw(words[named]))) words = words.slice(named + 1);
  while (words.length > 0) {
    words = LINKS.has(words[0] ?? "") ? words.slice(1) : (take(CLAUSES, words, scope, conditions) ?? refuse());
  }
  return conditions;
}

/**
 * A described set of integers, as a Lean list in increasing order. With `only`, just enough of it to hold that end.
 * @example "odd multiples of 3 between 10 and 100"
 */
export function membersOf(phrase: string, scope: Scope, only?: "least" | "greatest"): { code: string; size: number } {
  if (/ digit integer/.test(phrase) && !/positive/.test(phrase) && only !== "greatest") refuse();
  // Some authors count negative divisors.
  const isPositive = only === "greatest" || /positive|prime|proper|whole|natural/.test(phrase);
  if (!isPositive && /divisor|integ.* factor/.test(phrase)) refuse();
  // A mere "number" need not be whole.
  if (!/integ|whole|natural|counting|prime|composite|odd|even|digit|perfect|divi|multiple|factor/.test(phrase))
    refuse();
  const conditions = conditionsOf(phrase, scope);
  const passes = (n: number): boolean => conditions.every(({ test }) => test?.(n) ?? true);
  const least = Math.max(...conditions.map(({ low = -Infinity }) => low));
  const most = Math.min(...conditions.map(({ high = Infinity }) => high));
  const among = conditions.find((condition) => condition.among);
  const pool = among?.high ? [...new Set(divisorsOf(BigInt(among.high)))].map(Number) : null;
  const [low, high] = pool ? [least, most] : searchRange(least, most, passes, conditions, only);
  const range = pool ?? Array.from({ length: high - low + 1 }, (_, index) => low + index);
  const members = range.filter((n) => low <= n && n <= high && passes(n));
  if (conditions.some(({ unclear = [] }) => unclear.some((n) => members.includes(n)))) refuse();
  const source = among ? `(${among.among}).map fun (d : ℕ) => (d : ℤ)` : `intRange (${low}) (${high})`;
  const bounds = among ? [low > 1 && `${low} ≤ n`, high !== among.high && `n ≤ ${high}`] : [];
  const tests = [...bounds, ...conditions.map((each) => each !== among && each.code)].filter(Boolean);
  const code = tests.length > 0 ? `(${source}).filter fun (n : ℤ) => decide (${tests.join(" ∧ ")})` : source;
  return { code: `(${code})`, size: members.length };
}

function searchRange(
  least: number,
  most: number,
  passes: (n: number) => boolean,
  conditions: Condition[],
  only: "least" | "greatest" | undefined,
): [number, number] {
  const start = only === "least" ? least : only === "greatest" ? most : Number.NaN;
  if (Number.isFinite(start)) {
    const direction = only === "least" ? 1 : -1;
    for (let n = start; Math.abs(n - start) < MAX_SEARCH && least <= n && n <= most; n += direction) {
      if (passes(n)) return direction > 0 ? [start, n] : [n, start];
    }
    return refuse();
  }
  if (most - least < MAX_SEARCH) return least <= most ? [least, most] : refuse();
  const bounds = conditions.filter(({ mayBound }) => mayBound);
  const isAllowed = (n: number): boolean => least <= n && n <= most && bounds.every(({ test }) => test?.(n));
  const near = Array.from({ length: 2201 }, (_, index) => index - 1100).filter(isAllowed);
  const far = Array.from({ length: 60 }, (_, index) => Math.round(1100 * 1.4 ** index));
  const [low = refuse(), high = low] = [near[0], near.at(-1)];
  if (far.some((n) => (only !== "least" && isAllowed(n)) || (only !== "greatest" && isAllowed(-n)))) refuse();
  // One more at each end lets Lean see the condition fail there.
  const from = only === "greatest" ? (near.findLast(passes) ?? refuse()) : low - 1;
  const to = only === "least" ? (near.find(passes) ?? refuse()) : high + 1;
  return [Math.max(least, from), Math.min(most, to)];
}
