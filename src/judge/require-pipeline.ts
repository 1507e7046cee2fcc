import type { Certificate } from "../certify/index.js";
import { InputError } from "../errors.js";
import { type Pipeline, pipelineMismatch } from "../evidence/index.js";

/** Under another pipeline every problem would be an abstention, which looks like a result. */
export function requirePipeline(certificate: Certificate, pipeline: Pipeline | undefined, subject: string): void {
  const mismatch = pipelineMismatch(certificate.pipeline, pipeline);
  if (mismatch === null) return;
  throw new InputError(
    `${subject} has another pipeline than the certificate: ${mismatch}. ` +
      "Use the settings that the certificate was made with, or certify again.",
  );
}
