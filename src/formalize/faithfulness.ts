import type { Predicate } from "./predicate.js";
import {
  bareText,
  closingOf,
  has,
  isName,
  isNumeral,
  relationsIn,
  type Sides,
  splitAt,
  type Token,
  textOf,
  unwrap,
} from "./tokens.js";

/** Why evidence is set aside. */
export const REASONS = {
  silent: "the statement never mentions the answer",
  restates: "the statement only names a value and computes nothing",
  weak: "the statement also holds for another answer: it is too weak, or its hypotheses contradict each other",
  unsatisfiable: "the statement holds for no answer",
  truncates: "the result depends on rounded division or truncated subtraction",
  dividesByZero: "the statement divides by zero",
  unfinished: "a faithfulness check was stopped before it finished",
  disputed: "one statement proves this answer and another refutes it",
} as const;

/** What the text alone shows to be wrong with a predicate. */
export function flawOf(predicate: Predicate): string | undefined {
  const { binder, body } = predicate;
  if (isName(binder) && !has(body, binder)) return REASONS.silent;
  return computesNothing(predicate) || namesItsValue(predicate) ? REASONS.restates : undefined;
}

const INERT = new Set(
  "( ) [ ] ⟨ ⟩ , ; : := => = == ∧ && → ↔ ∀ ∃ ∈ . ↑ × ℕ ℤ ℚ ℝ List let fun some True true decide id".split(" "),
);
const ORDER = ["<", "≤", ">", "≥"];

/** Numerals, variables and logic, with no operation between them. */
function computesNothing({ binder, body }: Predicate): boolean {
  // Applying a function is an operation, even one that is only a variable.
  if (/[ℕℤℚℝ]\s*→\s*[ℕℤℚℝ]/.test(textOf(body))) return false;
  const variables = new Set([...binder.split(/[(), ]+/), ...boundNames(body)]);
  // Bounds such as `3 < n ∧ n < 5` take some work, but `4 ≤ n ∧ n ≤ 4` takes none.
  const oneNumeral = new Set(body.map(({ text }) => text).filter(isNumeral)).size <= 1;
  return body.every(({ text }, index) => {
    const before = body[index - 1]?.text ?? "(";
    if (text === "-") return INERT.has(before) ? !")]".includes(before) : ORDER.includes(before);
    return INERT.has(text) || isNumeral(text) || variables.has(text) || (oneNumeral && ORDER.includes(text));
  });
}

function boundNames(body: Token[]): string[] {
  let binding = false;
  return body.flatMap(({ text }) => {
    if (["∀", "∃", "let", "fun"].includes(text)) binding = true;
    else if ([",", ":=", "=>", "∈"].includes(text)) binding = false;
    return binding && isName(text) ? [text] : [];
  });
}

function isSignedNumeral(tokens: Token[]): boolean {
  return /^-*[\d.]+(e-?\d+)?$/.test(bareText(tokens));
}

/** What `name` is equated with, wherever it stands alone on one side. */
function equalsOf(body: Token[], name: string): Token[][] {
  return relationsIn(body, "=", "==").flatMap(({ left, right }) => {
    if (bareText(left) === name) return [right];
    return bareText(right) === name ? [left] : [];
  });
}

/** Whatever else is said, the answer is only ever equated with one numeral, or with a variable that is. */
function namesItsValue({ binder, body }: Predicate): boolean {
  const sides = equalsOf(body, binder);
  const [side] = sides;
  if (!side || sides.length < usesOf(body, binder) || new Set(sides.map(bareText)).size > 1) return false;
  if (isSignedNumeral(side)) return true;
  const variable = bareText(side);
  if (has(body, "∨", "↔", "if", "¬")) return false;
  const isDefinedSo = ({ start, left, right }: { start: number; left: Token[]; right: Token[] }): boolean =>
    isSignedNumeral(right) && (body[start - 1]?.text === ":" ? body[start - 2] : left.at(-1))?.text === variable;
  return equalsOf(body, variable).some(isSignedNumeral) || relationsIn(body, ":=").some(isDefinedSo);
}

function usesOf(body: Token[], name: string): number {
  return body.filter(({ text }) => text === name).length;
}

/**
 * How far a predicate's form pins the answer down.
 * - `definition`: `answer = E`. One answer fits, always.
 * - `unique`: `some answer = E`. At most one fits.
 * - `member`: `answer ∈ E`. One evaluation shows how many fit.
 * - `conclusion`: `∀ …, hypotheses → answer = E`. If two answers fit, all do.
 * - `open`: anything else.
 */
export type Form = "definition" | "unique" | "member" | "conclusion" | "open";

