import { type Certificate, decide, parseCertificate, type Verdict } from "../certify/index.js";
import { InputError } from "../errors.js";
import { readJson } from "../formats/index.js";
import {
  createObserver,
  type Observer,
  type ObserverOptions,
  type ProblemInput,
  requireObserver,
} from "../judge/index.js";
import { percent } from "../words.js";

/** A judge that refuses the mistakes of setting up which would otherwise pass for abstentions, or for a guarantee. */
export interface CertifiedJudge {
  judge(problem: ProblemInput): Promise<Verdict>;
  close(): Promise<void>;
}

/**
 * A certificate made with supplied statements says nothing of a stream that has lost them. Problems that come one by one
 * cannot show that loss in time, so each must say that it has none.
 */
function requireStatements({ suppliedShare }: Certificate, { statements }: ProblemInput): void {
  if (suppliedShare === 0 || statements !== undefined) return;
  throw new InputError(
    `\`statements\` is missing, but ${percent(suppliedShare)} of the certificate's rows had one. ` +
      "Pass them, with an empty list for a problem that has none.",
  );
}

/** @throws {InputError} If the certificate is of another pipeline than the observer's. */
export function judgeWith(certificate: Certificate, observer: Observer): CertifiedJudge {
  requireObserver(certificate, observer, "This judge");
  // A harness runs a case's scorers at once, and they must see one verdict even where samples are drawn afresh.
  const underWay = new Map<string, Promise<Verdict>>();
  return {
    async judge(problem) {
      requireStatements(certificate, problem);
      const key = JSON.stringify(problem);
      const verdict =
        underWay.get(key) ??
        observer
          .observe(problem)
          .then(({ observation }) => decide(observation, certificate))
          .finally(() => underWay.delete(key));
      underWay.set(key, verdict);
      return verdict;
    },
    close: observer.close,
  };
}

export async function openJudge(source: Certificate | string, options: ObserverOptions): Promise<CertifiedJudge> {
  const certificate = parseCertificate(typeof source === "string" ? await readJson(source) : source);
  return judgeWith(certificate, await createObserver(options));
}
