import * as z from "zod";
import { verdictSchema } from "../../certify/index.js";
import { evidenceSchema, idSchema, problemSchema } from "../../evidence/index.js";
import { plainDigits } from "../../formats/index.js";
import { rewardRequestSchema } from "../../prove/index.js";

const id = idSchema.optional().describe("Copied to the result.");

/** Data sets often hold an answer as a number. */
const answerText = z
  .union([z.string(), z.number()], { error: "expected a string or a number" })
  .transform((value) => (typeof value === "number" ? plainDigits(value) : value));

export const gradeRow = z.object({
  id,
  response: answerText.describe("A full response or a bare answer."),
  reference: answerText.describe("An answer or a worked solution."),
  problem: z.string().nullish().describe("Settles options, units, order and rounding."),
  strict: z.boolean().optional().describe("Grade without conventions. The default is the server's --strict."),
});

export const gradeResult = z.object({
  id,
  verdict: z.enum(["correct", "incorrect", "undecided"]),
  match: z.enum(["exact", "convention", "rounded"]).nullable().describe("How a correct answer matched."),
  explanation: z.string(),
  answer: z.string().nullable().describe("What was read from the response."),
});

export const judgeRow = z.object(problemSchema.omit({ reference: true }).shape);

/** Under `--sample` the server draws the candidates. */
export const sampledJudgeRow = judgeRow.partial({ candidates: true });

export const judgeResult = verdictSchema;

/** Other fields are dropped, and must be: the pool's `context` is a trusted file that Lean would run. */
export const checkRow = z.object({
  id,
  statement: z.string().describe("A Lean proposition."),
  proof: z.string().optional().describe("What follows `:=`. With a proof, only that proof is tried."),
  lemmas: z.string().optional().describe("Helper theorems for `proof`."),
});

export const checkResult = z.object({
  id,
  ...evidenceSchema.shape,
  message: z.string().optional().describe("Lean's errors, as one text."),
  messages: z
    .array(
      z.object({ source: z.enum(["statement", "proof", "lemmas"]), line: z.int(), column: z.int(), text: z.string() }),
    )
    .optional(),
  goals: z.array(z.string()).optional().describe("The goal at each `sorry`."),
});

export const rewardRow = z.object({ id, ...rewardRequestSchema.shape });

export const rewardResult = z.object({
  id,
  reward: z.number().describe("From 0 to 1; 0 unless the proof is verified."),
  verified: z.boolean(),
});

export const healthSchema = z.object({
  status: z.literal("ok"),
  version: z.string().optional(),
  queued: z.record(z.string(), z.int()).optional().describe("The rows under way on each route that is switched on."),
  drift: z.string().nullable().optional().describe("A warning, if judged rows score unlike the calibration rows."),
});

export const errorSchema = z.object({ error: z.string() });
