import { createScorer } from "covcal";
import type { KVMap } from "langsmith/schemas";

const scorer = createScorer();

/** Pass it to `evaluate` as `evaluators: [mathAnswer]`. */
export async function mathAnswer(run: { inputs: KVMap; outputs: KVMap; referenceOutputs?: KVMap }) {
  const { score, coverage, reason } = await scorer.score({
    output: run.outputs.answer,
    reference: run.referenceOutputs?.answer,
    problem: run.inputs.problem,
  });
  const covered = { key: "math_coverage", score: coverage, comment: reason };
  return score === null ? [covered] : [covered, { key: "math_answer", score, comment: reason }];
}
