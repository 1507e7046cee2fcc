import { extractAnswer, referenceAnswer } from "../extraction/extract.js";
import { keyOf } from "../values/key.js";
import { parseAnswer } from "../values/parse.js";

export interface Grade {
  verdict: "correct" | "incorrect" | "undecided";
  /** How a correct answer matched; `null` for the other verdicts. */
  match: "exact" | "convention" | "rounded" | null;
  explanation: string;
  /** What was read from the response. */
  answer: string | null;
}

export interface GradeOptions {
  problem?: string;
  strict?: boolean;
}

export function grade(response: string, reference: string, { strict }: GradeOptions = {}): Grade {
  const answer = extractAnswer(response);
  if (answer === null)
    return { verdict: "incorrect", match: null, explanation: "The response gives no answer.", answer };
  const [a, b] = [keyOf(parseAnswer(answer)), keyOf(parseAnswer(referenceAnswer(reference)))];
  const fits = (x: string, y: string): boolean => x === y || (!strict && !(x && y));
  if (a.core !== b.core || !fits(a.name, b.name) || !fits(a.unit, b.unit)) {
    return { verdict: "incorrect", match: null, explanation: "The values differ.", answer };
  }
  const match = a.name === b.name && a.unit === b.unit ? "exact" : "convention";
  return { verdict: "correct", match, explanation: "The values are equal.", answer };
}
