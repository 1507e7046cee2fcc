export { blindFormalizer } from "./blind.js";
export { builtinFormalizer } from "./builtin/index.js";
export { evidenceGatherer, FORMALIZE_VERSION, gatherEvidence } from "./gather.js";
export { perClassFormalizer } from "./per-class.js";
export type { Draft, EvidenceSources, Formalizer, FormalizeTask, Prover } from "./types.js";
