import { parseAnswer } from "../values/parse.js";
import type { Value } from "../values/value.js";
import type { Marker } from "./marker.js";
import { by, EXACT, incorrect, isCorrect, type Outcome } from "./outcome.js";

const OPTION = /(?:\\(?:text\w*|mathrm)\s*\{\s*)?(?:\(([A-J])\)|(?<![\w(\\])([A-J])[.):：])(?:(?:\\ |\s)*\})?/g;

/** A multiple-choice problem's options by letter; empty for any other problem. */
function optionsOf(problem: string): Map<string, string> {
  let marks: { letter: string; start: number; end: number }[] = [];
  let current: typeof marks = [];
  for (const found of problem.slice(-4000).matchAll(OPTION)) {
    const letter = found[1] ?? found[2] ?? "";
    if (letter === "A") current = [];
    if (letter.charCodeAt(0) !== 65 + current.length) continue;
    current.push({ letter, start: found.index, end: found.index + found[0].length });
    if (current.length >= 3) marks = current;
  }
  const text = problem.slice(-4000);
  return new Map(
    marks.map(({ letter, end }, index) => [
      letter,
      text
        .slice(end, marks[index + 1]?.start)
        .trim()
        .split("\n")[0] ?? "",
    ]),
  );
}

function letterOf(value: Value): string | null {
  if (value.kind === "choice") return value.letter;
  if (value.kind !== "expression" || (value.tree.kind !== "symbol" && value.tree.kind !== "constant")) return null;
  return /^[A-Ja-e]$/.test(value.tree.name) ? value.tree.name : null;
}

const isCapital = (letter: string | null): letter is string => letter !== null && letter < "a";

/** `null` when neither side names an option. */
export function compareChoices(answer: Value, reference: Value, marker: Marker): Outcome | null {
  const a = letterOf(answer);
  const b = letterOf(reference);
  if (!isCapital(a) && !isCapital(b)) return null;
  if (a && isCapital(b)) {
    if (a.toUpperCase() !== b) return incorrect("The letters differ.");
    if (answer.kind === "choice" && reference.kind === "choice") {
      const texts = marker.compare(answer.value, reference.value);
      if (isCorrect(texts)) return texts;
      if (texts.verdict === "incorrect") return incorrect("The letter agrees, but the value after it does not.");
    }
    return a === b && answer.kind !== "choice" && reference.kind !== "choice"
      ? EXACT
      : by("The same option is chosen.");
  }
  const [lettered, letter] = isCapital(a) ? [answer, a] : [reference, b ?? ""];
  const option = lettered.kind === "choice" ? null : optionsOf(marker.problem).get(letter);
  const value = lettered.kind === "choice" ? lettered.value : option ? parseAnswer(option) : null;
  if (!value || (letterOf(value) !== null && lettered.kind !== "choice")) return null;
  const outcome = lettered === answer ? marker.compare(value, reference) : marker.compare(answer, value);
  return by("An option's letter stands for its value.", outcome);
}
