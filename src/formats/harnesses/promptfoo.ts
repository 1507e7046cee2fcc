import * as z from "zod";
import { usualValue } from "../names.js";
import { candidateOf, idOf, referenceOf, textOf, validate } from "../values.js";
import type { Layout } from "./layout.js";

const varsSchema = z.record(z.string(), z.unknown());
const assertionSchema = z.object({ type: z.string().optional(), value: z.unknown().optional() });
const resultSchema = z.object({
  /** Counts the pairs of provider and prompt: the columns of promptfoo's table. */
  promptIdx: z.number(),
  vars: varsSchema.optional(),
  testCase: z.object({
    vars: varsSchema.optional(),
    description: z.string().optional(),
    assert: z.array(assertionSchema).default([]),
  }),
  prompt: z.object({ raw: z.string().optional() }).optional(),
  response: z.object({ output: z.unknown().optional() }).nullish(),
  success: z.boolean().optional(),
});

/** The one value that a test's assertions look for, if they name exactly one. */
function expectedValue(assertions: z.infer<typeof assertionSchema>[], vars: Record<string, unknown>): unknown {
  const values = assertions.flatMap(({ type = "", value }): unknown[] => {
    if (["equals", "contains", "icontains"].includes(type) && typeof value === "number") return [value];
    if (typeof value !== "string") return [];
    if (type === "regex") {
      // Only a pattern that is a plain word or number between anchors names a value.
      const literal = /^(?:\^|\\b)?(-?(?:[\w /]|\\\.){1,200})(?:\$|\\b)?$/.exec(value)?.[1];
      return literal ? [literal.replaceAll("\\.", ".")] : [];
    }
    if (!["equals", "contains", "icontains"].includes(type) || value.startsWith("file://")) return [];
    const filled = value.replace(/\{\{ ?(\w+) ?\}\}/, (template, name) =>
      ["string", "number"].includes(typeof vars[name]) ? String(vars[name]) : template,
    );
    return [filled];
  });
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** One result of `promptfoo eval -o`. Repeats of a test are its samples; each provider and prompt is kept apart. */
export const read: Layout = (row, { where, run }) => {
  const { promptIdx, testCase, prompt, response, success, ...result } = validate(resultSchema, row, where);
  // Newer versions number the repeats in a var.
  const vars = Object.fromEntries(
    Object.entries(result.vars ?? testCase.vars ?? {}).filter(([key]) => !key.startsWith("__")),
  );
  const place = { where, column: "vars" };
  const own = idOf(usualValue(vars, "problemId", "id"), place);
  const scope = [run, promptIdx > 0 ? `prompt${promptIdx}` : undefined].filter(Boolean);
  const reference = referenceOf(usualValue(vars, "reference", "either") ?? expectedValue(testCase.assert, vars), place);
  // A provider's error is no sample.
  const candidates =
    response?.output === undefined ? [] : [candidateOf(response.output, { where, column: "response.output" })];
  return {
    where,
    id: own === undefined || scope.length === 0 ? own : [...scope, own].join(":"),
    key: `promptfoo ${JSON.stringify([scope, Object.entries(vars).sort(([a], [b]) => (a < b ? -1 : 1)), reference])}`,
    problem: textOf(usualValue(vars, "problem") ?? prompt?.raw, "user", place),
    reference,
    candidates,
    scores: testCase.assert.length > 0 ? candidates.map(() => success ?? null) : undefined,
  };
};
