/** Budgets on work. They count steps, never time, so every machine gives the same verdict. */
export const LIMITS = {
  /** Longer answers are compared as text. */
  answerLength: 4000,
  nesting: 60,
  /** Factors and postfix signs in one item of a list, which bounds the depth of its tree. */
  factors: 500,
  /** Of a numerator or a denominator. */
  exactBits: 65_536,
  factorial: 5000,
  /** Steps in one evaluation of one expression. */
  steps: 10_000,
  /** Steps in reading one answer, in finding its class, or in one comparison. */
  stepsInAll: 60_000,
  /** Layers of boxes, tags and marks around an answer. */
  wrappers: 10,
  /** Values that the ± signs of one item expand to. */
  signChoices: 16,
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

/** Unlike a refusal, this passes through `attempt`: half a comparison must never count as a whole one. */
const EXHAUSTED: Error = new Error("The answer engine has spent its budget.");
let allowance = Number.POSITIVE_INFINITY;

export function spend(steps: number): void {
  allowance -= steps;
  if (allowance < 0) throw EXHAUSTED;
}

/** Runs `work` on a budget of its own; `null` if it refuses or spends it. */
export function metered<T>(work: () => T): T | null {
  const outer = allowance;
  allowance = LIMITS.stepsInAll;
  try {
    return attempt(work);
  } catch (error) {
    if (error === EXHAUSTED) return null;
    throw error;
  } finally {
    allowance = outer;
  }
}
