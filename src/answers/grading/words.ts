import { wordSet } from "../syntax/vocabulary.js";
import type { Value } from "../values/value.js";
import { by, DIFFERENT, EXACT, incorrect, type Outcome, undecided } from "./outcome.js";

const ARTICLES = wordSet("the a an . , '");
/** With one of these, a word in a sentence may not be what the sentence claims. */
const TWISTS = wordSet(`not no never neither nor cannot t non except unless or but if than and both either lose loses
  lost loser maybe only when`);
/** Words of which a sentence that has just one is about that one. */
const CONTRASTS = [
  "odd even",
  "increasing decreasing constant",
  "converges diverges",
  "parallel perpendicular skew",
  "acute obtuse right",
  "equilateral isosceles scalene",
  "rational irrational",
  "possible impossible",
  "clockwise counterclockwise",
  "north south east west",
  "monday tuesday wednesday thursday friday saturday sunday",
  "circle ellipse parabola hyperbola line",
].map(wordSet);
const FORMS = new Map([
  ["convergent", "converges"],
  ["converge", "converges"],
  ["divergent", "diverges"],
  ["diverge", "diverges"],
]);

const significant = (words: string[]): string[] =>
  words.filter((word) => !ARTICLES.has(word)).map((word) => FORMS.get(word) ?? word);
const isWord = (word: string): boolean => /^\p{L}{2,}$/u.test(word);

/** Whether a sentence says just what a short answer does: as its subject, its predicate or its one contrasting word. */
function states(sentence: string[], short: string[]): boolean {
  const [first = ""] = short;
  if (short.length > 3 || !short.every(isWord) || sentence.length <= short.length) return false;
  if (first === "yes" || first === "no") return short.length === 1 && sentence[0] === first;
  if (sentence.some((word) => TWISTS.has(word))) return false;
  const at = (start: number): boolean => short.every((word, index) => sentence[start + index] === word);
  const end = sentence.length - short.length;
  if (at(end) && /^(?:is|are|be)$/.test(sentence[end - 1] ?? "")) return true;
  if (at(0) && /^(?:will|wins?|has|can|player)$/.test(sentence[short.length] ?? "")) return true;
  const contrast = CONTRASTS.find((words) => words.has(first));
  if (
    !contrast ||
    short.length > 1 ||
    sentence.filter((word) => CONTRASTS.some((words) => words.has(word))).join() !== first
  ) {
    return false;
  }
  // "odd primes" and "odd n > 3" say more than "odd".
  const next = sentence[sentence.indexOf(first) + 1];
  const isPlain = next === undefined || /^(?:numbers?|integers?|functions?|triangles?|[a-z])$/.test(next);
  return isPlain && !sentence.some((word) => /^[<>≤≥≠]$/.test(word));
}

/** Option letters, run together or listed. */
function lettersOf(value: Value): string | null {
  if (value.kind === "words")
    return value.words.length === 1 && /^[a-f]+$/.test(value.words[0] ?? "") ? (value.words[0] ?? "") : null;
  const trees = (value.kind === "list" ? value.items : [value]).map((item) =>
    item.kind === "expression" ? item.tree : null,
  );
  const names = trees.flatMap((tree) =>
    tree?.kind === "binary" && tree.operator === "*" ? [tree.left, tree.right] : [tree],
  );
  const letters = names
    .map((tree) => (tree?.kind === "symbol" && /^[A-F]$/.test(tree.name) ? tree.name : "?"))
    .join("");
  return letters.includes("?") ? null : letters.toLowerCase();
}

/** `ABD` against `A, B, D`; `null` unless both sides are such letters, written in different ways. */
export function compareLetterLists(answer: Value, reference: Value): Outcome | null {
  if ((answer.kind === "list") === (reference.kind === "list")) return null;
  const letters = lettersOf(reference);
  return letters && letters.length > 1 && letters === lettersOf(answer) ? by("The same letters are listed.") : null;
}

/** At least one side is words. */
export function compareWords(answer: Value, reference: Value): Outcome {
  if (answer.kind !== "words" || reference.kind !== "words") {
    const { words } = (answer.kind === "words" ? answer : reference) as { words: string[] };
    return words.length === 1 && isWord(words[0] ?? "")
      ? DIFFERENT
      : undecided("One side is not a value that can be read.");
  }
  if (answer.words.join(" ") === reference.words.join(" ")) return EXACT;
  const [a, b] = [significant(answer.words), significant(reference.words)];
  const isProse = [...a, ...b].every((word) => isWord(word) || word === "-");
  if (isProse && a.length > 0 && a.join("").replaceAll("-", "") === b.join("").replaceAll("-", ""))
    return by("The wording differs slightly.");
  // "No, it cannot" says no, while "no integer works" does not answer a question with no.
  const opensWithVerdict = (words: string[]): boolean =>
    words.length === 1 || !/^(?:yes|no)$/.test(words[0] ?? "") || /^[,.;:]$/.test(words[1] ?? "");
  if (opensWithVerdict(answer.words) && opensWithVerdict(reference.words) && (states(a, b) || states(b, a))) {
    return by("A sentence is read as what it states.");
  }
  return a.length === 1 && b.length === 1
    ? incorrect("The words differ.")
    : undecided("The wordings differ, and prose cannot be compared.");
}
