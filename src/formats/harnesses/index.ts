import type { Fields } from "../types.js";
import type { Layout } from "./layout.js";

interface Harness {
  /** Keys that its rows have, and that no one else's have together. */
  keys: string[];
  unless?: string;
  load(): Promise<{ read: Layout }>;
  /** What to say when a row lacks a problem or a reference. */
  advice?: string;
}

/** NeMo-Skills and Qwen2.5-Math are not here, since their column names say it all. */
const HARNESSES: Harness[] = [
  { keys: ["problem_id", "classes"], unless: "id", load: () => import("./paper.js") },
  { keys: ["classes"], load: () => import("./observation.js") },
  { keys: ["doc_id", "resps"], load: () => import("./lm-eval.js") },
  { keys: ["epoch", "input", "target", "messages"], load: () => import("./inspect.js") },
  {
    keys: ["promptIdx", "testCase"],
    load: () => import("./promptfoo.js"),
    advice:
      "In promptfoo's results the reference is a var such as `answer`, or the value of one equals or contains assertion; " +
      "--reference-column vars.NAME names another var.",
  },
  {
    keys: ["custom_id", "response", "error"],
    load: () => import("./openai-batch.js"),
    advice:
      "OpenAI batch output holds only responses: pass --problems FILE, with the problem and reference for each custom_id.",
  },
];

export const harnessOf = (row: Fields): Harness | undefined =>
  HARNESSES.find(({ keys, unless }) => keys.every((key) => key in row) && !(unless && unless in row));
