export { type Audit, Auditor, audit } from "./audit.js";
export { clopperPearsonUpper, minimumAccepted } from "./bounds.js";
export { type Certificate, certificateSchema, parseCertificate } from "./certificate.js";
export { Calibrator, type CertifyOptions, certificateOf, certify, DEFAULT_SETTINGS } from "./certify.js";
export { accepts, countMismatch, decide, outOfScope, type Verdict, verdictSchema } from "./decide.js";
export { type Drift, type DriftMonitor, watchDrift } from "./drift.js";
export { badOption, checkOptionNames, checkSeed, checkWhole, listed } from "./options.js";
export { type Plan, planLabels } from "./plan.js";
export { REGIMES, type Regime, thresholdsFor, trialsOf } from "./regimes.js";
export { RowError } from "./rows.js";
export {
  describeThresholds,
  RULES,
  type Rule,
  reaches,
  type Selection,
  select,
  type Thresholds,
} from "./rules.js";
export {
  DEFAULT_STOPPING,
  type StoppingPolicy,
  shouldStop,
  stoppingPolicySchema,
} from "./stopping.js";
export { Counter } from "./tally.js";
