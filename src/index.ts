export { InputError, ServiceError } from "./errors.js";
export type { AnswerClass, Evidence, Observation, Pipeline, Status } from "./evidence/observation.js";
export type { Candidate, Problem } from "./evidence/problem.js";
