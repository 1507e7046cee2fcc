export { type HardCase, hardCases, memoryRows, pretrainingText, type SftExample, sftExamples } from "./corpus.js";
export type { ProverServices } from "./design.js";
export type { FileResult } from "./file.js";
export { passAtK } from "./pass-at-k.js";
export { createProblemProver, type ProblemProver } from "./problem-prover.js";
export { createProver, type Prover, type ProverOptions } from "./prover.js";
export {
  hasProof,
  type ProofRow,
  type ProveResult,
  proofRowSchema,
  type TheoremRow,
  type Trajectory,
  theoremRowSchema,
  trajectorySchema,
} from "./records.js";
export { proofReward, type Reward, type RewardRequest, rewardRequestSchema } from "./reward.js";
export { AGENTS, MEMORY_MODES, type ProverSettings, proverSettingsSchema, TOOLS } from "./settings.js";
