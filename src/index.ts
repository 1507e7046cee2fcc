export { extractAnswer, type Grade, grade, groupAnswers } from "./answers/index.js";
export {
  type Certificate,
  type CertifyOptions,
  certify,
  clopperPearsonUpper,
  decide,
  parseCertificate,
  type Verdict,
  watchDrift,
} from "./certify/index.js";
export { InputError, ServiceError } from "./errors.js";
export {
  type AnswerClass,
  type Candidate,
  type Diagnostics,
  diagnose,
  type Evidence,
  type Observation,
  type Pipeline,
  type Problem,
  type Status,
} from "./evidence/index.js";
export type { Formalizer } from "./formalize/index.js";
export { createJudge, type Judge, type JudgeOptions } from "./judge/judge.js";
