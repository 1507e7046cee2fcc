import type { CheckResult, LeanPool } from "../lean/types.js";

/** A Lean predicate on the answer, such as `fun answer : ℚ => answer = 2 * 7`. */
export interface Draft {
  predicate: string;
  /** What follows `:=` in a proof of the predicate at the right answer. It is tried where the tactics fail. */
  proof?: string;
}

export interface FormalizeTask {
  problem: string;
  /** The class to write about. Only a `perClass` formalizer gets one. */
  answer?: string;
  /** Lean's objection to a predicate, or `undefined` when it is well typed. */
  typeError(predicate: string): Promise<string | undefined>;
  /** Whether this Lean has Mathlib's real numbers. */
  hasMathlib(): Promise<boolean>;
}

export interface Formalizer {
  /** Everything that can change the drafts, as JSON: it becomes part of the pipeline that a certificate is tied to. */
  identity: Record<string, unknown>;
  /** Ask once for each class, showing its answer, instead of once for the problem. */
  perClass?: boolean;
  /** No drafts means that the problem is declined. A failed service throws. */
  formalize(task: FormalizeTask): Promise<Draft[]>;
}

/** Looks for a proof of a proposition; `null` when it gives up. */
export type Prover = (statement: string) => Promise<CheckResult | null>;

export interface EvidenceSources {
  problem: string;
  /** Supplied predicates. When there are any, the formalizer is not asked. */
  statements?: string[];
  formalizer?: Formalizer;
  lean: LeanPool;
  prover?: Prover;
}
