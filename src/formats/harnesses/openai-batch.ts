import * as z from "zod";
import { idSchema } from "../../evidence/index.js";
import { textOf, validate } from "../values.js";
import type { Layout } from "./layout.js";

const contentSchema = z.object({ type: z.string().optional(), content: z.unknown().optional() });
const rowSchema = z.object({
  custom_id: idSchema,
  response: z
    .object({
      body: z
        .object({
          /** From /v1/chat/completions or /v1/completions. */
          choices: z.array(z.object({ message: contentSchema.optional(), text: z.string().optional() })).nullish(),
          /** From /v1/responses. */
          output: z.array(contentSchema).nullish(),
        })
        .nullish(),
    })
    .nullable(),
});

/** One request of an OpenAI batch's output. Each choice is a sample; a request that failed has none. */
export const read: Layout = (row, { where }) => {
  const { custom_id: id, response } = validate(rowSchema, row, where);
  const { choices, output } = response?.body ?? {};
  const contents =
    choices?.map(({ message, text }) => message?.content ?? text) ??
    (output ? [output.findLast(({ type }) => type === "message")?.content] : []);
  const candidates = contents.map((content) => textOf(content, "assistant", { where, column: "response.body" }) ?? "");
  return { where, id, key: `id ${id}`, candidates };
};
