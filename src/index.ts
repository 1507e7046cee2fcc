export * from "./entries/core.js";
export { readRows } from "./entries/read-rows.js";
export type { Draft, Formalizer, FormalizeTask } from "./formalize/index.js";
export type { ObservationRow, ProblemRow, ReadOptions, Row } from "./formats/types.js";
export { createScorer, type Score, type ScoreRequest, type Scorer, type ScorerOptions } from "./integrations/scorer.js";
export { createJudge, type Judge, type JudgeOptions } from "./judge/judge.js";
export {
  BudgetSpentError,
  type CompletionRequest,
  createBudget,
  createModelClient,
  createSampler,
  type Message,
  type ModelClient,
  type ModelClientOptions,
  ModelError,
  type ModelSettings,
  type Reply,
  type Sampler,
  type SamplerSettings,
  type TokenBudget,
  type Usage,
} from "./models/index.js";
export { noStore, openStore, type Store } from "./store/index.js";
