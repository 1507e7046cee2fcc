import type { Evaluation } from "./evaluation.js";

export { DEFAULT_PARTITIONS, type EvaluateOptions, Evaluator, evaluate } from "./evaluate.js";
export { type Evaluation, evaluationSchema, type SelectorName } from "./evaluation.js";
export { renderText } from "./report/text.js";

/** One self-contained HTML page. The libraries that draw and typeset it load on the first call. */
export async function renderPage(evaluation: Evaluation): Promise<string> {
  return (await import("./report/page.js")).pageOf(evaluation);
}
