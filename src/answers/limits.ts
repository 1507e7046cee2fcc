/** Budgets on work. They count steps, never time, so every machine gives the same verdict. */
export const LIMITS = {
  /** Longer answers are compared as text. */
  answerLength: 4000,
  nesting: 60,
  /** Of a numerator or a denominator. */
  exactBits: 65_536,
  factorial: 5000,
  /** Steps in one evaluation of one expression. */
  steps: 10_000,
  /** Values that the ± signs of one item expand to. */
  signChoices: 16,
  /** Parts of two values that one grading may compare. */
  comparisons: 5000,
  /** Characters at the end of a response that are searched for an unboxed answer. */
  responseTail: 8000,
} as const;

/**
 * Thrown, and always caught, inside the engine: text outside the grammar, a value outside a function's domain or a
 * spent budget. One shared object, because a stack trace costs more than grading a pair.
 */
const REFUSAL: Error = new Error("The answer engine cannot go on with this input.");

export function refuse(): never {
  throw REFUSAL;
}

/** The result of `work`, or `null` if it refused. */
export function attempt<T>(work: () => T): T | null {
  try {
    return work();
  } catch (error) {
    if (error === REFUSAL) return null;
    throw error;
  }
}
