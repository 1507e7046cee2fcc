import { grade } from "../answers/index.js";
import type { AnswerClass, Observation, Pipeline } from "./observation.js";
import { pipelineSetting } from "./pipeline.js";

/** A blank reference is an empty cell in someone's table, not a label. */
const hasReference = (observation: Observation): observation is Observation & { reference: string } =>
  observation.reference !== undefined && observation.reference.trim() !== "";

/** Whether a row carries any label. One with no class has nothing to label. */
export function isLabelled(observation: Observation): boolean {
  const { classes } = observation;
  return classes.length === 0 || hasReference(observation) || classes.some(({ correct }) => correct !== undefined);
}

export function gradesStrictly(pipeline: Pipeline | null | undefined): boolean {
  return pipelineSetting(pipeline, "answers", "grading") === "strict";
}

/** Whether a class is right: its own `correct`, else `grade` against the reference; undefined with neither. */
export function labelOf(observation: Observation, { answer, correct }: AnswerClass): boolean | undefined {
  if (correct !== undefined || !hasReference(observation)) return correct;
  const { reference, problem, pipeline } = observation;
  return grade(answer, reference, { problem, strict: gradesStrictly(pipeline) }).verdict === "correct";
}
