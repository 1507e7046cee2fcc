import { has, isName, relationsIn, splitAt, type Token, textOf, tokenize, unwrap } from "./tokens.js";

export type NumberType = "ℕ" | "ℤ" | "ℚ" | "ℝ";

export type AnswerType =
  | { kind: "number"; name: NumberType }
  | { kind: "tuple"; items: AnswerType[] }
  | { kind: "list"; item: AnswerType }
  | { kind: "function"; parameters: NumberType[]; result: NumberType };

export interface Predicate {
  /** The name that the answer goes by, or a pattern such as `(a, b)`. */
  binder: string;
  typeText: string;
  /** `null` for a type that no answer is rendered in. */
  type: AnswerType | null;
  body: Token[];
}

/** Reads `fun answer : T => …`, at `ℚ` when no type is given; `null` for any other text. */
export function readPredicate(source: string): Predicate | null {
  const tokens = unwrap(tokenize(source) ?? []);
  const arrow = tokens.findIndex(({ text, depth }) => (text === "=>" || text === ",") && depth === tokens[0]?.depth);
  if (tokens[0]?.text !== "fun" || arrow < 2 || arrow === tokens.length - 1) return null;
  const head = tokens.slice(1, arrow);
  const [binder = [], type, ...rest] = splitAt(has(head, ":") ? unwrap(head) : head, ":");
  if (rest.length > 0 || !(isPattern(binder) || (binder.length === 1 && isName(binder[0]?.text ?? "")))) return null;
  return {
    binder: textOf(binder),
    typeText: type ? textOf(type) : "ℚ",
    type: type ? readType(type) : { kind: "number", name: "ℚ" },
    body: tokens.slice(arrow + 1),
  };
}

function isPattern(binder: Token[]): boolean {
  return binder[0]?.text === "(" && has(binder, ",");
}

function readType(wrapped: Token[]): AnswerType | null {
  const tokens = unwrap(wrapped);
  const arrows = splitAt(tokens, "→");
  if (arrows.length > 1) {
    const names = arrows.map((part) => textOf(unwrap(part)));
    if (!names.every(isNumberType)) return null;
    return { kind: "function", parameters: names.slice(0, -1), result: names.at(-1) as NumberType };
  }
  const factors = splitAt(tokens, "×");
  if (factors.length > 1) {
    const items = factors.map(readType);
    return items.every((item) => item !== null) ? { kind: "tuple", items } : null;
  }
  if (tokens[0]?.text === "List") {
    const item = readType(tokens.slice(1));
    return item && { kind: "list", item };
  }
  const name = textOf(tokens);
  return isNumberType(name) ? { kind: "number", name } : null;
}

function isNumberType(name: string): name is NumberType {
  return /^[ℕℤℚℝ]$/.test(name);
}

export function predicateText({ binder, typeText, body }: Predicate): string {
  const head = isName(binder) ? `${binder} : ${typeText}` : `(${binder} : ${typeText})`;
  return `fun ${head} =>${body[0]?.gap || " "}${textOf(body)}`;
}

/** The same text about a rational answer, which makes Lean do the arithmetic around it in `ℚ`. */
export function overRationals(predicate: Predicate): Predicate {
  return { ...predicate, typeText: "ℚ", type: { kind: "number", name: "ℚ" } };
}

const BEFORE_OPERAND = new Set(["=", "≠", "<", "≤", ">", "≥", "+", "-", "*", "/", "(", "∧", "∨", "→", "↔", ",", ";"]);

/**
 * Core Lean has no irrational numbers. A predicate that uses only the answer's square and its sign can be put to
 * `±√r` all the same, as a predicate on `±r`. Gives that predicate, or `null` when the answer has any other use.
 * @example `0 < answer ∧ answer ^ 2 = 8` becomes `0 < signedSquare ∧ (Rat.abs signedSquare) = 8`.
 */
export function onSignedSquare(predicate: Predicate): Predicate | null {
  const { binder, body } = predicate;
  if (has(body, "signedSquare")) return null;
  const signTests = new Set<Token | undefined>();
  for (const { left, right } of relationsIn(body, "<", "≤", ">", "≥", "≠")) {
    if (textOf(left) === "0" && right.length === 1) signTests.add(right[0]);
    if (textOf(right) === "0" && left.length === 1) signTests.add(left[0]);
  }
  const rewritten: Token[] = [];
  for (let index = 0; index < body.length; index++) {
    const token = body[index] as Token;
    const [before, power, exponent, after] = [-1, 1, 2, 3].map((offset) => body[index + offset]?.text);
    if (token.text !== binder) rewritten.push(token);
    else if (signTests.has(token)) rewritten.push({ ...token, text: "signedSquare" });
    else if (BEFORE_OPERAND.has(before ?? "(") && power === "^" && exponent === "2" && after !== "^") {
      rewritten.push({ ...token, text: "(Rat.abs signedSquare)" });
      index += 2;
    } else return null;
  }
  return readPredicate(predicateText({ ...predicate, binder: "signedSquare", body: rewritten }));
}
