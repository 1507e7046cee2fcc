import * as z from "zod";
import { idSchema, weightSchema } from "./problem.js";

/** Best first. The first four are typed; `refuted` means that the negation is proved. */
export const STATUSES = ["proved", "refuted", "typechecked", "timeout", "illtyped", "unformalized"] as const;

export const statusSchema = z.enum(STATUSES);

/** What Lean had to say about one answer. */
export const evidenceSchema = z.object({
  status: statusSchema,
  /** The proposition that Lean was asked about. */
  statement: z.string().optional(),
  /** What follows `:=` in a proof of `statement`, or of its negation when the status is `refuted`. */
  proof: z.string().optional(),
  /** Helper declarations that `proof` rests on. */
  lemmas: z.string().optional(),
  /** Why a proof or a refutation does not count. */
  setAside: z.string().optional(),
  /** Present when the clock or the memory cap, not a repeatable budget, ended the attempt. */
  stoppedBy: z.enum(["deadline", "memory"]).optional(),
});

export const answerClassSchema = z.looseObject({
  /** The class's commonest spelling: what is graded and returned. */
  answer: z.string(),
  weight: weightSchema,
  ...evidenceSchema.shape,
  /** A label made elsewhere; it wins over the observation's `reference`. */
  correct: z.boolean().optional(),
});

/** What produced an observation. It is compared as a whole, so other producers may name theirs in any way. */
export const pipelineSchema = z.union([z.string(), z.record(z.string(), z.unknown())]);

export const observationSchema = z.looseObject({
  id: idSchema,
  classes: z.array(answerClassSchema),
  /** The summed weight of the candidates used, those with no answer included. */
  samples: weightSchema.optional(),
  /** The summed weight of the candidates offered, where a stopping policy may have used fewer. */
  offered: weightSchema.optional(),
  /** True when the problem came with Lean statements of its own. */
  supplied: z.boolean().optional(),
  problem: z.string().optional(),
  reference: z.string().optional(),
  pipeline: pipelineSchema.optional(),
});

export type Status = z.infer<typeof statusSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type AnswerClass = z.infer<typeof answerClassSchema>;
export type Pipeline = z.infer<typeof pipelineSchema>;
export type Observation = z.infer<typeof observationSchema>;
