import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { evaluate } from "langsmith/evaluation";
import { problems, solve } from "./app.js";
import { mathAnswer } from "./langsmith.js";

const dataset = { dataset_id: randomUUID(), created_at: new Date().toISOString(), runs: [] };
const data = problems.map(({ problem, reference }) => ({
  ...dataset,
  id: randomUUID(),
  inputs: { problem },
  outputs: { answer: reference },
}));
const target = async ({ problem }: { problem: string }) => ({ answer: await solve(problem) });
const { results } = await evaluate(target, { data, evaluators: [mathAnswer], uploadRuns: false });
const scores = results.map(({ example, evaluationResults }) => [
  example.inputs.problem,
  Object.fromEntries(evaluationResults.results.map(({ key, score }) => [key, score])),
]);
writeFileSync("langsmith.json", JSON.stringify(Object.fromEntries(scores)));
