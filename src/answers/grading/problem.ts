import { attempt, LIMITS } from "../limits.js";
import { tokenize } from "../syntax/lexer.js";
import { GREEK } from "../syntax/vocabulary.js";

export const isLetterName = (name: string): boolean => GREEK.has(name) || /^[a-zA-Z]$/.test(name);

/** Whether a problem uses the letter as a variable. */
export function usesLetter(problem: string, name: string): boolean {
  const text = problem.slice(0, LIMITS.answerLength);
  // An article is no variable.
  const runs = text.replace(/(?<![$(] ?|\w)[aA](?= [a-z]{2})/g, "").match(/\\?[a-zA-Z]+|[Α-ϵ]/g);
  const spelling = (run: string): string => GREEK.get(run.replace("\\", "")) ?? run;
  const suspects = [...new Set(runs)].filter((run) => run.length < 9 && spelling(run).includes(name));
  if (suspects.some((run) => spelling(run) === name)) return true;
  // Only the lexer can tell a product such as `abc` from a word.
  const tokens = attempt(() => tokenize(`${suspects.join(" ")} .`, { lettersAreVariables: true }));
  return tokens?.some(({ kind, text }) => kind === "letter" && text === name) ?? false;
}
