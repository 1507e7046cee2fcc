import * as z from "zod";
import { InputError } from "../../errors.js";
import { idSchema } from "../../evidence/index.js";
import { valueAt } from "../columns.js";
import { usualValue } from "../names.js";
import { referenceOf, scoreOf, textOf, validate } from "../values.js";
import type { Layout } from "./layout.js";

const rowSchema = z.object({
  doc_id: idSchema,
  doc: z.record(z.string(), z.unknown()).default({}),
  /** For each request, its repeats. */
  resps: z.array(z.array(z.unknown())),
  filter: z.string().default("none"),
  metrics: z.array(z.string()).default(["exact_match"]),
});

/** lm-evaluation-harness's `--log_samples`: a row for each document and filter, each with all the responses. */
export const read: Layout = (row, { where, run }) => {
  const { doc_id, doc, resps, filter, metrics } = validate(rowSchema, row, where);
  const responses = resps.flat();
  if (responses.some(Array.isArray)) {
    throw new InputError(
      `${where}: \`resps\` holds log-likelihoods, not text. Only a generate_until task has answers.`,
    );
  }
  const candidates = responses.map((text) => textOf(text, "assistant", { where, column: "resps" }) ?? "");
  const prompt =
    usualValue(doc, "problem") ?? valueAt(row, "arguments.gen_args_0.arg_0") ?? valueAt(row, "arguments.0.0");
  // A row has one score, for the answer that its filter picked: a vote's winner, or else the first response.
  const score = scoreOf(valueAt(row, metrics[0] ?? "exact_match"));
  const voters = /^maj@(\d+)/.exec(filter)?.[1];
  const first = candidates.length === 1 || (voters === undefined && !/maj|vote/i.test(filter));
  const id = run === undefined ? doc_id : `${run}:${doc_id}`;
  return {
    where,
    id,
    key: `lm-eval ${id}`,
    repeats: true,
    problem: textOf(Array.isArray(prompt) && typeof prompt[0] === "string" ? prompt[0] : prompt, "user", {
      where,
      column: "doc",
    }),
    reference: referenceOf(row.target, { where, column: "target" }),
    candidates,
    scores: first ? candidates.map((_, index) => (index === 0 ? score : null)) : undefined,
    vote: Number(voters) === candidates.length ? (score ?? undefined) : undefined,
  };
};
