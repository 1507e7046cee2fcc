import type { Formalizer } from "../types.js";
import { translateProblem } from "./problem.js";

/** The default formalizer. It needs no model, and declines every problem that it does not wholly understand. */
export const builtinFormalizer: Formalizer = {
  identity: { kind: "builtin", version: 1 },
  async formalize({ problem }) {
    const predicate = translateProblem(problem);
    return predicate ? [{ predicate }] : [];
  },
};
