export { exportProofs, type KeptProof } from "./export.js";
export { inspectLean } from "./inspect.js";
export { setUpLean } from "./install.js";
export { createLeanPool } from "./pool.js";
export { PRELUDE_SUMMARY } from "./prelude.js";
export type * from "./types.js";
