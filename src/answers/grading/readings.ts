import { soleValueIn } from "../extraction/prose.js";
import { attempt, LIMITS } from "../limits.js";
import { sameScalar } from "../numbers/identity.js";
import { equal } from "../numbers/rational.js";
import { binary, integer, substitute, type Tree, variablesOf } from "../syntax/tree.js";
import { interpret } from "../values/interpret.js";
import { bareValue, parseAnswer, SHORT_NUMBER } from "../values/parse.js";
import { scalarTree, type Value } from "../values/value.js";
import { isSameFamily } from "./families.js";
import { differByConstant, renamings } from "./free-letters.js";
import type { Side } from "./marker.js";
import { ASKS_FOR_EXACT } from "./numbers.js";
import { APPROXIMATION, CONSTANT_OF_INTEGRATION, RESIDUE_CLASS, rewritesFor } from "./rewrites.js";

/** Another way to read a pair that does not match as first read. */
export interface Rereading {
  answer: Value;
  reference: Value;
  explanation: string;
}

const UNIT_LETTER = /(?<=[\d}π]|\\pi )\s*([mg])(?:\^\{?[23]\}?)?\$?$/;

const UNIT_NAMES: Record<string, RegExp> = { m: /\bmet(?:er|re)s?\b|\d m\b/, g: /\bgrams?\b|\d g\b/ };

/** A side as it may also be read. The side as first read has no explanation. */
interface Variant extends Side {
  explanation?: string;
}

/** `2i − j + 3k` as the vector of its coefficients. */
function inComponents(text: string, length: number): Value | null {
  const axes = ["i", "j", "k"].slice(0, length);
  const renamed = new Map([["i", "axis"]]);
  const tree = scalarTree(bareValue(parseAnswer(text, { renamed })));
  const names = axes.map((axis) => renamed.get(axis) ?? axis);
  if (!tree || length > 3 || !variablesOf(tree).includes("j")) return null;
  const along = (axis: string): Tree =>
    substitute(tree, new Map(names.map((name) => [name, integer(name === axis ? 1 : 0)])));
  const sum = names
    .map((name) => binary("*", along(name), { kind: "symbol", name }))
    .reduce((a, b) => binary("+", a, b));
  return sameScalar(tree, sum) ? attempt(() => ({ kind: "tuple", items: names.map(along).map(interpret) })) : null;
}

/** What one side's text may stand for, given what the other side is. */
function variantsOf(side: Side, other: Side, problem: string): Variant[] {
  const { text, value } = side;
  const found: Variant[] = [side];
  if (SHORT_NUMBER.test(text)) return found;
  const add = (rewritten: string, explanation: string): void =>
    void found.push({ text: rewritten, value: parseAnswer(rewritten), explanation });
  if (other.value.kind === "list" && /\d,\d{3}/.test(text)) {
    found.push({
      text,
      value: parseAnswer(text, { commasSeparate: true }),
      explanation: "The commas separate values.",
    });
  }
  const plain = text.includes("\\text") ? text.replace(/\\text\w*\s*\{([^{}]*)\}/g, " $1 ").replace(/\s+/g, " ") : text;
  for (const { pattern, replacement, applies, explanation, inWords } of rewritesFor(text)) {
    const source = inWords ? plain : text;
    if (applies?.(other, problem, side) === false) continue;
    const rewritten = source.replace(pattern, replacement);
    if (rewritten !== source) add(rewritten, explanation);
  }
  const bare = bareValue(other.value);
  if (bare.kind === "rational" && (text.includes("\\pi") || text.includes("π"))) {
    const pi = /22 ?\/ ?7|\{22\}\{7\}/.test(problem)
      ? "22/7"
      : problem.includes("3.14") || bare.value.numerator > 300n
        ? "3.14"
        : null;
    const rough = pi && bareValue(parseAnswer(text.replace(/\\pi|π/g, `(${pi})`)));
    if (rough && rough.kind === "rational" && equal(rough.value, bare.value) && !ASKS_FOR_EXACT.test(problem)) {
      found.push({ text, value: rough, explanation: `π is taken as ${pi}.` });
    }
  }
  const letter = UNIT_LETTER.exec(text)?.[1];
  if (letter && UNIT_NAMES[letter]?.test(problem) && !problem.includes(`$${letter}$`)) {
    add(text.replace(UNIT_LETTER, ""), "The unit is left out on one side.");
  }
  const vector = bare.kind === "tuple" && text.includes("j") ? inComponents(text, bare.items.length) : null;
  if (vector) found.push({ text, value: vector, explanation: "The vector is written in unit vectors." });
  const stated = value.kind === "words" && other.value.kind !== "words" ? soleValueIn(text) : null;
  if (stated) add(stated, "A sentence is read as the value that it states.");
  return found;
}

/** A value with its name and condition kept, which must still agree, around another core. */
const withCore = (value: Value, core: Value): Value =>
  value.kind === "named" || value.kind === "qualified" || value.kind === "quantity"
    ? { ...value, value: withCore(value.value, core) }
    : core;

export function* rereadings(answer: Side, reference: Side, problem: string): Generator<Rereading> {
  if (Math.max(answer.text.length, reference.text.length) > LIMITS.answerLength) return;
  const references = variantsOf(reference, answer, problem);
  for (const a of variantsOf(answer, reference, problem)) {
    for (const b of references) {
      const reasons = [a.explanation, b.explanation !== a.explanation && b.explanation].filter(Boolean);
      // Two sides with the same approximation may still differ in their exact values.
      if (a.explanation === APPROXIMATION && b.explanation === APPROXIMATION) continue;
      const as = (first: Value, second: Value, ...more: string[]): Rereading => ({
        answer: first,
        reference: second,
        explanation: [...reasons, ...more].join(" "),
      });
      if (reasons.length > 0) yield as(a.value, b.value);
      for (const renamed of renamings(a, b, problem)) {
        // The lexer renames single letters, so C₁ stays and the other side's letter takes its name.
        const backwards = new Map([...renamed].map(([from, to]) => [to, from]));
        yield [...renamed.keys()].some((name) => name.includes("_"))
          ? as(a.value, parseAnswer(b.text, { renamed: backwards }), "A free letter is renamed.")
          : as(parseAnswer(a.text, { renamed }), b.value, "A free letter is renamed.");
      }
      const isFamily = a.text.includes("pi") || a.text.includes("π") || reasons.includes(RESIDUE_CLASS);
      if (isFamily && isSameFamily(a.value, b.value, reasons.includes(RESIDUE_CLASS) ? "" : problem)) {
        yield as(
          withCore(a.value, bareValue(b.value)),
          b.value,
          "The same family of solutions is counted differently.",
        );
      }
      if (CONSTANT_OF_INTEGRATION.test(a.text) && differByConstant(a, b)) {
        yield as(withCore(a.value, bareValue(b.value)), b.value, "The antiderivatives differ by a constant.");
      }
    }
  }
}
