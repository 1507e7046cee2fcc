export { dispatchTo } from "./dispatch.js";
export { workOn } from "./work.js";
