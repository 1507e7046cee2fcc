import type { Certificate } from "../certify/index.js";
import { InputError } from "../errors.js";
import { type Pipeline, type Problem, pipelineMismatch } from "../evidence/index.js";

/** Under another pipeline every problem would be an abstention, which looks like a result. */
export function requirePipeline(certificate: Certificate, pipeline: Pipeline): void {
  const mismatch = pipelineMismatch(certificate.pipeline, pipeline);
  if (mismatch === null) return;
  throw new InputError(
    `This judge has another pipeline than the certificate: ${mismatch}. ` +
      "Use the settings that the certificate was made with, or certify again.",
  );
}

/**
 * A certificate made with supplied statements says nothing of a stream that has lost them. Problems that come one by one
 * cannot show that loss in time, so each must say that it has none.
 */
export function requireStatements({ suppliedShare }: Certificate, { statements }: Pick<Problem, "statements">): void {
  if (suppliedShare === 0 || statements !== undefined) return;
  throw new InputError(
    `\`statements\` is missing, but ${Math.round(100 * suppliedShare)}% of the certificate's rows had one. ` +
      "Pass them, with an empty list for a problem that has none.",
  );
}
