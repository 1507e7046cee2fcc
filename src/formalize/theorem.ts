import { parseAnswer } from "../answers/index.js";
import { instantiate } from "./fit.js";
import { readPredicate } from "./predicate.js";
import { codeBlocks } from "./replies.js";
import { spell } from "./terms.js";
import { bareText, has, isName, relationsIn, splitAt, type Token, textOf, tokenize } from "./tokens.js";

/**
 * The proposition of the last theorem in a reply, its binders turned into a `∀`. The header and the proof are dropped.
 * @example readTheorem("theorem t (x : ℚ) (h : 2 * x = 6) : x = 3 := by sorry"); // "∀ (x : ℚ) (h : 2 * x = 6), x = 3"
 */
export function readTheorem(reply: string): string | null {
  const head = /^[ \t]*(?:(?:theorem|lemma)\s+[^\s:({[]+|example\b)/gm;
  const code = codeBlocks(reply).findLast((block) => block.search(head) >= 0) ?? "";
  const last = [...code.matchAll(head)].at(-1);
  if (!last) return null;
  const [source = ""] = code.slice(last.index + last[0].length).split(/:=\s*(?:by|sorry)\b/);
  const tokens = tokenize(source) ?? [];
  const colon = tokens.findIndex(({ text, depth }) => text === ":" && depth === 0);
  if (colon < 0) return null;
  // Each `let` owns one `:=`; the next one starts the proof.
  const marks = tokens.filter(({ text, depth }) => depth === 0 && (text === "let" || text === ":="));
  const proofMark = marks.find(({ text }, index) => text === ":=" && marks[index - 1]?.text !== "let");
  const conclusion = tokens.slice(colon + 1, proofMark && tokens.indexOf(proofMark));
  if (colon === 0) return textOf(conclusion) || null;
  return `∀ ${textOf(tokens.slice(0, colon))},${conclusion[0]?.gap || " "}${textOf(conclusion)}`;
}

const CORE_NAMES: [RegExp, string][] = [
  [/ℝ/g, "ℚ"],
  [/\bNat\.(factorial|choose|digits|ofDigits)\b/g, "$1"],
  [/\bNat\.Prime\b/g, "isPrime"],
  [/(?<![\w.])abs\b/g, "Rat.abs"],
];

/** Trained formalizers write for Mathlib whatever they are told. This is the nearest statement in core Lean. */
export function forCoreLean(proposition: string): string {
  return CORE_NAMES.reduce((text, [name, core]) => text.replace(name, core), proposition);
}

/**
 * Turns a proposition about one answer into a predicate, by taking the answer out of its conclusion, so that it meets
 * the same checks as any other. If the conclusion does not state the answer, the predicate ignores its argument.
 * @example abstractAnswer("∀ x : ℚ, 2 * x = 6 → x = 3", "3"); // "fun answer : ℚ => ∀ x : ℚ, 2 * x = 6 → x = answer"
 */
export function abstractAnswer(written: string, answer: string): string {
  const proposition = withRemainders(written);
  const tokens = tokenize(proposition) ?? [];
  let binder = "answer";
  while (has(tokens, binder)) binder += "'";
  const type = typeFor(tokens, answer);
  const ignoring = `fun ${binder} : ${type} => ${proposition}`;
  const predicate = readPredicate(`fun ${binder} : ${type} => ${binder} = ${binder}`);
  const spelling = (text: string): string | null => {
    const instance = predicate && instantiate(predicate, text, "");
    return instance && spell(instance.term);
  };
  const wanted = spelling(answer);
  const statesAnswer = (side: Token[]): boolean => {
    const text = bareText(side).replace(/(?:Real\.sqrt|√)([\d/]+)/, String.raw`\sqrt{$1}`);
    const isLiteral = /^(?:[-\d./*,]|\\sqrt\{|\})+$/.test(text) && !/\d\*\d/.test(text);
    return isLiteral && wanted !== null && spelling(text.includes(",") ? `(${text})` : text) === wanted;
  };
  const conclusion = splitAt(tokens, "→", ",").at(-1) ?? [];
  const sides = relationsIn(conclusion, "=").flatMap(({ left, right }) => [left, right]);
  // `IsLeast S 5` has the answer as its last argument.
  const lastArgument = /^Is(Least|Greatest)$/.test(conclusion[0]?.text ?? "") ? [lastGroup(conclusion)] : [];
  const side = [...sides, ...lastArgument].findLast(statesAnswer);
  const [first] = side ?? [];
  if (!side || !first) return ignoring;
  const body = tokens.toSpliced(tokens.indexOf(first), side.length, { ...first, text: binder });
  return `fun ${binder} : ${type} => ${textOf(body)}`;
}

/** `a ≡ 3 [MOD 7]` as `a % 7 = 3`, which has the answer on one side and holds for no other number. */
function withRemainders(proposition: string): string {
  const tokens = tokenize(proposition) ?? [];
  const last = relationsIn(tokens, "≡").at(-1);
  const [, residue, integer, modulus] = /^(\d+) \[(Z?)MOD (\d+)\]$/.exec(textOf(last?.right ?? [])) ?? [];
  if (!last || last.end < tokens.length || !(Number(residue) < Number(modulus))) return proposition;
  const remainder = `(${textOf(last.left)} : ${integer ? "ℤ" : "ℕ"}) % ${modulus} = ${residue}`;
  return `${textOf(tokens.slice(0, last.start))} ${remainder}`.trim();
}

function lastGroup(tokens: Token[]): Token[] {
  const isClosed = tokens.at(-1)?.text === ")";
  return tokens.slice(isClosed ? tokens.findLastIndex(({ text, depth }) => text === "(" && depth === 0) : -1);
}

/** The widest type that the proposition names. Bare arithmetic is read over `ℚ`, where Lean would round it in `ℕ`. */
function typeFor(tokens: Token[], answer: string): string {
  const named = ["ℝ", "ℚ", "ℤ"].find((name) => has(tokens, name));
  const isWhole = tokens.some(({ text }) => text === "%" || text === "∣" || isName(text));
  const type = named ?? (isWhole ? (answer.includes("-") ? "ℤ" : "ℕ") : "ℚ");
  const value = parseAnswer(answer);
  return value.kind === "tuple" ? value.items.map(() => type).join(" × ") : type;
}
