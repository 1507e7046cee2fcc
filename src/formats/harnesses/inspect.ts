import * as z from "zod";
import { idSchema } from "../../evidence/index.js";
import { referenceOf, scoreOf, textOf, validate } from "../values.js";
import type { Layout } from "./layout.js";

const sampleSchema = z.object({
  id: idSchema,
  output: z
    .object({
      choices: z.array(z.object({ message: z.object({ content: z.unknown() }) })).default([]),
      completion: z.string().optional(),
    })
    .nullish(),
  scores: z.record(z.string(), z.object({ value: z.unknown() })).nullish(),
  error: z.unknown().optional(),
  attachments: z.record(z.string(), z.string()).default({}),
});

/** One epoch of one sample in an Inspect log. */
export const read: Layout = (row, { where, run }) => {
  const sample = validate(sampleSchema, row, where);
  const { output, scores, error, attachments } = sample;
  // Long texts are stored once, and referred to by their hash.
  const resolved = (text: string | undefined): string | undefined =>
    text?.replace(/attachment:\/\/([\da-f]{32})/, (link, hash) => attachments[hash] ?? link);
  // Inspect's scorers read `completion`, which a solver may have set; older logs have only the choices.
  const content = output?.completion || output?.choices[0]?.message.content;
  const response = resolved(textOf(content, "assistant", { where, column: "output" }));
  // A run that failed before the model replied drew no sample.
  const candidates = response === undefined && error ? [] : [response ?? ""];
  const id = run === undefined ? sample.id : `${run}:${sample.id}`;
  return {
    where,
    id,
    key: `inspect ${id}`,
    problem: resolved(textOf(row.input, "user", { where, column: "input" })),
    reference: referenceOf(row.target, { where, column: "target" }),
    candidates,
    scores: candidates.map(() => scoreOf(Object.values(scores ?? {})[0]?.value)),
  };
};
