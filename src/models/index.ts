export { BudgetSpentError, createBudget, type TokenBudget } from "./budget.js";
export { createModelClient, type ModelClientOptions } from "./client.js";
export { createSampler, type Sampler, type SamplerSettings, samplerSettingsSchema } from "./sampler.js";
export { type ModelSettings, modelSettingsSchema } from "./settings.js";
export { ModelError } from "./transport.js";
export type { CompletionRequest, Message, ModelClient, ModelIdentity, Reply, Tool, ToolCall, Usage } from "./types.js";
