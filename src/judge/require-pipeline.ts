import { type Certificate, countMismatch } from "../certify/index.js";
import { InputError } from "../errors.js";
import { type Pipeline, pipelineMismatch } from "../evidence/index.js";
import type { Observer } from "./observer.js";

/** Under another pipeline every problem would be an abstention, which looks like a result. */
export function requirePipeline(certificate: Certificate, pipeline: Pipeline | undefined, subject: string): void {
  const mismatch = pipelineMismatch(certificate.pipeline, pipeline);
  if (mismatch === null) return;
  throw new InputError(
    `${subject} has another pipeline than the certificate: ${mismatch}. ` +
      "Use the settings that the certificate was made with, or certify again.",
  );
}

/** Refuses an observer that the certificate could accept nothing from, before it spends a model's tokens. */
export function requireObserver(certificate: Certificate, { pipeline, sample }: Observer, subject: string): void {
  requirePipeline(certificate, pipeline, subject);
  const miscount = sample !== undefined && countMismatch(certificate, sample);
  if (miscount) throw new InputError(`${subject} draws ${miscount}. Change --sample, or certify again.`);
}
