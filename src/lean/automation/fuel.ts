import { attempt, refuse } from "../../answers/limits.js";

/** The search counts steps, never time, so it proposes the same proofs on any machine. It is synchronous. */
let remaining = 0;
let depth = 0;

export function spend(steps = 1): void {
  remaining -= steps;
  if (remaining < 0) refuse();
}

/** The result of `work`, or `undefined` if it took over `steps`. An enclosing call pays for the steps too. */
export function withFuel<T>(steps: number, work: () => T): T | undefined {
  const before = depth === 0 ? steps : remaining;
  const granted = Math.min(steps, before);
  remaining = granted;
  depth++;
  try {
    return attempt(work) ?? undefined;
  } finally {
    depth--;
    remaining = before - (granted - remaining);
  }
}
