import { format } from "../numbers/rational.js";
import { wordSet } from "../syntax/vocabulary.js";
import type { Value, ValueOf } from "../values/value.js";
import { by, DIFFERENT, EXACT, incorrect, type Outcome, undecided } from "./outcome.js";

const ARTICLES = wordSet("the a an they . , '");
/** With one of these, a word in a sentence may not be what the sentence claims. */
const TWISTS = wordSet(`not no never neither nor cannot t non except unless or but if than and both either lose loses
  lost loser maybe only when fail fails defeated fewer less rarely wrong`);
/** With one of these, a yes or a no is not the whole answer. */
const RESERVATIONS = wordSet("or if unless only except maybe perhaps");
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
  ["intersecting", "intersect"],
]);

const significant = (words: string[]): string[] =>
  words.filter((word) => !ARTICLES.has(word)).map((word) => FORMS.get(word) ?? word);
const isWord = (word: string): boolean => /^[a-z\u00e0-\u1fff\u3040-\ud7af]{2,}$/.test(word);

const ORDINALS = [...wordSet("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")];
const PADDING = wordSet("the a an all any every for is are must be condition method quadrant place angled -");
/** A date and a kind of triangle mean the same in any order of their words. */
const ORDER_FREE = wordSet(`isosceles january february march april may june july august september october november
  december`);
const NUMBER_PADDING = wordSet("number numbers integer integers positive natural");

/** "quadrant III" and "player 1" as "third quadrant" and "first player". */
function withOrdinal(words: string[]): string[] {
  const [noun = "", ...rest] = words;
  if (noun !== "quadrant" && noun !== "player") return words;
  const numeral = rest.join("").toLowerCase();
  const ordinal = ORDINALS[Number(numeral) - 1] ?? ORDINALS[["i", "ii", "iii", "iv"].indexOf(numeral)];
  return ordinal ? [ordinal, noun] : words;
}

/** What is left without padding: "all even n", "n is even" and "even integers" all say "even". */
function gist(written: string[]): string[] {
  const words = withOrdinal(written);
  // A quantified statement may join its parts with a comma or "such that", and call its witness x₀.
  if (words[0] === "∃" || words[0] === "∀")
    return words
      .join(" ")
      .replace(/ (?:,|:|such that|_ 0)(?= )/g, "")
      .replaceAll("ℝ", "R")
      .split(" ");
  if (words.join(" ").startsWith("sufficient and necessary"))
    return gist(["necessary", "and", "sufficient", ...words.slice(3)]);
  const or = words.indexOf("or");
  if (or > 0 && words.length <= 7 && words.filter((word) => TWISTS.has(word)).length === 1) {
    const options = words.filter((word) => !PADDING.has(word) && word !== "triangle");
    // "isosceles or right" in either order.
    if (options.length === 3 && options[1] === "or") return [...options.toSpliced(1, 1).sort(), "or"];
  }
  if (words.some((word) => ORDER_FREE.has(word)) && words.length <= 4 && !words.some((word) => TWISTS.has(word)))
    return words.filter((word) => !PADDING.has(word) && !/^(?:of|,|triangle)$/.test(word)).sort();
  if (!words.every((word) => isWord(word) || /^[a-z-]$/.test(word))) return words;
  const namesKind = words.some((word) => /^(?:odd|even|primes?)$/.test(word));
  const hasOneLetter = new Set(words.filter((word) => /^[b-z]$/.test(word))).size <= 1;
  return words
    .filter(
      (word) =>
        !PADDING.has(word) && !(hasOneLetter && /^[nk]$/.test(word)) && !(namesKind && NUMBER_PADDING.has(word)),
    )
    .map((word) => word.replace(/(?<=.{3})s$/, ""));
}

/** Whether a sentence says just what a short answer does: as its subject, its predicate or its one contrasting word. */
function states(sentence: string[], short: string[]): boolean {
  const [first = ""] = short;
  if (short.length > 3 || !short.every(isWord) || sentence.length <= short.length) return false;
  if (first === "yes" || first === "no")
    return short.length === 1 && sentence[0] === first && !sentence.some((word) => RESERVATIONS.has(word));
  if (short.join() === "neither") return sentence.includes(first) && sentence.includes("nor");
  if (sentence.some((word) => TWISTS.has(word))) return false;
  const at = (start: number): boolean => short.every((word, index) => sentence[start + index] === word);
  const end = sentence.length - short.length;
  if (at(end) && /^(?:is|are|be)$/.test(sentence[end - 1] ?? "")) return true;
  if (at(0) && /^(?:will|wins?|has|can|player)$/.test(sentence[short.length] ?? "")) return true;
  if (at(0) && /^(?:is|was) (?:right|correct|winner)$/.test(sentence.slice(short.length).join(" "))) return true;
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

/** "No" against "no such numbers exist", where the problem asks whether there are any. */
export function deniesExistence(answer: Value, reference: Value, problem: string): boolean {
  const [word, set] = answer.kind === "words" ? [answer, reference] : [reference, answer];
  if (word.kind !== "words" || word.words.join() !== "no" || set.kind !== "list" || set.items.length > 0) return false;
  return /\b(?:do(?:es)? there exist|(?:is|are) there)\b/i.test(problem);
}

/** At least one side is words. */
export function compareWords(answer: Value, reference: Value): Outcome {
  if (answer.kind !== "words" || reference.kind !== "words") {
    const [{ words }, other] = (answer.kind === "words" ? [answer, reference] : [reference, answer]) as [
      ValueOf<"words">,
      Value,
    ];
    const rank = ORDINALS.indexOf(gist(words).join(" ")) + 1;
    if (rank > 0 && other.kind === "rational" && format(other.value) === `${rank}`)
      return by("An ordinal is read as its number.");
    return words.length === 1 && isWord(words[0] ?? "")
      ? DIFFERENT
      : undecided("One side is not a value that can be read.");
  }
  if (answer.words.join(" ") === reference.words.join(" ")) return EXACT;
  const [a, b] = [significant(answer.words), significant(reference.words)];
  const isProse = [...a, ...b].every((word) => isWord(word) || word === "-");
  if (isProse && a.length > 0 && a.join("").replaceAll("-", "") === b.join("").replaceAll("-", ""))
    return by("The wording differs slightly.");
  const claim = gist(answer.words).join(" ");
  if (claim !== "" && claim === gist(reference.words).join(" ")) return by("The wording differs slightly.");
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
