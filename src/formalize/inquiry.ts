import type { Evidence } from "../evidence/observation.js";
import type { CheckRequest, CheckResult, LeanPool } from "../lean/types.js";
import type { Prover } from "./types.js";

/** Lean and the prover for one problem. Nothing is asked twice. */
export class Inquiry {
  readonly #lean: LeanPool;
  readonly #prover: Prover | undefined;
  readonly #checks = new Map<string, Promise<CheckResult>>();
  readonly #searches = new Map<string, Promise<CheckResult | null>>();

  constructor(lean: LeanPool, prover: Prover | undefined) {
    this.#lean = lean;
    this.#prover = prover;
  }

  check(request: CheckRequest): Promise<CheckResult> {
    return remember(this.#checks, JSON.stringify(request), () => this.#lean.check(request));
  }

  /** The tactics' result for the predicate at each term. */
  checkTerms(predicate: string, terms: string[]): Promise<CheckResult[]> {
    const fresh = [...new Set(terms)].filter((term) => !this.#checks.has(applied(predicate, term)));
    const batch = fresh.length > 0 ? this.#lean.checkAnswers(predicate, fresh) : undefined;
    const resultOf = async (term: string): Promise<CheckResult> =>
      (await batch)?.results[fresh.indexOf(term)] as CheckResult;
    return Promise.all(terms.map((term) => remember(this.#checks, applied(predicate, term), () => resultOf(term))));
  }

  async typeError(predicate: string): Promise<string | undefined> {
    const { answerType, message } = await this.#lean.checkAnswers(predicate, []);
    return answerType === undefined ? (message ?? "The statement is ill typed.") : undefined;
  }

  async search(statement: string): Promise<CheckResult | null> {
    const prover = this.#prover;
    return prover ? remember(this.#searches, statement, () => prover(statement)) : null;
  }
}

export function applied(predicate: string, term: string): string {
  return `(${predicate}) ${term}`;
}

export function isSettled({ status }: Evidence): boolean {
  return status === "proved" || status === "refuted";
}

/** Keeps a result under its key. A failure is forgotten, so that a retry asks again. */
export function remember<T>(results: Map<string, Promise<T>>, key: string, ask: () => Promise<T>): Promise<T> {
  let result = results.get(key);
  if (!result) {
    result = ask();
    results.set(key, result);
    result.catch(() => results.delete(key));
  }
  return result;
}
