import { exactValue, type Tree } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { compare, equal, gcd, rational } from "../../answers/numbers/rational.js";
import { type BinaryOperator, binary, call, integer } from "../../answers/syntax/tree.js";
import { determinant, fold, listOf, pairUp, terms } from "./collections.js";
import { membersOf } from "./integers.js";
import { EXTREME, isLargest, type Rule, readBy, rule } from "./phrases.js";
import { constant } from "./polynomial.js";
import { commonStep, DOTS, geometricSum } from "./progressions.js";
import type { Scope } from "./scope.js";
import { rationalValue, wholeValue } from "./translate.js";
import { COUNT, countOf, ORDINAL } from "./wording.js";

/** Reads a noun phrase that names one number, such as "the remainder when §0 is divided by §1". */
export function quantity(scope: Scope, words: string): Tree {
  return readBy(QUANTITIES, words.replace(/^the /, ""), scope);
}

/** The numbers of "§0 §1 and §2", or of two phrases joined by "and". */
function operands(scope: Scope, words: string): Tree[] {
  const list = words.replace(/^the (?:following )?(?:numbers|integers|fractions) /, "");
  const trees = /^§\d+(?: (?:and )?§\d+)*$/.test(list)
    ? scope.trees(list)
    : list.split(/ and (?=the )/).map((part) => quantity(scope, part));
  return trees.length > 1 ? trees : refuse();
}

function residue(scope: Scope, tree: Tree, modulus: Tree): Tree {
  const isInverse = tree.kind === "binary" && tree.operator === "^" && exactValue(tree.right)?.numerator === -1n;
  return isInverse && wholeValue(tree.right) ? inverse(scope, tree.left, modulus) : binary("mod", tree, modulus);
}

function inverse({ lean }: Scope, tree: Tree, modulus: Tree): Tree {
  const m = wholeValue(modulus);
  if (m < 2n || m > 3000n || gcd(wholeValue(tree), m) !== 1n) refuse();
  return lean.computed(`((intRange 0 ${m}).find? fun n => ${lean.whole(tree)} * n % ${m} == 1).getD 0`, "ℤ");
}

function digitsOf(scope: Scope, words: string, base = 10): string {
  const tree = quantity(scope, words);
  if (tree.kind === "numeral" && tree.base !== base) refuse();
  return `(digits ${base} ${scope.lean.natural(tree)})`;
}

/** Decimal digits of a number that is surely not negative. */
function lastDigits(scope: Scope, words: string, modulus: number): Tree {
  const tree = quantity(scope, words);
  if (scope.formulas.some((formula) => /\d_/.test(formula))) refuse();
  return scope.lean.computed(`${scope.lean.natural(tree)} % ${modulus}`, "ℕ");
}

function overMembers(scope: Scope, phrase: string, what: string): Tree {
  // "The prime factors of 12" may be 2, 3 or 2, 2, 3.
  if (/prime (?:factor|divisor)/.test(phrase) && !/distinct|different/.test(phrase)) refuse();
  const { code, size } = membersOf(phrase, scope);
  const count = (): Tree => scope.lean.computed(`${code}.length`, "ℕ");
  if (what === "number") return count();
  if (size === 0) refuse();
  if (what === "product") return scope.lean.computed(`${code}.foldl (· * ·) 1`, "ℤ");
  const sum = scope.lean.computed(`${code}.sum`, "ℤ");
  return what === "sum" ? sum : binary("/", sum, count());
}

function rounded(tree: Tree, place: string): Tree {
  const unit = binary("^", integer(10), constant(rational(BigInt(PLACES[place] ?? refuse()))));
  const shifted = binary("+", binary("/", tree, unit), binary("/", integer(1), integer(2)));
  // Which way a negative tie goes is a matter of convention.
  const { numerator, denominator } = rationalValue(shifted);
  return denominator === 1n && numerator <= 0n ? refuse() : binary("*", call("floor", shifted), unit);
}

