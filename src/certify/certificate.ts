import * as z from "zod";
import { InputError } from "../errors.js";
import { copyTest, firstIssue, pipelineSchema, weightSchema } from "../evidence/index.js";
import { checksumOf } from "./hash.js";
import { choose, countSchema, REGIMES, type Study, type Tally, tallySchema, thresholdsFor } from "./regimes.js";
import { RULES, type Thresholds, thresholdsSchema } from "./rules.js";
import { SCORE_BINS } from "./score-bins.js";

/** It fixes the scores, the thresholds on offer and the split of delta: a change to any of them needs a new version. */
export const CERTIFICATE_VERSION = 1;

const probabilitySchema = z.number().gt(0).lt(1);

export const certificateSchema = z.object({
  version: z.literal(CERTIFICATE_VERSION),
  certified: z.boolean(),
  /** What is promised: at most this share of accepted answers is wrong. */
  epsilon: probabilitySchema,
  /** The chance, over the draw of the calibration rows, that a false promise is made. */
  delta: probabilitySchema,
  regime: z.enum(REGIMES),
  rule: z.enum(RULES),
  /** Null when nothing is certified. */
  thresholds: thresholdsSchema.nullable(),
  /** The calibration rows that the thresholds accept, and the wrong ones among them. */
  accepted: countSchema,
  errors: countSchema,
  /** The Clopper-Pearson bound on those counts at `alpha`. */
  riskBound: z.number(),
  /** The level at which the thresholds were tested; `delta` when nothing is certified. */
  alpha: probabilitySchema,
  pipeline: pipelineSchema.nullable(),
  /** The least and the most candidates, by weight, that a calibration problem was offered, if any. */
  offered: z.object({ min: weightSchema, max: weightSchema, mixed: z.boolean() }),
  /** The share of calibration problems that came with Lean statements of their own. */
  suppliedShare: z.number().min(0).max(1),
  /** The counts that the regime saw, from which everything claimed above can be worked out again. */
  calibration: tallySchema,
  dev: tallySchema.nullable(),
  /** A histogram of the calibration rows' scores, to notice drift by. */
  scores: z.array(countSchema).length(SCORE_BINS),
  /** Ties the counts to the settings and to the kind of rows, which nothing else in the file would show edits to. */
  checksum: z.string(),
});

export type Certificate = z.infer<typeof certificateSchema>;

type Claim = Pick<Certificate, "certified" | "thresholds" | "accepted" | "errors" | "riskBound" | "alpha">;

/** What a study's counts allow a certificate to say. */
export function claimOf(study: Study): Claim {
  const chosen = choose(study);
  if (!chosen) return { certified: false, thresholds: null, accepted: 0, errors: 0, riskBound: 1, alpha: study.delta };
  const { thresholds, accepted, errors, riskBound, alpha } = chosen;
  return { certified: true, thresholds: { ...thresholds }, accepted, errors, riskBound, alpha };
}

/** The two figures that are left out are checked against the counts, within a tolerance. */
function checksumFor({ alpha: _alpha, riskBound: _riskBound, ...fields }: Omit<Certificate, "checksum">): string {
  return checksumOf({ ...fields, checksum: undefined });
}

export const withChecksum = (fields: Omit<Certificate, "checksum">): Certificate => ({
  ...fields,
  checksum: checksumFor(fields),
});

function sameThresholds(a: Thresholds | null, b: Thresholds | null): boolean {
  if (!a || !b) return a === b;
  if ("score" in a) return "score" in b && a.score === b.score;
  return "typed" in b && a.typed === b.typed && a.proved === b.proved && a.margin === b.margin;
}

/** Engines may differ in the last digits of a logarithm. */
const TOLERANCE = 1e-9;

function differingField(stated: Claim, derived: Claim): keyof Claim | null {
  if (stated.certified !== derived.certified) return "certified";
  if (!sameThresholds(stated.thresholds, derived.thresholds)) return "thresholds";
  if (stated.accepted !== derived.accepted) return "accepted";
  if (stated.errors !== derived.errors) return "errors";
  if (!(Math.abs(stated.alpha / derived.alpha - 1) <= TOLERANCE)) return "alpha";
  return Math.abs(stated.riskBound - derived.riskBound) <= TOLERANCE ? null : "riskBound";
}

function isPossible({ rows, accepted, errors }: Tally, cells: number): boolean {
  const fits = (count: number, index: number): boolean => count <= rows && (errors[index] ?? 0) <= count;
  return accepted.length === cells && errors.length === cells && accepted.every(fits);
}

function inconsistency(certificate: Certificate): string | null {
  const { calibration, dev, checksum } = certificate;
  const cells = thresholdsFor(certificate).length;
  if (!isPossible(calibration, cells) || (dev && !isPossible(dev, cells))) {
    return "its counts do not fit its rule and regime";
  }
  const derived = claimOf(certificate);
  const field = differingField(certificate, derived);
  if (field !== null) {
    return `\`${field}\` is ${JSON.stringify(certificate[field])}, but its counts give ${JSON.stringify(derived[field])}`;
  }
  return checksum === checksumFor(certificate) ? null : "it was changed after it was made, as its checksum shows";
}

/**
 * Reads a certificate, and runs its regime again on its counts: the thresholds, the level and the bound must all
 * follow, and the checksum must match. This catches edits and mix-ups; it is not a signature.
 * @throws {InputError} If it is not a certificate of this version, or does not add up.
 */
export function parseCertificate(value: unknown): Certificate {
  const { data, error } = certificateSchema.safeParse(value);
  if (error) throw new InputError(`Not a version ${CERTIFICATE_VERSION} covcal certificate: ${firstIssue(error)}.`);
  const fault = inconsistency(data);
  if (fault) throw new InputError(`The certificate does not add up: ${fault}. Make a new one with \`covcal certify\`.`);
  return data;
}

const FIELDS = Object.keys(certificateSchema.shape) as (keyof Certificate)[];

const isUnchanged = new WeakMap<Certificate, () => boolean>();

/** `parseCertificate` for a loop: an object is checked again only when one of its fields has changed. */
export function checkCertificate(certificate: Certificate): void {
  if (isUnchanged.get(certificate)?.()) return;
  parseCertificate(certificate);
  const tests = FIELDS.map((field) => ({ field, isCopy: copyTest(certificate[field]) }));
  isUnchanged.set(certificate, () => tests.every(({ field, isCopy }) => isCopy(certificate[field])));
}
