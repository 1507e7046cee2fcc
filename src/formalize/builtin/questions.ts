import { exactValue, type Tree } from "../../answers/index.js";
import { attempt, refuse } from "../../answers/limits.js";
import { divide, format, multiply, negate, rational, ZERO } from "../../answers/numbers/rational.js";
import { binary, contains, integer } from "../../answers/syntax/tree.js";
import { fold, pairUp } from "./collections.js";
import { relation, sidesOf, solve, withoutLogarithm } from "./equations.js";
import { EXTREME, isLargest, type Rule, readBy, rule } from "./phrases.js";
import { constant, discriminant, longDivision, polynomialOf, treeOf } from "./polynomial.js";
import { OPERATION, operate, quantity } from "./quantities.js";
import { surdOf } from "./roots.js";
import type { Scope } from "./scope.js";
import { rationalValue } from "./translate.js";
import { COUNT, countOf } from "./wording.js";

/** Reads what is asked for, and gives the predicate. */
export function ask(scope: Scope, words: string): string {
  return readBy(QUESTIONS, words.replace(/^the /, ""), scope);
}

const ANSWER: Tree = { kind: "symbol", name: "answer_" };

function bindAll(scope: Scope, trees: Tree[]): string[] {
  const names = [...new Set(trees.flatMap((tree) => scope.lean.unknownsOf(tree)))].toSorted();
  return names.map((name) => scope.lean.bind(name));
}

/** `∀ variables, hypotheses → conclusion`, under the guards met while writing them. */
function forAll({ lean }: Scope, variables: string[], hypotheses: string[], conclusion: string): string {
  const guards = lean.takeGuards();
  // Roots and unknown exponents are exact for few rationals, so a ∀ over them would say too little.
  if (guards.some((guard) => !guard.endsWith("≠ 0"))) refuse();
  return `∀ ${variables.join(" ")} : ℚ, ${[...guards, ...hypotheses, conclusion].join(" → ")}`;
}

function needsNoConditions(scope: Scope): void {
  if (scope.conditions.length > 0) refuse();
}

function closedValue(scope: Scope, tree: Tree): string {
  const { lean } = scope;
  const plain = attempt(() => lean.text(tree));
  if (plain !== null) return lean.predicate("ℚ", `answer = ${plain}`);
  const { coefficient, radicand } = surdOf(tree);
  if (radicand === 1n) return lean.predicate("ℚ", `answer = ${lean.text(coefficient)}`);
  const sign = rationalValue(coefficient).numerator < 0n ? "answer < 0" : "0 ≤ answer";
  const isRoot = tree.kind === "call" && tree.name === "sqrt" && exactValue(tree.args[0] as Tree);
  const square = isRoot
    ? (tree.args[0] as Tree)
    : binary("*", binary("^", coefficient, integer(2)), constant(rational(radicand)));
  return lean.predicate("ℚ", `${sign} ∧ answer ^ 2 = ${lean.text(square)}`);
}

/** The value of an expression: a constant, a function of its variables, or a number that the conditions fix. */
function expressionValue(scope: Scope, tree: Tree, isIdentity = false): string {
  const { lean, conditions } = scope;
  const unknowns = lean.unknownsOf(tree);
  if (conditions.length === 0 && unknowns.length === 0) return closedValue(scope, tree);
  const mentioned = new Set(conditions.flatMap((condition) => lean.unknownsOf(condition)));
  if (tree.kind === "symbol" && mentioned.size === 1 && mentioned.has(tree.name))
    return solutions(scope, conditions, "all");
  const variables = bindAll(scope, [tree, ...conditions]);
  const hypotheses = conditions.map((condition) => lean.proposition(condition));
  const value = lean.text(tree);
  if (unknowns.length === 0) refuse();
  if (conditions.some(sidesOf)) {
    if (!unknowns.every((name) => mentioned.has(name))) refuse();
    return lean.predicate("ℚ", forAll(scope, variables, hypotheses, `answer = ${value}`));
  }
  if (!isIdentity || tree.kind === "symbol" || variables.length > 4) refuse();
  return functionOf(scope, variables, forAll(scope, variables, hypotheses, `answer ${variables.join(" ")} = ${value}`));
}

function functionOf({ lean }: Scope, variables: string[], body: string): string {
  return lean.predicate(`${"ℚ → ".repeat(variables.length)}ℚ`, body);
}

type Wanted = "one" | "all" | "largest" | "smallest" | "sum" | "product" | "number";

