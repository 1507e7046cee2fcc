import { attempt, LIMITS, metered } from "../limits.js";
import { fromDecimal, rational } from "../numbers/rational.js";
import { tokenize } from "../syntax/lexer.js";
import { parseTokens, trimTokens } from "../syntax/parser.js";
import type { Reading, Token } from "../syntax/token.js";
import { DENOMINATORS, MULTIPLIERS, NUMBER_WORDS } from "../syntax/vocabulary.js";
import { interpret } from "./interpret.js";
import { REAL_LINE } from "./intervals.js";
import type { Value } from "./value.js";

/** Most answers are no more than this. */
export const SHORT_NUMBER = /^-?\d{1,30}(?:\.\d{1,30})?$/;

const PHRASES: [RegExp, Value][] = [
  [/^(?:yes|true|(?:it is )?possible|it can(?: be done)?|(?:it )?exists)$/, { kind: "words", words: ["yes"] }],
  [
    /^(?:no|false|(?:it is )?(?:impossible|not possible)|(?:it )?can(?: ?not| ' t)(?: be done)?)$/,
    { kind: "words", words: ["no"] },
  ],
  [/^(?:dne|(?:(?:the )?limit |it )?does(?: not|n ' t) exist)$/, { kind: "words", words: ["does", "not", "exist"] }],
  [
    /^(?:none|(?:the )?empty set|(?:there (?:is|are) )?no (?:(?:real )?(?:solution|root|value|number|integer|function|[a-z])s?|such [a-z]+)(?: exists?)?)$/,
    { kind: "list", items: [], braced: true },
  ],
  [/^infinite(?:ly many)?$/, { kind: "expression", tree: { kind: "constant", name: "infinity" } }],
  [/^(?:all|any|every) real(?:s| numbers?| values?)?(?: [a-z])?$/, { kind: "intervals", parts: [REAL_LINE] }],
];

/**
 * The value of a bare answer. Prose, notation outside the grammar and text past the limits have kind `words`.
 * @example parseAnswer("\\frac{2}{4}"); // => { kind: "rational", value: { numerator: 1n, denominator: 2n } }
 */
export function parseAnswer(text: string, reading: Reading = {}): Value {
  if (SHORT_NUMBER.test(text)) {
    const point = text.indexOf(".");
    if (point < 0) return { kind: "rational", value: rational(BigInt(text)) };
    return { kind: "rational", value: fromDecimal(text), places: text.length - point - 1 };
  }
  const value = text.length > LIMITS.answerLength ? null : metered(() => textValue(text, reading));
  return value ?? { kind: "words", words: [text.trim()] };
}

function textValue(text: string, reading: Reading): Value {
  const tokens = trimTokens(tokenize(text, reading));
  return (text.includes("ermutation") && permutationsOf(tokens)) || tokensValue(tokens);
}

function tokensValue(tokens: Token[]): Value {
  const special = choiceOf(tokens) ?? timeOf(tokens) ?? codeOf(tokens);
  if (special) return special;
  const tree = parseTokens(spellNumbers(withAlternative(tokens)));
  return (tree && attempt(() => interpret(tree))) ?? wordsOf(tokens);
}

/** `π/3 (or 60°)` reads as `π/3 or 60°`. */
function withAlternative(tokens: Token[]): Token[] {
  if (tokens.at(-1)?.text !== ")") return tokens;
  const start = tokens.findIndex(({ text }, index) => text === "(" && tokens[index + 1]?.text === "or");
  return start > 0 ? tokens.slice(0, -1).toSpliced(start, 1) : tokens;
}

function wordsOf(tokens: Token[]): Value {
  // Braces around one token only group it, so 3^{x} is 3^x.
  const isGrouping = (index: number): boolean =>
    (tokens[index]?.text === "{" && tokens[index + 2]?.text === "}") ||
    (tokens[index]?.text === "}" && tokens[index - 2]?.text === "{");
  const words = tokens
    .filter(
      ({ text }, index) =>
        !isGrouping(index) && !(text === "," && tokens[index + 1]?.text === "then") && !/^["“”]$/.test(text),
    )
    .map(({ kind, text }) => (kind === "word" ? text.toLowerCase() : text));
  const phrase = words.length < 8 ? words.join(" ") : "";
  const known = /^[a-z' ]+$/.test(phrase) ? PHRASES.find(([pattern]) => pattern.test(phrase)) : undefined;
  return known?.[1] ?? { kind: "words", words };
}

/** `(B) 12`, `B. 12`, `B: the median`, `option B`. */
function choiceOf(all: Token[]): Value | null {
  const tokens = all[0]?.kind === "word" && /^(?:option|choice)$/i.test(all[0].text) ? all.slice(1) : all;
  const start = tokens[0]?.text === "(" ? 1 : 0;
  const letter = tokens[start]?.text ?? "";
  if (letter.length !== 1 || letter < "A" || letter > "J") return null;
  const rest = tokens.slice(start + 2);
  const mark = tokens[start + 1]?.text ?? ")";
  if (mark !== ")" && (start === 1 || (mark !== "." && mark !== ":"))) return null;
  const [next] = rest;
  if (!next) return { kind: "expression", tree: { kind: "symbol", name: letter } };
  // A : B is a ratio, and (A), (C) names two options.
  if (
    /^(?:[,;=+*/^]|and|or)$/.test(next.text) ||
    (next.text === "is" && /^(?:not|wrong|incorrect|false)$/.test(rest[1]?.text ?? "")) ||
    (mark === ":" && /^[A-Z]$/.test(next.text))
  )
    return null;
  if (
    rest.some(
      ({ text }, index) =>
        /^[A-J]$/.test(text) && /^[).:]$/.test(rest[index + 1]?.text ?? "") && rest[index - 1]?.kind !== "letter",
    )
  ) {
    return null;
  }
  return { kind: "choice", letter, value: tokensValue(rest) };
}

/** A run of capitals alone, such as `BCA` or `MAKE`, keeps its order: it is no product. */
function codeOf(tokens: Token[]): Value | null {
  if (tokens.length < 3 || !tokens.every(({ text }) => /^[A-Z]$/.test(text))) return null;
  return { kind: "words", words: [tokens.map(({ text }) => text.toLowerCase()).join("")] };
}

const arrangements = (items: Value[]): Value[][] =>
  items.length < 2
    ? [items]
    : items.flatMap((item, index) => arrangements(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));

/** `(1, 1, 2) and its permutations`, `all permutations of (1, 2, 3)`. */
function permutationsOf(tokens: Token[]): Value | null {
  if (!tokens.some(({ text }) => /^permutations?$/i.test(text))) return null;
  // In `(0, 0, 0) and permutations of (1, 2, 3)` only what follows is permuted.
  const split = tokens.findIndex(({ text }, index) => text === "and" && tokens[index + 1]?.kind === "word");
  const later =
    split > 0 && tokens.slice(split).some(({ text }) => text === "of") ? permutationsOf(tokens.slice(split + 1)) : null;
  if (later?.kind === "list") {
    const before = trimTokens(tokens.slice(0, split));
    const fixed = permutationsOf(before) ?? tokensValue(before);
    return { ...later, items: [...(fixed.kind === "list" ? fixed.items : [fixed]), ...later.items] };
  }
  const start = tokens.findIndex(({ kind }) => kind !== "word");
  const end = tokens.findLastIndex(({ text }, index) => text === ")" && tokens[index - 1]?.kind !== "word") + 1;
  const words = [...tokens.slice(0, start), ...tokens.slice(end)].map(({ text }) => text.toLowerCase());
  const allowed = /^(?:permutations?|cyclic|and|or|all|any|its|their|the|of|up|to|with|thereof|these|this|[,()])$/;
  const tree = words.every((word) => allowed.test(word)) ? parseTokens(tokens.slice(start, end)) : null;
  const value = tree && attempt(() => interpret(tree));
  const tuples = value ? (value.kind === "list" ? value.items : [value]).map(bareValue) : [];
  const rows = tuples.flatMap((tuple) => (tuple.kind === "tuple" && tuple.items.length <= 4 ? [tuple.items] : []));
  if (rows.length === 0 || rows.length < tuples.length || rows.length > 10) return null;
  const rotations = (row: Value[]): Value[][] => row.map((_, shift) => [...row.slice(shift), ...row.slice(0, shift)]);
  const all = rows.flatMap(words.includes("cyclic") ? rotations : arrangements);
  return { kind: "list", items: all.map((items) => ({ kind: "tuple", items })), braced: false };
}

function timeOf(tokens: Token[]): Value | null {
  if (tokens.length > 7 || tokens[0]?.kind !== "number" || !/^[ap]?m$/i.test(tokens.at(-1)?.text ?? "")) return null;
  const text = tokens.map((token) => token.text.toLowerCase()).join("");
  const [, hour, minute, half] = /^0?(1[0-2]|[1-9])(?:[:.]([0-5]\d))?([ap])\.?m$/.exec(text) ?? [];
  // 2am could be a product.
  if (!hour || (!minute && tokens[1]?.kind === "letter" && !tokens[1].spaced && half === "a")) return null;
  return { kind: "time", clock: `${hour}:${minute ?? "00"}`, half: half === "a" ? "am" : "pm" };
}

/** Turns a leading "two hundred and forty-one" into its number. */
function spellNumbers(tokens: Token[]): Token[] {
  if (tokens[0]?.kind !== "word") return tokens;
  const wordAt = (index: number): string => (tokens[index]?.kind === "word" ? tokens[index].text.toLowerCase() : "");
  const negative = wordAt(0) === "negative" || wordAt(0) === "minus";
  let index = negative ? 1 : 0;
  if (!NUMBER_WORDS.has(wordAt(index))) return tokens;
  let [total, group] = [0, 0];
  for (; ; index++) {
    const small = NUMBER_WORDS.get(wordAt(index));
    const factor = MULTIPLIERS.get(wordAt(index));
    const joins =
      (tokens[index]?.text === "-" && group % 10 === 0) ||
      (wordAt(index) === "and" && MULTIPLIERS.has(wordAt(index - 1)));
    if (small !== undefined && (group % 100 === 0 || (group % 10 === 0 && group % 100 > 10 && small < 10)))
      group += small;
    else if (factor && factor < 1000 && group < 100) group *= factor;
    else if (factor && group > 0 && factor >= 1000) [total, group] = [total + group * factor, 0];
    else if (!(joins && NUMBER_WORDS.has(wordAt(index + 1)))) break;
  }
  const parts = DENOMINATORS.get(wordAt(tokens.length - 1).replace(/s$/, ""));
  if (parts && total === 0 && group < parts && index === tokens.length - (tokens[index]?.text === "-" ? 2 : 1)) {
    return tokenize(`${negative ? "-" : ""}${group}/${parts}`);
  }
  // "one of the roots" is no number.
  if (index < tokens.length - 1 || NUMBER_WORDS.has(wordAt(index)) || !Number.isSafeInteger(total + group))
    return tokens;
  const number: Token = { kind: "number", text: String(total + group), spaced: true };
  return [...(negative ? [{ kind: "sign", text: "-", spaced: true } as const] : []), number, ...tokens.slice(index)];
}

/** A value without its name, unit or condition: the 18 of `x = 18 dollars`. */
export function bareValue(value: Value): Value {
  const isDecorated = value.kind === "named" || value.kind === "quantity" || value.kind === "qualified";
  return isDecorated ? bareValue(value.value) : value;
}
