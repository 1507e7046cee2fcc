export type Match = "exact" | "convention" | "rounded";

/** The result of comparing two values, or two parts of them. */
export interface Outcome {
  verdict: "correct" | "incorrect" | "undecided";
  /** How a correct answer matched; `null` for the other verdicts. */
  match: Match | null;
  explanation: string;
}

export const EXACT: Outcome = { verdict: "correct", match: "exact", explanation: "The values are equal." };
export const incorrect = (explanation: string): Outcome => ({ verdict: "incorrect", match: null, explanation });
export const undecided = (explanation: string): Outcome => ({ verdict: "undecided", match: null, explanation });
export const DIFFERENT: Outcome = incorrect("The values differ.");

export const isCorrect = (outcome: Outcome): boolean => outcome.verdict === "correct";

/** Records that a correct outcome relied on a convention. */
export function by(explanation: string, outcome: Outcome = EXACT, match: Match = "convention"): Outcome {
  if (!isCorrect(outcome) || outcome.explanation.includes(explanation)) return outcome;
  if (outcome.match === "exact") return { verdict: "correct", match, explanation };
  return {
    verdict: "correct",
    match: outcome.match === "rounded" ? "rounded" : match,
    explanation: `${explanation} ${outcome.explanation}`,
  };
}

/** Every part must be correct. One incorrect part settles it, even beside an undecided one. */
export function every<Item>(items: readonly Item[], judge: (item: Item, index: number) => Outcome): Outcome {
  let result = EXACT;
  for (const [index, item] of items.entries()) {
    const outcome = judge(item, index);
    if (outcome.verdict === "incorrect") return outcome;
    if (outcome.verdict === "undecided") result = outcome;
    else if (outcome.match && outcome.match !== "exact") result = by(outcome.explanation, result, outcome.match);
  }
  return result;
}

/** `first`, unless it failed and the other reading succeeds. */
export function orElse(first: Outcome, other: () => Outcome): Outcome {
  if (isCorrect(first)) return first;
  const second = other();
  return isCorrect(second) ? second : first;
}
