import { type Certificate, decide, parseCertificate, type Verdict } from "../certify/index.js";
import { InputError } from "../errors.js";
import type { Observation, Pipeline } from "../evidence/index.js";
import type { ProblemInput } from "./observer.js";
import type { ObserverOptions } from "./settings.js";

export interface JudgeOptions extends ObserverOptions {
  /** Needed by `judge`, not by `observe`. */
  certificate?: Certificate;
}

export interface Judge {
  /** A certificate made under another pipeline accepts nothing from this judge. */
  readonly pipeline: Pipeline;
  /** Groups a problem's answers and gathers Lean's evidence. It is the slow step, and it is cached. */
  observe(problem: ProblemInput): Promise<Observation>;
  /** Observes a problem, then accepts one answer or abstains. */
  judge(problem: ProblemInput): Promise<Verdict>;
  /** Ends the Lean workers and any model requests. */
  close(): Promise<void>;
}

/**
 * Lean workers start with the first problem that needs them.
 * @throws {InputError} If an option is wrong, or the certificate does not add up.
 * @throws {ServiceError} If Lean is missing and `lean` is not false.
 */
export async function createJudge({ certificate: given, ...options }: JudgeOptions = {}): Promise<Judge> {
  const certificate = given === undefined ? undefined : parseCertificate(given);
  // Loaded here so that importing the package for `grade` alone stays light.
  const observer = await (await import("./observer.js")).createObserver(options);
  const observe = async (problem: ProblemInput): Promise<Observation> => (await observer.observe(problem)).observation;
  return {
    pipeline: observer.pipeline,
    observe,
    async judge(problem) {
      if (!certificate) throw new InputError("`judge` needs a certificate: pass one to `createJudge`.");
      return decide(await observe(problem), certificate);
    },
    close: observer.close,
  };
}
