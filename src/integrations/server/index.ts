export { DEFAULT_LIMITS, type Limits } from "./limits.js";
export { type RunningServer, type ServerOptions, startServer, TOKEN_VARIABLE } from "./server.js";
