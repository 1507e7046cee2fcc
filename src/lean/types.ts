import type { Evidence } from "../evidence/observation.js";
import type { Store } from "../store/store.js";

export interface LeanOptions {
  /** Workers to run; one a core by default. */
  jobs?: number;
  /** A Lake project to work inside, and the modules to import from it. */
  project?: string;
  imports?: string[];
  store?: Store;
  /** Seconds that one step of a check may take before its worker is replaced; 60 by default. */
  deadline?: number;
  /** Megabytes that a worker may hold before it is replaced; 4096 by default. */
  memory?: number;
}

/** A user's Lean file. Unlike statements and proofs it is trusted: it runs as `lean` would run it. */
export interface LeanFile {
  text: string;
}

/** A theorem of a file, by its `index` among the file's `targets`. */
export interface FileContext extends LeanFile {
  target: number;
}

export interface CheckRequest {
  /** A proposition. With a `context` it is only echoed: the file fixes what is proved. */
  statement: string;
  /** What follows `:=`. With a proof, only that proof is tried; without one, our tactics prove or refute. */
  proof?: string;
  /** Helper `theorem` or `lemma` declarations for `proof`, each checked like it. */
  lemmas?: string;
  /** Checks `proof` in place of the target's body, with `lemmas` before its declaration. Nothing is refuted here. */
  context?: FileContext;
}

export interface LeanMessage {
  /** The text that `line` (from 1) and `column` (from 0) count in. */
  source: "statement" | "proof" | "lemmas";
  line: number;
  column: number;
  text: string;
}

export interface CheckResult extends Evidence {
  /** Lean's errors as one text, when the statement or the given proof failed. */
  message?: string;
  messages?: LeanMessage[];
  /** The goal at each `sorry` of the given proof and lemmas. */
  goals?: string[];
}

export interface AnswersResult {
  /** The type `T` of `fun answer : T => …` as Lean prints it (`Rat × Rat`); absent when the predicate is ill-typed. */
  answerType?: string;
  /** True when the body only equates the answer with one signed numeral, `let`s and casts aside. */
  literal: boolean;
  /** Lean's errors, when the predicate is ill-typed. */
  message?: string;
  /** Present when the predicate could not be read within the deadline or the memory cap. */
  stoppedBy?: Evidence["stoppedBy"];
  /** One for each answer, in order. Its `statement` is the predicate applied to the answer. */
  results: CheckResult[];
}

/** Offsets into the file's text, as `String.prototype.slice` takes them. */
export interface TextRange {
  start: number;
  end: number;
}

/** A `theorem`, `lemma` or `example` whose body, after `:=`, holds a `sorry`. */
export interface SorryTarget {
  index: number;
  /** The full name; `example` for an example. */
  name: string;
  /** The line (from 1) where the declaration starts. */
  line: number;
  /** From the doc comment or first modifier to the end of the body. Helper lemmas go before it. */
  declaration: TextRange;
  /** What a proof replaces. */
  body: TextRange;
  /** The proposition, with the binders and section variables quantified. */
  statement: string;
  /** The goal at each of its `sorry`s. */
  goals: string[];
}

export interface FileReport {
  targets: SorryTarget[];
  /** The lines of `sorry`s that belong to no target, such as those in a `def`. */
  skipped: number[];
  /** The file's own errors. */
  errors: { line: number; column: number; text: string }[];
}

export interface Declaration {
  name: string;
  type: string;
  doc?: string;
}

/** A dead worker or a missing Lean is a `ServiceError`, never a status. */
export interface LeanPool {
  /** Everything about this Lean that can change a status: version, imports, tactics' version and budgets. */
  identity(): Promise<Record<string, string | number>>;
  check(request: CheckRequest): Promise<CheckResult>;
  /** Checks `fun answer : T => …` on each of the terms. The predicate is elaborated once, and they share its evaluation. */
  checkAnswers(predicate: string, answers: string[]): Promise<AnswersResult>;
  targets(file: LeanFile): Promise<FileReport>;
  /** The declarations that best match the words of `query`: those that a proof in `context`, or of a row, can use. */
  search(query: string, options?: { limit?: number; context?: FileContext }): Promise<Declaration[]>;
  /** What a file must start with for plain `lean` to read statements and proofs as this pool does. */
  preamble(): Promise<string>;
  close(): Promise<void>;
}
