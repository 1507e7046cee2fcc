import { findAnswer, referenceAnswer } from "../extraction/extract.js";
import { metered } from "../limits.js";
import { parseAnswer, SHORT_NUMBER } from "../values/parse.js";
import { compareValues } from "./compare.js";
import type { Side } from "./marker.js";
import { by, DIFFERENT, EXACT, incorrect, isCorrect, type Outcome, undecided } from "./outcome.js";
import { rereadings } from "./readings.js";

export interface Grade extends Outcome {
  /** What was read from the response; `null` if it gives no answer. */
  answer: string | null;
}

export interface GradeOptions {
  /** The problem's text, which settles options, units, order, rounding and which letters are free. */
  problem?: string | undefined;
  /** Count only an `exact` match as correct. */
  strict?: boolean | undefined;
}

const PAST_LIMITS = undecided("The values cannot be compared within the limits.");
const CANONICAL_INTEGER = /^(?:0|-?[1-9]\d*)$/;

/** `2 h` is no duration when the problem has an $h$. */
function endsInVariables(answer: string, problem: string): boolean {
  const letters = problem && /\d ([a-z]{1,2})$/.exec(answer)?.[1];
  return letters ? [...letters].every((letter) => new RegExp(`(?:\\$|\\\\\\( ?)${letter}\\b`).test(problem)) : false;
}

const read = (text: string, problem: string): Side => ({
  text,
  value: parseAnswer(text, { lettersAreVariables: endsInVariables(text, problem) }),
});

function compareTexts(answerText: string, referenceText: string, problem: string): Outcome {
  if (answerText === referenceText) return EXACT;
  if (CANONICAL_INTEGER.test(answerText) && CANONICAL_INTEGER.test(referenceText)) return DIFFERENT;
  const [answer, reference] = [read(answerText, problem), read(referenceText, problem)];
  if (reference.value.kind === "words" && reference.value.words.length === 0)
    return undecided("The reference is empty.");
  const direct = compareValues(answer.value, reference.value, problem);
  if (isCorrect(direct) || (SHORT_NUMBER.test(answerText) && SHORT_NUMBER.test(referenceText))) return direct;
  for (const rereading of rereadings(answer, reference, problem)) {
    const outcome = compareValues(rereading.answer, rereading.reference, problem);
    if (isCorrect(outcome)) return by(rereading.explanation, outcome);
  }
  return direct;
}

/**
 * Marks a full response or a bare answer against a reference, which may be a worked solution. What cannot be settled
 * is `undecided`, never `correct`.
 * @example grade("So it is \\boxed{85.71}.", "\\frac{600}{7}"); // => { verdict: "correct", match: "rounded", … }
 */
export function grade(response: string, reference: string, { problem, strict }: GradeOptions = {}): Grade {
  const expected = referenceAnswer(reference);
  const found = findAnswer(response);
  // "2 or 3" is no answer, except where the reference too has several values.
  const stands = found && !found.doubted && (!found.hedged || parseAnswer(expected).kind === "list");
  const answer = stands ? found.text : null;
  let outcome: Outcome;
  if (answer !== null) outcome = metered(() => compareTexts(answer, expected, problem ?? "")) ?? PAST_LIMITS;
  else if (found?.doubted) outcome = undecided("The response states a value, but may not stand by it.");
  else outcome = incorrect(found ? "The response hedges between answers." : "The response gives no answer.");
  if (strict && isCorrect(outcome) && outcome.match !== "exact") {
    outcome = incorrect(`Strict grading allows no convention. ${outcome.explanation}`);
  }
  return { verdict: outcome.verdict, match: outcome.match, explanation: outcome.explanation, answer };
}