function solutions(scope: Scope, written: Tree[], wanted: Wanted, adjectives = ""): string {
  const { lean } = scope;
  const [variable = refuse(), other] = new Set(written.flatMap((tree) => lean.unknownsOf(tree)));
  if (other) refuse();
  const x: Tree = { kind: "symbol", name: variable };
  const conditions = written.flatMap(withoutLogarithm);
  if (/positive/.test(adjectives)) conditions.push(relation(x, ">", integer(0)));
  if (/negative/.test(adjectives)) conditions.push(relation(x, "<", integer(0)));
  const isReal = /real/.test(adjectives) || wanted === "largest" || wanted === "smallest";
  const found = attempt(() => solve(conditions, variable, isReal));
  const isAggregate = wanted === "sum" || wanted === "product";
  if (isAggregate && conditions.length === 1) {
    const byCoefficients = attempt(() => vieta(scope, conditions[0] as Tree, variable, wanted, adjectives));
    // With a repeated root, the wording rarely says whether it counts twice.
    const degree = attempt(
      () => polynomialOf(fold("-", sidesOf(conditions[0] as Tree) ?? refuse()), variable).length - 1,
    );
    if (!found && byCoefficients) return byCoefficients;
    if (degree && found && found.length < degree) refuse();
  }
  if (!found || found.length === 0) return refuse();
  const satisfies = (name: string): string => {
    lean.bind(variable, name);
    const propositions = conditions.map((condition) => lean.proposition(condition));
    return [...lean.takeGuards(), ...propositions].join(" ∧ ");
  };
  if ((wanted === "one" || wanted === "all") && found.length === 1) return lean.predicate("ℚ", satisfies("answer"));
  if (wanted === "one") return refuse();
  if (wanted === "all") {
    const count = `answer.length = ${found.length} ∧ answer.eraseDups.length = ${found.length}`;
    return lean.predicate("List ℚ", `${count} ∧ answer.all (fun x => decide (${satisfies("x")})) = true`);
  }
  const list = `(([${found.map(format).join(", ")}] : List ℚ).filter fun x => decide (${satisfies("x")}))`;
  const result = {
    largest: "getLastD 0",
    smallest: "headD 0",
    sum: "sum",
    product: "foldl (· * ·) 1",
    number: "length",
  };
  return lean.predicate("ℚ", `answer = (${list}.${result[wanted]} : ℚ)`);
}

/** The sum or product of a quadratic's two roots, where those are not rational. */
function vieta(scope: Scope, equation: Tree, variable: string, wanted: "sum" | "product", adjectives: string): string {
  const difference = fold("-", sidesOf(equation) ?? refuse());
  const polynomial = polynomialOf(difference, variable);
  const sign = polynomial.length === 3 ? discriminant(polynomial).numerator : 0n;
  if (sign === 0n || (sign < 0n && /real/.test(adjectives))) refuse();
  const leading = constant(polynomial[2] ?? ZERO);
  const replaced: [number, Tree] =
    wanted === "sum"
      ? [1, { kind: "negate", operand: binary("*", leading, ANSWER) }]
      : [0, binary("*", leading, ANSWER)];
  return identity(scope, difference, treeOf(polynomial, variable, new Map([replaced])));
}

/** `∀ x, left = right`, where the answer is a number inside `right`, or with `isFunction` a function of `x`. */
function identity(scope: Scope, left: Tree, right: Tree, isFunction = false): string {
  const { lean } = scope;
  const variables = bindAll(scope, [left]);
  lean.bind("answer_", isFunction ? `(answer ${variables.join(" ")})` : "answer");
  const body = forAll(scope, variables, [], `${lean.typed(left)} = ${lean.text(right)}`);
  return isFunction ? functionOf(scope, variables, body) : lean.predicate("ℚ", body);
}

function onlyVariable(scope: Scope, tree: Tree): string {
  needsNoConditions(scope);
  const [variable = refuse(), other] = scope.lean.unknownsOf(tree);
  return other ? refuse() : variable;
}

/** The equations that a question about solutions refers to: its own, or else the problem's. */
function equationsOf(scope: Scope, list: string, noun: string): Tree[] {
  const own = scope.trees(list).map((tree) => {
    const isPolynomial = tree.kind !== "relation" && /root|zero/.test(noun);
    return isPolynomial ? relation(tree, "=", integer(0)) : tree;
  });
  return [...own, ...scope.conditions];
}

