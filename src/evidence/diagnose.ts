import * as z from "zod";
import { heaviest, isProved, leadOver, shareIn, weightsOf } from "./classes.js";
import type { AnswerClass, Observation } from "./observation.js";
import { checkObservation } from "./validate.js";

export const diagnosticsSchema = z.object({
  /** The summed share of the classes that reached a well-typed statement. */
  typedCoverage: z.number(),
  provedCoverage: z.number(),
  /** The answer of the heaviest proved class. */
  provedWinner: z.string().nullable(),
  /** The share of the heaviest unproved class; 0 with no winner. */
  unresolvedMass: z.number(),
  /** The winner's share minus the unresolved mass. */
  margin: z.number().nullable(),
  /** True when two or more classes are proved. */
  conflict: z.boolean(),
});

export type Diagnostics = z.infer<typeof diagnosticsSchema>;

const isTyped = ({ status }: AnswerClass): boolean => status !== "illtyped" && status !== "unformalized";

/** `diagnose`, for an observation that has been checked already. */
export function diagnoseChecked(observation: Observation): Diagnostics {
  const { classes } = observation;
  const proved = classes.filter(isProved);
  const winner = heaviest(proved);
  const rival = winner && heaviest(classes, (candidate) => !isProved(candidate));
  return {
    typedCoverage: shareIn(observation, weightsOf(classes.filter(isTyped))),
    provedCoverage: shareIn(observation, weightsOf(proved)),
    provedWinner: winner?.answer ?? null,
    unresolvedMass: rival ? shareIn(observation, [rival.weight]) : 0,
    margin: winner ? leadOver(observation, winner, rival) : null,
    conflict: proved.length > 1,
  };
}

/**
 * How much of a problem's answer mass Lean reached, and how the best proved answer stands against the rest.
 * @throws {InputError} If the observation is malformed.
 */
export function diagnose(observation: Observation): Diagnostics {
  checkObservation(observation);
  return diagnoseChecked(observation);
}
