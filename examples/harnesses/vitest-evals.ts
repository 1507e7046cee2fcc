import { createScorer } from "covcal";
import { expect } from "vitest";
import { createHarness, createJudge, describeEval } from "vitest-evals";
import { problems, solve } from "./app.js";

const scorer = createScorer();
const harness = createHarness<string, string>({
  name: "solver",
  async run({ input }) {
    const output = await solve(input);
    return { output, messages: [{ role: "assistant", content: output }] };
  },
});

describeEval("math", { harness }, (it) => {
  it.for(problems)("$problem", async ({ problem, reference }, { run, skip }) => {
    const result = await run(problem);
    const { score, reason } = await scorer.score({ output: result.output, reference, problem });
    if (score === null) skip(reason);
    await expect(result).toSatisfyJudge(createJudge("MathAnswer", () => ({ score, metadata: { rationale: reason } })));
  });
});