const PLACES: Record<string, number> = {
  thousandth: -3,
  hundredth: -2,
  tenth: -1,
  integer: 0,
  "whole number": 0,
  ten: 1,
  hundred: 2,
  thousand: 3,
  "ten thousand": 4,
  "hundred thousand": 5,
  million: 6,
};
const THINGS = "(?:different |distinct )?(?:people|students|books|members|players)";
const OPERATIONS: Record<string, BinaryOperator> = {
  plus: "+",
  minus: "-",
  times: "*",
  "increased by": "+",
  "decreased by": "-",
  "multiplied by": "*",
  "divided by": "/",
};
export const OPERATION = `(${Object.keys(OPERATIONS).join("|")})`;

export function operate(left: Tree, name: string, right: Tree): Tree {
  // "Increased by 10%" adds no tenth.
  return right.kind === "quantity" ? refuse() : binary(OPERATIONS[name] ?? refuse(), left, right);
}

const MEAN = "(?:arithmetic )?(?:mean|average)";
const POINTS = "(?:the )?(?:two )?(?:points )?@ and @";

const QUANTITIES: Rule<Tree>[] = [
  rule("@", (scope, slot) => {
    const tree = scope.tree(slot);
    if (tree.kind === "matrix") refuse();
    return tree.kind === "binary" && tree.operator === "mod" ? residue(scope, tree.left, tree.right) : tree;
  }),
  rule("(?:(?:numerical|exact|simplified) )?(?:value|result) of (.+)", quantity),
  rule("(?:following )?(?:expression|sum|product|difference|quotient|fraction|number|integer|following) @", quantity),
  rule("(?:binary|octal) number @", (scope, slot) =>
    scope.tree(slot).kind === "numeral" ? scope.tree(slot) : refuse(),
  ),
  rule("(?:sum|product|difference|quotient) of @", (scope, slot) => {
    const tree = scope.tree(slot);
    return tree.kind === "binary" && scope.lean.unknownsOf(tree).length === 0 ? tree : refuse();
  }),
  rule(`result when (.+) is ${OPERATION} @`, (scope, left, name, right) =>
    /remainder|quotient/.test(left) ? refuse() : operate(quantity(scope, left), name, scope.tree(right)),
  ),
  rule("@ (percent )?of (.+)", (scope, share, percent, whole) => {
    const factor = percent ? binary("/", scope.tree(share), integer(100)) : scope.tree(share);
    return binary("*", factor, quantity(scope, whole));
  }),
  rule("(sum|product) of (.+)", (scope, name, list) => fold(name === "sum" ? "+" : "*", operands(scope, list))),
  rule("(positive )?difference (?:between|of) (.+)", (scope, positive, list) => {
    const [a, b, more] = operands(scope, list) as [Tree, Tree, Tree?];
    const difference = binary("-", a, b);
    if (more || (!positive && rationalValue(difference).numerator < 0n)) refuse();
    return positive ? call("abs", difference) : difference;
  }),
  rule(`${MEAN} of (.+)`, (scope, list) => {
    const trees = operands(scope, list);
    return binary("/", fold("+", trees), integer(trees.length));
  }),
  rule("median of (.+)", (scope, list) => {
    const sorted = operands(scope, list).toSorted((a, b) => compare(rationalValue(a), rationalValue(b)));
    const middle = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]] as Tree[];
    return binary("/", fold("+", middle), integer(2));
  }),
  rule("reciprocal of (.+)", (scope, words) => binary("/", integer(1), quantity(scope, words))),
  rule("absolute value of (.+)", (scope, words) => call("abs", quantity(scope, words))),
  rule("(square|cube) of (.+)", (scope, name, words) =>
    binary("^", quantity(scope, words), integer(name === "square" ? 2 : 3)),
  ),
  rule("@ (squared|cubed)", (scope, slot, name) => binary("^", scope.tree(slot), integer(name === "squared" ? 2 : 3))),
  rule("(?:positive )?square root of (.+)", (scope, words) => call("sqrt", quantity(scope, words))),
  rule("logarithm of @ to base @", (scope, slot, base) => call("log", scope.tree(slot), scope.tree(base))),
  rule("cube root of (.+)", (scope, words) => call("root", quantity(scope, words), integer(3))),
  rule("(?:(?:greatest|largest|highest) common (?:divisor|factor)|gcd|gcf) of (.+)", (scope, list) =>
    call("gcd", ...operands(scope, list)),
  ),
  rule("(?:(?:least|lowest|smallest) (?:positive )?common multiple|lcm) of (.+)", (scope, list) =>
    call("lcm", ...operands(scope, list)),
  ),
  rule("remainder (?:when|of) (.+?) (?:(?:when )?(?:it )?is |when )?divided by @", (scope, words, divisor) =>
    binary("mod", quantity(scope, words), scope.tree(divisor)),
  ),
  rule("modulo @ (?:remainder|residue) of (.+)", (scope, modulus, words) =>
    residue(scope, quantity(scope, words), scope.tree(modulus)),
  ),
  rule("(?:multiplicative |modular )?inverse (?:of|to) @ modulo @", (scope, slot, modulus) =>
    inverse(scope, scope.tree(slot), scope.tree(modulus)),
  ),
  rule("(?:(?:remainder|residue) of )?@ modulo @", (scope, slot, modulus) =>
    residue(scope, scope.tree(slot), scope.tree(modulus)),
  ),
  rule("(?:remainder|residue) of @", (scope, slot) => (/mod/.test(scope.raw(slot)) ? quantity(scope, slot) : refuse())),
  rule("(?:units?'?|ones'?|last) digit (?:of|in) (.+)", (scope, words) => lastDigits(scope, words, 10)),
  rule("(tens|hundreds) digit (?:of|in) (.+)", (scope, place, words) => {
    const unit = place === "tens" ? 10 : 100;
    return call("floor", binary("/", lastDigits(scope, words, 10 * unit), integer(unit)));
  }),
  rule("last (two|three) digits of (.+)", (scope, count, words) =>
    lastDigits(scope, words, count === "two" ? 100 : 1000),
  ),
  rule("(sum|number) of (?:the )?digits (?:of|in) (.+)", (scope, what, words) => {
    const [, base = "ten", rest = words] =
      new RegExp(`^the base (${COUNT}) (?:representation|expression) of (.+)$`).exec(words) ?? [];
    const digits = digitsOf(scope, rest, countOf(base, scope.formulas));
    return scope.lean.computed(`${digits}.${what === "sum" ? "sum" : "length"}`, "ℕ");
  }),
  rule("number of (?:(?:trailing|terminal) zeroe?s (?:of|in)|zeroe?s (?:are )?at the end of) (.+)", (scope, words) =>
    scope.lean.computed(`(${digitsOf(scope, words)}.takeWhile (· == 0)).length`, "ℕ"),
  ),
  rule(`(number|sum|product|${MEAN}) of (.+)`, (scope, what, phrase) => overMembers(scope, phrase, what)),
  rule(`${EXTREME} (?:possible )?(.+)`, (scope, word, phrase) => {
    const { code, size } = membersOf(phrase, scope, isLargest(word) ? "greatest" : "least");
    return size > 0 ? scope.lean.computed(`${code}.${isLargest(word) ? "getLastD" : "headD"} 0`, "ℤ") : refuse();
  }),
  rule("(?:unique )?((?:\\w+ )?integer §\\d+ .+)", (scope, phrase) => {
    const { code, size } = membersOf(phrase, scope);
    return size === 1 ? scope.lean.computed(`${code}.headD 0`, "ℤ") : refuse();
  }),
  rule(
    `sum of the first (${COUNT}) (?:positive )?(odd |even )?(?:positive )?(?:integers|natural numbers|counting numbers)`,
    (scope, count, parity) => {
      const k: Tree = { kind: "symbol", name: "k" };
      const doubled = binary("*", integer(2), k);
      const body = parity ? binary("-", doubled, integer(parity === "odd " ? 1 : 0)) : k;
      return {
        kind: "series",
        operator: "sum",
        index: "k",
        from: integer(1),
        to: integer(countOf(count, scope.formulas)),
        body,
      };
    },
  ),
  rule(
    `(${ORDINAL}) term (?:of|in) the (arithmetic|geometric) (?:sequence|progression) @@`,
    (scope, place, kind, list) => {
      const [first, ...rest] = terms(scope, list) as [Tree];
      const steps = binary("-", integer(countOf(place, scope.formulas)), integer(1));
      if (kind === "geometric") return binary("*", first, binary("^", commonStep([first, ...rest], kind), steps));
      return binary("+", first, binary("*", steps, commonStep([first, ...rest], "arithmetic")));
    },
  ),
  rule(
    `distance (?:in units )?between ${POINTS}|distance from (?:the point )?@ to (?:the point )?@`,
    (scope, a, b, c, d) =>
      call(
        "sqrt",
        fold(
          "+",
          pairUp(scope, a || c, b || d, (p, q) => binary("^", binary("-", p, q), integer(2))),
        ),
      ),
  ),
  rule("distance (?:in units )?(?:between|from) the origin (?:and|to) (?:the point )?@", (scope, point) =>
    call(
      "sqrt",
      fold(
        "+",
        pairUp(scope, point, point, (p, q) => binary("*", p, q)),
      ),
    ),
  ),
  rule(
    `slope of (?:the|a) line (?:that )?(?:pass(?:es|ing) through|through|contain(?:s|ing)) ${POINTS}`,
    (scope, a, b) => {
      const [run, rise, more] = pairUp(scope, a, b, (p, q) => binary("-", q, p));
      return run && rise && !more ? binary("/", rise, run) : refuse();
    },
  ),
  rule(
    `(.+?)(?: rounded| expressed)?(?: as a decimal)? to the nearest (${Object.keys(PLACES).join("|")})`,
    (scope, words, place) => rounded(quantity(scope, words), place),
  ),
  rule("percent that @ is of @", (scope, part, whole) =>
    binary("/", binary("*", integer(100), scope.tree(part)), scope.tree(whole)),
  ),
  rule("(?:sum of the )?infinite geometric series @", (scope, slot) => {
    const [, written = ""] = new RegExp(`^(.*)[-+]\\s*(?:${DOTS.source})$`, "s").exec(scope.raw(slot)) ?? refuse();
    return geometricSum(scope.parse(written));
  }),
  rule(
    "number of (?:numbers|terms|integers) (?:are )?(?:there )?in the (?:list|arithmetic sequence) @",
    (scope, slot) => {
      const [head, tail, more] = scope
        .raw(slot)
        .split(DOTS)
        .map((run) => listOf(scope, run)) as [Tree[], Tree[]?, Tree[]?];
      const step = commonStep(head, "arithmetic");
      if (!tail || more || head.length < 3) refuse();
      const [first, last] = [head[0], tail.at(-1)] as [Tree, Tree];
      const count = binary("+", binary("/", binary("-", last, first), step), integer(1));
      if (tail.length > 1 && !equal(rationalValue(commonStep(tail, "arithmetic")), rationalValue(step))) refuse();
      return wholeValue(count) > head.length ? count : refuse();
    },
  ),
  rule("(determinant of (?:the matrix )?)?@", (scope, named, slot) => {
    const formula = scope.raw(slot);
    const tree = scope.parse(formula.replaceAll("vmatrix", "pmatrix").replace(/^\\det/, ""));
    return tree.kind === "matrix" && (named || /vmatrix|^\\det/.test(formula)) ? determinant(tree.rows) : refuse();
  }),
  rule(
    `number of ways (?:can|to choose) (?:a committee of )?(${COUNT}) ${THINGS} (?:be (?:selected|chosen) )?from (?:a (?:group|class|club|team) of )?(${COUNT})(?: ${THINGS})?`,
    (scope, ...counts) => call("binomial", ...counts.map((count) => integer(countOf(count, scope.formulas))).reverse()),
  ),
  rule("dot product of (?:the vectors )?@ and @", (scope, a, b) =>
    fold(
      "+",
      pairUp(scope, a, b, (p, q) => binary("*", p, q)),
    ),
  ),
  rule(
    "number of (?:distinct )?(?:ways to arrange|arrangements of) the letters (?:of|in) the word ([a-z]+)",
    (_, word) => {
      const repeats = [...new Set(word)].map((letter) => call("factorial", integer(word.split(letter).length - 1)));
      return binary("/", call("factorial", integer(word.length)), fold("*", repeats));
    },
  ),
];
