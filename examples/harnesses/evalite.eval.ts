import { MathAnswer } from "covcal/autoevals";
import { evalite } from "evalite";
import { problems, solve } from "./app.js";

evalite("math", {
  data: problems.map(({ problem, reference }) => ({ input: problem, expected: reference })),
  task: (problem) => solve(problem),
  scorers: [MathAnswer],
  // A column, not a scorer: evalite would average a second scorer into the total.
  columns: ({ output, scores }) => [
    { label: "Output", value: output },
    { label: "Covered", value: scores[0]?.score !== null },
  ],
});
