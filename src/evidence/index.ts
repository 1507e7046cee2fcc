// This loads zod. What `covcal grade` runs imports classes.ts and limits.ts directly, to start without it.

export {
  candidateWeights,
  exceeds,
  heaviest,
  isProved,
  leadOver,
  offeredWeight,
  plurality,
  shareIn,
  weightsOf,
} from "./classes.js";
export { copyTest, isRecord } from "./copies.js";
export { type Diagnostics, diagnose, diagnoseChecked, diagnosticsSchema } from "./diagnose.js";
export { gradesStrictly, isLabelled, labelOf } from "./labels.js";
export { parseToFirstFault } from "./limits.js";
export * from "./observation.js";
export { pipelineChecker, pipelineMismatch, pipelineSetting } from "./pipeline.js";
export * from "./problem.js";
export { shareOf, sumWeights } from "./shares.js";
export { checkObservation, firstIssue, observationFault } from "./validate.js";
