import type { Evidence } from "../evidence/observation.js";
import type { Store } from "../store/store.js";

export interface LeanOptions {
  /** Workers to run; one a core by default. */
  jobs?: number;
  /** A Lake project to work inside, and the modules to import from it. */
  project?: string;
  imports?: string[];
  store?: Store;
}

export interface CheckRequest {
  /** A proposition. */
  statement: string;
  /** What follows `:=`. With a proof, only that proof is tried; without one, our tactics prove or refute. */
  proof?: string;
  /** Helper `theorem` or `lemma` declarations for `proof`, each checked like it. */
  lemmas?: string;
}

export interface CheckResult extends Evidence {
  /** Lean's messages, when the statement or the given proof failed. */
  message?: string;
  /** The goal at each `sorry` of the given proof. */
  goals?: string[];
}

/** A dead worker or a missing Lean is a `ServiceError`, never a status. */
export interface LeanPool {
  /** Everything about this Lean that can change a status: version, imports, tactics' version and budgets. */
  identity(): Promise<Record<string, string | number>>;
  check(request: CheckRequest): Promise<CheckResult>;
  close(): Promise<void>;
}
