// `covcal/prove`: the Lean pool and the proving agents, kept apart so that importing `covcal` stays light.
export { type CheckRequest, type CheckResult, createLeanPool, type LeanOptions, type LeanPool } from "../lean/index.js";
export {
  createProver,
  type FileResult,
  type ProveResult,
  type Prover,
  type ProverOptions,
  type ProverSettings,
  passAtK,
  proofReward,
  type Reward,
  type Trajectory,
} from "../prove/index.js";