function askSolutions(
  scope: Scope,
  wanted: Wanted,
  adjectives: string,
  noun: string,
  name: string,
  list: string,
): string {
  // In "values of $x$" the formula is a name, and in "roots of $p$" it is what must be solved.
  if (!name && /^§\d+$/.test(list) && /^[a-zA-Z]$/.test(scope.raw(list)) && !/root|zero/.test(noun)) {
    return askSolutions(scope, wanted, adjectives, noun, list, "");
  }
  const equations = equationsOf(scope, list, noun);
  const named = name ? scope.tree(name) : undefined;
  if (named && !(named.kind === "symbol" && equations.some((tree) => scope.lean.unknownsOf(tree).includes(named.name))))
    refuse();
  return solutions(scope, equations, wanted, adjectives);
}

export function inBase(scope: Scope, tree: Tree, base: number): string {
  const { lean } = scope;
  needsNoConditions(scope);
  if (base === 10) return closedValue(scope, tree);
  // The digits are read as a decimal number, which has no room for larger ones.
  if (base < 2 || base > 10) refuse();
  rationalValue(tree);
  return lean.predicate("ℚ", `answer = ((ofDigits 10 (digits ${base} ${lean.natural(tree)}) : ℕ) : ℚ)`);
}

/** A sum of numerals in base 8 is wanted in base 8 or in base 10; without being told, neither can be assumed. */
function plainValue(scope: Scope, tree: Tree, isIdentity: boolean): string {
  const mentionsBase = scope.formulas.some((formula) => /\d_\{?\d/.test(formula) && !/\\log/.test(formula));
  return mentionsBase ? refuse() : expressionValue(scope, tree, isIdentity);
}

const SOLUTIONS =
  "(?:all )?(?:of )?(?:the )?((?:(?:real|positive|negative|possible|distinct|different|unique|two) )*)(solutions?|roots?|zeros|values?|(?:real )?numbers?)(?: (?:of |for )?(§\\d+)(?= (?!and)|$))??" +
  "(?: (?:to|of|in|for which|such that|so that|for|(?:that |which )?satisf(?:y|ies|ying)) (?:the )?(?:following )?(?:(?:quadratic )?(?:equation|polynomial) )?@@)?";

const QUESTIONS: Rule<string>[] = [
  // Only as the whole question: "the square of 3 plus 4" has two readings.
  rule(`@ ${OPERATION} @`, (scope, left, name, right) =>
    plainValue(scope, operate(scope.tree(left), name, scope.tree(right)), false),
  ),
  rule("simplified (.+)", (scope, words) => plainValue(scope, quantity(scope, words), true)),
  rule(
    `(.+?) (?:(?:expressed|written) )?(?:in|to|(?:to|as) an?) base (${COUNT})(?: number| integer)?`,
    (scope, words, base) => inBase(scope, quantity(scope, words), countOf(base, scope.formulas)),
  ),
  rule(`base (${COUNT}) (?:equivalent|representation) of (.+)`, (scope, base, words) =>
    inBase(scope, quantity(scope, words), countOf(base, scope.formulas)),
  ),
  rule("(.+?) (?:in|to) (binary|octal)", (scope, words, name) =>
    inBase(scope, quantity(scope, words), name === "binary" ? 2 : 8),
  ),
  rule("(.+)", (scope, words) => plainValue(scope, quantity(scope, words), false)),
  rule("(?:value of )?@", (scope, slot) => {
    const [, name, value = ""] = /^([a-z])\^\{-1\}\s*(\(.+\))$/.exec(scope.raw(slot)) ?? refuse();
    needsNoConditions(scope);
    // The inverse exists, so the equation has one solution or the problem is not understood.
    return solutions(scope, [relation(scope.parse(`${name}(x)`), "=", scope.parse(value))], "one");
  }),
  rule(
    `(?:ordered (?:pair|triple)|solution) @(?: (?:(?:that|which) )?(?:satisf(?:y|ies|ying)|solves?|to|such that|for which) (?:the (?:following )?(?:system(?: of equations)?|equations) )?@@)?`,
    (scope, slot, list) => {
      const point = scope.parse(scope.raw(slot));
      const conditions = [...scope.trees(list), ...scope.conditions];
      const variables = bindAll(scope, conditions);
      const names =
        point.kind === "brackets" ? point.items.map((item) => (item.kind === "symbol" ? item.name : "")) : [];
      if (names.length < 2 || names.toSorted().join() !== variables.join() || conditions.length < names.length)
        refuse();
      const hypotheses = conditions.map((condition) => scope.lean.proposition(condition));
      const parts = names.map(
        (name, index) => `answer${".2".repeat(index)}${index < names.length - 1 ? ".1" : ""} = ${name}`,
      );
      return scope.lean.predicate(
        names.map(() => "ℚ").join(" × "),
        forAll(scope, variables, hypotheses, parts.join(" ∧ ")),
      );
    },
  ),
  rule(SOLUTIONS, (scope, ...groups) => askSolutions(scope, "all", ...(groups as [string, string, string, string]))),
  rule(`${EXTREME} ${SOLUTIONS}`, (scope, word, ...groups) =>
    askSolutions(scope, isLargest(word) ? "largest" : "smallest", ...(groups as [string, string, string, string])),
  ),
  rule(`(sum|product|number) of ${SOLUTIONS}`, (scope, wanted, ...groups) => {
    // A repeated root is one solution, but may be two roots.
    if (wanted === "number" && /root|zero/.test(groups[1] ?? "") && !/distinct|different/.test(groups[0] ?? ""))
      refuse();
    return askSolutions(scope, wanted as Wanted, ...(groups as [string, string, string, string]));
  }),
  rule("(quotient|remainder) when (?:the polynomial )?@ is divided by (?:the polynomial )?@", (scope, wanted, a, b) => {
    const [dividend, divisor] = [scope.tree(a), scope.tree(b)];
    const x = onlyVariable(scope, binary("*", dividend, divisor));
    const lower = polynomialOf(divisor, x);
    if (lower.length < 2) refuse();
    if (wanted === "remainder" && lower.length === 2) {
      const root = constant(negate(divide(lower[0] ?? ZERO, lower[1] ?? ZERO)));
      scope.lean.bind(x, scope.lean.typed(root));
      // It is the value at the divisor's root only for a polynomial.
      const isFraction = (node: Tree): boolean => node.kind === "call" || node.kind === "series";
      const text = scope.lean.text(dividend);
      return contains(dividend, isFraction) || scope.lean.guards.length > 0
        ? refuse()
        : scope.lean.predicate("ℚ", `answer = ${text}`);
    }
    const { quotient, rest } = longDivision(polynomialOf(dividend, x), lower);
    const [q, r] = wanted === "quotient" ? [ANSWER, treeOf(rest, x)] : [treeOf(quotient, x), ANSWER];
    return identity(scope, dividend, binary("+", binary("*", divisor, q), r), true);
  }),
  rule(
    "(?:coefficient of (?:the )?@(?: term)?|constant term) (?:in|of) (?:the (?:expansion of|polynomial|expression) )?@",
    (scope, slot, whole) => {
      const tree = scope.tree(whole);
      const x = onlyVariable(scope, tree);
      const monomial = slot ? polynomialOf(scope.tree(slot), x) : [rational(1n)];
      if (!/^(0 )*1$/.test(monomial.map(format).join(" "))) refuse();
      return identity(scope, tree, treeOf(polynomialOf(tree, x), x, new Map([[monomial.length - 1, ANSWER]])));
    },
  ),
  rule(
    `${EXTREME} (?:possible )?value of (?:the expression )?@(?: (?:over|for) all real (?:numbers|values of) §\\d+)?`,
    (scope, word, slot) => {
      const tree = scope.tree(slot);
      const x = onlyVariable(scope, tree);
      const [, b, a, higher] = polynomialOf(tree, x);
      if (!a || !b || higher || a.numerator < 0n !== isLargest(word)) return refuse();
      const shifted = binary("+", { kind: "symbol", name: x }, constant(divide(b, multiply(rational(2n), a))));
      return identity(scope, tree, binary("+", binary("*", constant(a), binary("^", shifted, integer(2))), ANSWER));
    },
  ),
  rule(
    "(?:coordinates of the )?midpoint of (?:the|a) (?:line )?segment (?:between|with endpoints(?: at)?|joining|connecting) (?:the points )?@ and @",
    (scope, a, b) => {
      needsNoConditions(scope);
      const middle = pairUp(scope, a, b, (p, q) => binary("/", binary("+", p, q), integer(2)));
      const type = middle.map(() => "ℚ").join(" × ");
      return scope.lean.predicate(type, `answer = (${middle.map((tree) => scope.lean.text(tree)).join(", ")})`);
    },
  ),
];
