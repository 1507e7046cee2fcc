export { createJudge, type Judge, type JudgeOptions } from "./judge.js";
export { createObserver, type Observed, type Observer, type ProblemInput } from "./observer.js";
export { requireObserver, requirePipeline } from "./require-pipeline.js";
export { openServices, type Services } from "./services.js";
export { checkSettings, FORMALIZERS, type ObserverOptions, type Settings, settingsSchema } from "./settings.js";
