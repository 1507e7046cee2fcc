import { readFileSync } from "node:fs";

const cases: { problem: string; reference: string; replies: string[] }[] = JSON.parse(
  readFileSync("cases.json", "utf8"),
);

export const problems = cases.map(({ problem, reference }) => ({ problem, reference }));
export const unlabelled = cases.map(({ problem }) => ({ problem }));

export const sample = async (problem: string, count: number): Promise<string[]> =>
  cases.find((item) => item.problem === problem)?.replies.slice(0, count) ?? [];

export const solve = async (problem: string): Promise<string> => (await sample(problem, 1)).join();
