// The part of covcal that does no I/O and runs in a browser.

export {
  type Audit,
  audit,
  type Certificate,
  type CertifyOptions,
  certificateSchema,
  certify,
  clopperPearsonUpper,
  DEFAULT_STOPPING,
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
  type Thresholds,
  trialsOf,
  type Verdict,
  verdictSchema,
  watchDrift,
} from "../certify/index.js";
export { InputError, ServiceError } from "../errors.js";
export {
  type AnswerClass,
  type Candidate,
  type Diagnostics,
  diagnose,
  type Evidence,
  type Observation,
  observationSchema,
  type Pipeline,
  type Problem,
  pipelineMismatch,
  problemSchema,
  type Status,
} from "../evidence/index.js";
export * from "./answers.js";