/** The relation that a body ends in, when it is the only place that mentions the answer. */
function finalRelation({ binder, body }: Predicate): Sides | undefined {
  const depth = body[0]?.depth;
  const last = relationsIn(body, "=", "∈").findLast(({ at }) => body[at]?.depth === depth);
  if (!last || usesOf(body, binder) !== 1 || last.end !== body.length) return undefined;
  // An operator that binds more loosely than the relation would be the body's real head.
  const isTight = (token: Token): boolean => token.depth !== depth || /^[\p{L}\d_()[\]+\-*/^%.↑]/u.test(token.text);
  return [...last.left, ...last.right].every(isTight) ? last : undefined;
}

export function formOf(predicate: Predicate): Form {
  const { binder } = predicate;
  const body = unwrap(predicate.body);
  const last = finalRelation({ ...predicate, body });
  if (!last) return "open";
  const sides = [last.left, last.right].map((side) => textOf(unwrap(side)));
  const steps = splitAt(body.slice(0, last.start), ";");
  const isDirect = steps.pop()?.length === 0 && steps.every(([first]) => first?.text === "let");
  if (body[last.at]?.text === "∈") return isDirect && sides[0] === binder ? "member" : "open";
  if (!sides.some((side) => [binder, `some ${binder}`, `[${binder}]`].includes(side))) return "open";
  if (isDirect) return sides.includes(binder) ? "definition" : "unique";
  const outer = body.slice(0, last.start).filter(({ depth }) => depth === body[0]?.depth);
  const follows = ["→", ",", ";"].includes(outer.at(-1)?.text ?? "");
  return follows && !has(outer, "∃", "↔", "¬", "if", "∨") ? "conclusion" : "open";
}

/** For the form `answer ∈ E`: the predicate that says that `E` holds nothing else. */
export function isOnlyMember(predicate: Predicate): string {
  const { binder, typeText } = predicate;
  const body = unwrap(predicate.body);
  const { start = 0, right = [] } = finalRelation({ ...predicate, body }) ?? {};
  const claim = `∀ other : ${typeText}, other ∈ ${textOf(right)} → other = ${binder}`;
  return `fun ${binder} : ${typeText} => ${textOf(body.slice(0, start))} ${claim}`;
}

/** Whether Lean can try a predicate on dozens of numbers in a moment: it has no quantifier and builds no list. */
export function isLight({ body }: Predicate): boolean {
  return !has(
    body,
    "∀",
    "∃",
    "List",
    "natRange",
    "intRange",
    "divisors",
    "permutations",
    "sublists",
    "tuples",
    "repeat",
  );
}

export function numeralsOf({ body }: Predicate): bigint[] {
  return [...new Set(body.map(({ text }) => text).filter((text) => /^\d{1,4}$/.test(text)))].map(BigInt);
}

/** The plain arithmetic that the answer is equated with somewhere, as in each branch of a disjunction. */
export function namedValues({ binder, body }: Predicate): string[] {
  return equalsOf(body, binder)
    .filter((side) => side.every(({ text }) => isArithmetic(text)))
    .map(textOf);
}

function isArithmetic(text: string): boolean {
  return /^([\d.]+|[-+*/^():ℕℤℚ]|Rat|abs)$/.test(text);
}

/** Whether the answer is bounded from both sides, so that its near neighbours may fit too. */
export function hasTolerance({ binder, body }: Predicate): boolean {
  const bounds = relationsIn(body, ...ORDER).filter(({ left, right }) => has([...left, ...right], binder));
  return bounds.length > 0 && !relationsIn(body, "=").some(({ left, right }) => has([...left, ...right], binder));
}

/** Whether `ℕ` or `ℤ` arithmetic in the predicate can give another result than the problem's arithmetic. */
export function mayTruncate({ type, body }: Predicate): boolean {
  if (type?.kind !== "number") return false;
  return (type.name === "ℕ" && has(body, "/", "-")) || (type.name === "ℤ" && has(body, "/"));
}

/**
 * Lean takes `x / 0` to be 0, so an extraneous root satisfies its equation. Gives a predicate that says that no
 * divisor made of numerals and the answer is zero, or `null` when there is no such divisor.
 */
export function divisorsAreNonzero(predicate: Predicate): string | null {
  const { binder, typeText, type, body } = predicate;
  if (type?.kind !== "number") return null;
  const divisors = body.flatMap(({ text }, index) => {
    if (text !== "/") return [];
    const end = body[index + 1]?.text === "(" ? closingOf(body, index + 1) : index + 1;
    const divisor = body.slice(index + 1, end + 1);
    const isPlain = divisor.every(({ text }) => text === binder || isArithmetic(text));
    const isPositive = divisor.every(({ text }) => text !== binder && text !== "-" && !/^[0.]+$/.test(text));
    return isPlain && !isPositive ? [`(${textOf(divisor)} : ${typeText}) ≠ 0`] : [];
  });
  return divisors.length === 0 ? null : `fun ${binder} : ${typeText} => ${[...new Set(divisors)].join(" ∧ ")}`;
}
