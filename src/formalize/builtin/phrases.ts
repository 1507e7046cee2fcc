import { attempt, refuse } from "../../answers/limits.js";
import type { Scope } from "./scope.js";

/** A wording, and how to read what its groups capture. */
export type Rule<T> = [pattern: RegExp, read: (scope: Scope, ...groups: string[]) => T];

/** In a pattern, `@` captures one formula and `@@` a list of them. It must match the whole phrase. */
export function rule<T>(pattern: string, read: Rule<T>[1]): Rule<T> {
  const source = pattern.replaceAll("@@", "(§\\d+(?: (?:and )?§\\d+)*)").replaceAll("@", "(§\\d+)");
  return [new RegExp(`^(?:${source})$`), read];
}

/** The first reading that goes through. */
export function readBy<T>(rules: Rule<T>[], words: string, scope: Scope): T {
  for (const [pattern, read] of rules) {
    const groups = pattern.exec(words)?.slice(1);
    if (!groups) continue;
    scope.step();
    const guards = [...scope.lean.guards];
    const result = attempt(() => read(scope, ...groups.map((group) => group ?? "")));
    if (result !== null) return result;
    scope.lean.guards = guards;
  }
  return refuse();
}

export const LARGEST = "(?:largest|greatest|biggest|maximum|larger|greater)";
export const EXTREME = `(${LARGEST}|smallest|least|minimum|smaller|lesser)`;

export function isLargest(word: string): boolean {
  return new RegExp(LARGEST).test(word);
}
