import * as z from "zod";
import { type AnswerClass, idSchema, statusSchema, weightSchema } from "../../evidence/index.js";
import { referenceOf, validate } from "../values.js";
import type { Layout } from "./layout.js";

const rowSchema = z.object({
  problem_id: idSchema,
  candidates: z.array(z.object({ answer_text: z.string().nullable(), weight: weightSchema })).default([]),
  classes: z.array(
    z.object({
      label: z.string(),
      weight: weightSchema,
      candidate_indices: z.array(z.number()).default([]),
      class_status: statusSchema,
    }),
  ),
  metadata: z
    .object({
      problem_text: z.string().nullish(),
      reference_answer: z.unknown().optional(),
      reference_class: z.string().nullish(),
    })
    .default({}),
});

function commonest(texts: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The `observations.jsonl` of the COVCAL paper's program. Its classes, statuses and labels are kept as they are. */
export const read: Layout = (row, { where, options }) => {
  const { problem_id: id, candidates, classes, metadata } = validate(rowSchema, row, where);
  const problem = metadata.problem_text ?? undefined;
  const reference = referenceOf(metadata.reference_answer, { where, column: "metadata.reference_answer" });
  const texts = candidates.map(({ answer_text }) => answer_text ?? "");
  // It gives each of K samples the weight 1/K, which floats cannot add up exactly; counts they can.
  const counted =
    candidates.length > 0 &&
    candidates.every(({ weight }) => weight === candidates[0]?.weight) &&
    classes.every(({ candidate_indices }) => candidate_indices.length > 0);
  if (options.asProblems) {
    const weighted = candidates.map(({ weight }, index) => ({ text: texts[index] as string, weight }));
    return { where, id, problem, reference, candidates: counted ? texts : weighted };
  }

  const converted = classes.map(
    ({ label, weight, candidate_indices, class_status }): AnswerClass => ({
      answer:
        commonest(candidate_indices.flatMap((index) => texts[index] ?? [])) ?? label.replace(/^UNNORMALIZED::/, ""),
      weight: counted ? candidate_indices.length : weight,
      status: class_status,
      ...(metadata.reference_class && { correct: label === metadata.reference_class }),
    }),
  );
  const total = (items: { weight: number }[]): number => items.reduce((sum, { weight }) => sum + weight, 0);
  const samples = counted ? candidates.length : Math.max(total(candidates), total(classes));
  return { kind: "observation", where, value: { id, problem, reference, samples, classes: converted } };
};
