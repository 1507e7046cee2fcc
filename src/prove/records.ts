import * as z from "zod";
import { idSchema } from "../evidence/problem.js";

export const theoremRowSchema = z.object({ id: idSchema.optional(), statement: z.string().min(1) });

/** What results, trajectories and a memory's rows share. A row with no proof, or another status, teaches nothing. */
export const proofRowSchema = z.object({
  statement: z.string(),
  status: z.string().optional(),
  proof: z.string().nullish(),
  lemmas: z.preprocess((value) => value ?? undefined, z.string().optional()).optional(),
  /** The declaration as its file has it. Such a theorem means nothing outside that file. */
  declaration: z.string().optional(),
});

export const roundSchema = z.object({
  /** The round's whole state, as the model saw it. */
  prompt: z.array(z.object({ role: z.enum(["system", "user"]), content: z.string() })),
  reply: z.string(),
  /** The Lean code read from the reply; empty when there was none. */
  attempt: z.string(),
  verified: z.boolean(),
  /** Why the attempt was refused. */
  feedback: z.string().optional(),
});

/** One rollout. */
export const trajectorySchema = proofRowSchema.extend({
  id: idSchema,
  rollout: z.int(),
  retrieved: z.array(z.string()),
  rounds: z.array(roundSchema),
  /** A proof, or the cap that ended it; `context` is the model's own limit on a prompt. */
  endedBy: z.enum(["proof", "rounds", "tokens", "time", "context"]),
  tokens: z.number(),
});

export type TheoremRow = z.infer<typeof theoremRowSchema>;
export type ProofRow = z.infer<typeof proofRowSchema>;
export type Round = z.infer<typeof roundSchema>;
export type Trajectory = z.infer<typeof trajectorySchema>;

export interface Proof {
  /** What follows `:=`. */
  proof: string;
  /** Helper theorems that `proof` rests on. */
  lemmas?: string;
}

export interface ProveResult {
  id: Trajectory["id"];
  /** `refuted`: the tactics proved the negation. */
  status: "proved" | "unproved" | "refuted" | "illtyped";
  proof: string | null;
  lemmas?: string;
  /** The rounds that led to the proof, 0 for the tactics; with no proof, the longest rollout's. */
  rounds: number;
  tokens: number;
  statement: string;
  declaration?: string;
  /** Lean's objection to the statement, or the feedback on the last attempt. */
  message?: string;
  trajectories: Trajectory[];
}

export const hasProof = (row: ProofRow): row is ProofRow & Proof =>
  Boolean(row.proof) && (row.status ?? "proved") === "proved";
