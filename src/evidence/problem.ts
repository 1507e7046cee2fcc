import * as z from "zod";
import { PROBLEM_LIMITS, pastLimit } from "./limits.js";

export const idSchema = z.union([z.string(), z.number()], "expected a string or a number");

export const weightSchema = z.number().nonnegative();

/** A full response or a bare answer. A plain string weighs 1. */
const candidateSchema = z.union(
  [z.string(), z.object({ text: z.string(), weight: weightSchema })],
  "expected a string, or { text, weight }",
);

const atMost = <Item extends z.ZodType>(limit: keyof typeof PROBLEM_LIMITS, item: Item): z.ZodArray<Item> =>
  z.array(item).max(PROBLEM_LIMITS[limit], pastLimit(limit));

/** Fields that covcal does not know are carried along to the observation. */
export const problemSchema = z.looseObject({
  id: idSchema.optional(),
  problem: z.string(),
  candidates: atMost("candidates", candidateSchema),
  reference: z.string().optional(),
  /** Lean predicates on the answer, such as `fun answer : ℚ => answer = 2 * 7`. */
  statements: atMost("statements", z.string()).optional(),
});

export type Id = z.infer<typeof idSchema>;
export type Candidate = z.infer<typeof candidateSchema>;
export type Problem = z.infer<typeof problemSchema>;
