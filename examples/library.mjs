import { readFileSync } from "node:fs";
import { certify, createJudge, decide, grade } from "covcal";

console.log(grade("So the answer is $\\boxed{\\frac{2}{4}}$.", "0.5").verdict);

const data = new URL("calibration-data/problems.jsonl", import.meta.resolve("covcal/package.json"));
const labelled = readFileSync(data, "utf8")
  .trim()
  .split("\n")
  .slice(0, 200)
  .map((line) => JSON.parse(line));

const judge = await createJudge({ sampler: "SmolLM2-360M-Instruct" });
const certificate = certify(await Promise.all(labelled.map(judge.observe)), { epsilon: 0.1, delta: 0.05 });

// Most of the samples are wrong, but Lean refutes them and proves the right one.
const problem = {
  problem: "Evaluate $17 \\cdot 23$.",
  candidates: ["381", "381", "381", "381", "381", "391", "391", "391"],
};
const { decision, answer, basis } = decide(await judge.observe(problem), certificate);
console.log(decision, answer, basis);
await judge.close();
