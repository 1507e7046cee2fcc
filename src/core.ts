// The part of covcal that does no I/O and runs in a browser.
export { extractAnswer, type Grade, type GradeOptions, grade, groupAnswers, referenceAnswer } from "./answers/index.js";
export {
  type Audit,
  audit,
  type Certificate,
  type CertifyOptions,
  certify,
  clopperPearsonUpper,
  type Drift,
  decide,
  minimumAccepted,
  type Plan,
  parseCertificate,
  planLabels,
  type Regime,
  RowError,
  type Rule,
  type StoppingPolicy,
  shouldStop,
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
