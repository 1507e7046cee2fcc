import { createScorer } from "covcal";
import { sample } from "./app.js";

const scorer = createScorer({ certificate: "certificate.json" });

const graded = await scorer.score({ output: "So it is \\boxed{0.5}.", reference: "1/2" });
console.log(graded.score); // 1

const problem = "How many legs have two cats?";
const judged = await scorer.score({ output: "6", problem, samples: await sample(problem, 8) });
console.log(judged.score, judged.verdict?.answer); // 0 8, or null null on an abstention
