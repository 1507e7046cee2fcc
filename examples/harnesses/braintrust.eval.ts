import { Eval } from "braintrust";
import { MathAnswer, MathCoverage, mathScorers } from "covcal/autoevals";
import { problems, sample, solve, unlabelled } from "./app.js";

Eval("against references", {
  data: problems.map(({ problem, reference }) => ({ input: problem, expected: reference })),
  task: (problem) => solve(problem),
  scores: [MathAnswer, MathCoverage],
});

Eval("against certified answers", {
  data: unlabelled.map(({ problem }) => ({ input: problem })),
  task: (problem) => sample(problem, 8),
  scores: mathScorers({ certificate: "certificate.json" }),
});
