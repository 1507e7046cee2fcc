import { InputError } from "../errors.js";
import type { Observation } from "../evidence/index.js";
import { chanceOfAtLeast, upperBound } from "./bounds.js";
import { type Certificate, parseCertificate } from "./certificate.js";
import { decide, outOfScope } from "./decide.js";
import { type Drift, type DriftMonitor, watchDrift } from "./drift.js";
import { listed } from "./options.js";
import { RowReader } from "./rows.js";

export interface Audit {
  /** `holds` and `violated` are each wrong with probability at most `delta`; `inconclusive` needs more labels. */
  status: "holds" | "violated" | "inconclusive";
  epsilon: number;
  delta: number;
  rows: number;
  /** Rows of another kind than the certificate covers, which are never accepted. */
  uncovered: number;
  accepted: number;
  errors: number;
  /** One-sided Clopper-Pearson bounds on the share of accepted answers that is wrong, each at level `delta`. */
  lowerBound: number;
  upperBound: number;
  /** The chance of this many errors or more if that share were exactly `epsilon`. */
  pValue: number;
  drift: Drift;
}

/** `audit` for rows that arrive one at a time. */
export class Auditor {
  readonly #certificate: Certificate;
  readonly #reader: RowReader;
  readonly #drift: DriftMonitor;
  readonly #counts = { rows: 0, uncovered: 0, accepted: 0, errors: 0 };

  constructor(certificate: Certificate) {
    this.#certificate = parseCertificate(certificate);
    if (!certificate.certified)
      throw new InputError("The certificate certifies nothing, so there is nothing to audit.");
    this.#reader = new RowReader(certificate.rule, { pipeline: certificate.pipeline });
    this.#drift = watchDrift(certificate);
  }

  add(observation: Observation): void {
    const { wrong } = this.#reader.read(observation, "audit", this.#counts.rows);
    const verdict = decide(observation, this.#certificate);
    this.#drift.add(verdict);
    this.#counts.rows++;
    if (verdict.fallback !== null && outOfScope(observation, this.#certificate)) this.#counts.uncovered++;
    if (verdict.decision === "abstain") return;
    this.#counts.accepted++;
    if (wrong) this.#counts.errors++;
  }

  report(): Audit {
    const { epsilon, delta } = this.#certificate;
    const { rows, accepted, errors } = this.#counts;
    if (rows === 0) throw new InputError("There are no rows to audit with.");
    const lower = 1 - upperBound(accepted - errors, accepted, delta);
    const upper = upperBound(errors, accepted, delta);
    const short = upper <= epsilon ? "holds" : "inconclusive";
    return {
      status: lower > epsilon ? "violated" : short,
      epsilon,
      delta,
      ...this.#counts,
      lowerBound: lower,
      upperBound: upper,
      pValue: chanceOfAtLeast(errors, accepted, epsilon),
      drift: this.#drift.report(),
    };
  }
}

/**
 * Tests a certificate's promise on labelled observations that it was not made from.
 * @throws {InputError} If it certifies nothing; a `RowError` for a row that `certify` would refuse beside its own.
 */
export function audit(observations: readonly Observation[], certificate: Certificate, options?: never): Audit {
  if (options !== undefined) throw new InputError("`audit` takes no options: epsilon and delta are the certificate's.");
  const auditor = new Auditor(certificate);
  for (const observation of listed("observations", observations)) auditor.add(observation);
  return auditor.report();
}
