import * as z from "zod";
import { certificateSchema, RULES } from "../certify/index.js";
import { answerClassSchema, idSchema, statusSchema } from "../evidence/index.js";

export const SELECTOR_NAMES = [
  "self-consistency",
  "confidence-only",
  "raw-lean-fallback",
  "proof-existence",
  "typed-only",
  "proved-only",
  "margin-only",
  "covcal-bonferroni",
  "covcal-fallback",
  "covcal-dev-then-cal",
  "votes",
  "combined",
] as const;

const nameSchema = z.enum(SELECTOR_NAMES);
const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

/** How a figure varies over partitions. They share their rows, so this is not a confidence interval. */
const spreadSchema = z.object({ mean: z.number(), sd: z.number(), min: share, max: share });

const selectorSchema = z.object({
  name: nameSchema,
  /** The share of partitions that gave a certificate; null for a selector that promises nothing. */
  certified: share.nullable(),
  /** The share of test rows answered, over all partitions. */
  accepted: spreadSchema,
  /** The share of those answers that are right, over the partitions with any; null if none has. */
  accuracy: spreadSchema.nullable(),
});

/** Rows from `from` up to `to`, which only the last bin includes. `low` and `high` are an exact 95% interval. */
const binSchema = z.object({
  from: z.number(),
  to: z.number(),
  rows: count,
  right: count,
  accuracy: share.nullable(),
  low: share,
  high: share,
});

/** The rows where only the first selector, or only the second, had an outcome; `p` is exact and two-sided. */
const discordSchema = z.object({ onlyFirst: count, onlySecond: count, p: share });

const groupSchema = z.object({
  value: z.string(),
  rows: count,
  /** The share of rows with a proved answer. */
  proved: share,
  /** The share of rows that self-consistency gets right. */
  selfConsistency: share,
  /** What `combined` did with these rows whenever they were test rows. */
  accepted: share.nullable(),
  accuracy: share.nullable(),
});

const mistakeSchema = z.object({
  id: idSchema,
  problem: z.string().nullable(),
  reference: z.string().nullable(),
  answer: z.string(),
  basis: z.enum(["proof", "agreement"]),
  score: z.number(),
  classes: z.array(answerClassSchema),
});

export const evaluationSchema = z.object({
  rows: count,
  epsilon: share,
  delta: share,
  partitions: count,
  seed: count,
  /** The rows in each part of a partition. */
  split: z.object({ dev: count, calibration: count, test: count }),
  selectors: z.array(selectorSchema),
  /** Every pair of selectors, on the first partition's test rows. */
  mcnemar: z.array(z.object({ first: nameSchema, second: nameSchema, right: discordSchema, wrong: discordSchema })),
  /** What `certify` makes of all the rows, with its default rule and regime. */
  certificate: certificateSchema,
  /** What each rule accepts of all the rows at each of its thresholds, strictest first. */
  curves: z.array(z.object({ rule: z.enum(RULES), points: z.array(z.object({ accepted: count, errors: count })) })),
  /** How often the heaviest proved answer is right. */
  cliff: z.object({ provedCoverage: z.array(binSchema), margin: z.array(binSchema) }),
  /** How often the self-consistency answer is right, by its share of the votes. */
  reliability: z.array(binSchema),
  statuses: z.array(z.object({ status: statusSchema, classes: count })),
  breakdowns: z.array(z.object({ field: z.string(), groups: z.array(groupSchema) })),
  /** The highest-scoring wrong answers among those that `certificate` accepts; among all, if it certifies nothing. */
  mistakes: z.object({ total: count, listed: z.array(mistakeSchema) }),
});

export type Evaluation = z.infer<typeof evaluationSchema>;
export type SelectorName = z.infer<typeof nameSchema>;
export type Spread = z.infer<typeof spreadSchema>;
export type Bin = z.infer<typeof binSchema>;
export type Discord = z.infer<typeof discordSchema>;
export type Group = z.infer<typeof groupSchema>;
export type Mistake = z.infer<typeof mistakeSchema>;
