import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { mean, sampleWithReplacement, shuffle } from "simple-statistics";
import { type Certificate, type CertifyOptions, certify, decide } from "../../src/certify/index.js";
import { labelOf, type Observation } from "../../src/evidence/index.js";
import { seeded } from "./random.js";

export const DELTA = 0.05;
export const DRAWS = 400;

export const SETS = {
  "GSM8K 4o-mini k40": "gsm8k-gpt-4o-mini-k40",
  "MATH-500 Phi-4 k80": "math500-phi4-reasoning-k80",
  "MATH-500 Qwen 1.5B k8": "math500-qwen2.5-math-1.5b-k8-pooled-fulltext",
  "MATH-100 Qwen k8": "math100-qwen2.5-math-k8",
  "GSM8K Llama-2 k24": "gsm8k-llama2-13b-k24",
  "AIME Qwen3 1.7B k128": "aime-hmmt-qwen3-1.7b-k128",
} as const;

export type SetName = keyof typeof SETS;
export type Setting = { n: number; epsilon: number };

/** Each class is graded once, and the problem's text is dropped so that a row may be drawn twice. */
export function poolOf(jsonl: string): Observation[] {
  return jsonl
    .trim()
    .split("\n")
    .map((line): Observation => {
      const row: Observation = JSON.parse(line);
      const { id, samples, offered, supplied, pipeline } = row;
      const classes = row.classes.map((each) => ({
        answer: each.answer,
        weight: each.weight,
        status: each.status,
        correct: labelOf(row, each),
      }));
      return { id, samples, offered, supplied, pipeline, classes };
    });
}

const observed = new Map<string, Observation[]>();

function runObserve(args: string[], input?: string): Observation[] {
  if (!existsSync("dist/cli.js")) throw new Error("Run `npm run build` first.");
  return poolOf(execaSync(process.execPath, ["dist/cli.js", "observe", ...args], { input }).stdout);
}

const fileOf = (data: string, set: SetName): string => join(data, "samples", `${SETS[set]}.jsonl`);

/** Runs the built command on one of the sample sets. */
export function observe(data: string, set: SetName, ...flags: string[]): Observation[] {
  const args = [fileOf(data, set), ...flags];
  const pool = observed.get(args.join(" ")) ?? runObserve(args);
  observed.set(args.join(" "), pool);
  return pool;
}

const ORDERS = 5;

/** The same, with each problem there several times, its candidates in a new order each time. */
export function observeShuffled(data: string, set: SetName, ...flags: string[]): Observation[] {
  const random = seeded(5);
  const lines = readFileSync(fileOf(data, set), "utf8").trim().split("\n");
  const rows = lines.flatMap((line) => {
    const { id, candidates, ...rest } = JSON.parse(line);
    return Array.from({ length: ORDERS }, (_, copy) => ({
      ...rest,
      id: `${id}/${copy}`,
      candidates: shuffle(candidates, random),
    }));
  });
  return runObserve(flags, rows.map((row) => JSON.stringify(row)).join("\n"));
}

export const readPool = (file: string): Observation[] => poolOf(readFileSync(file, "utf8"));

/** Row numbers drawn with replacement. Every method gets the same ones. */
export function drawsOf(pool: readonly Observation[], n: number, count: number = DRAWS): number[][] {
  const [random, indices] = [seeded(n), [...pool.keys()]];
  return Array.from({ length: count }, () => sampleWithReplacement(indices, n, random));
}

export const rowsOf = (pool: readonly Observation[], draw: readonly number[]): Observation[] =>
  draw.map((index, id) => ({ ...(pool[index] as Observation), id }));

/** Of the whole pool: the share accepted, and the share of those that is wrong. */
export interface Outcome {
  share: number;
  risk: number;
}

function outcomeOn(pool: readonly Observation[], certificate: Certificate): Outcome {
  const labels = pool.flatMap((row) => {
    const { answer } = decide(row, certificate);
    return answer === null ? [] : [row.classes.some((each) => each.answer === answer && each.correct)];
  });
  return { share: labels.length / pool.length, risk: labels.filter((right) => !right).length / (labels.length || 1) };
}

export interface Result {
  share: number;
  /** The share of draws whose risk on the pool is above epsilon. */
  broken: number;
}

export const summarize = (outcomes: Outcome[], epsilon: number): Result => ({
  share: mean(outcomes.map(({ share }) => share)),
  broken: mean(outcomes.map(({ risk }) => Number(risk > epsilon))),
});

/** Certifies on resampled calibration sets, and scores each certificate on the whole pool. */
export function resample(
  pool: Observation[],
  { n, epsilon }: Setting,
  options: CertifyOptions,
  count: number = DRAWS,
): Result {
  const known = new Map<string, Outcome>();
  const outcomes = drawsOf(pool, n, count).map((draw) => {
    const certificate = certify(rowsOf(pool, draw), { ...options, epsilon, delta: DELTA });
    const key = JSON.stringify([
      certificate.thresholds,
      certificate.offered,
      certificate.suppliedShare % 1 || -certificate.suppliedShare,
    ]);
    const outcome = known.get(key) ?? outcomeOn(pool, certificate);
    known.set(key, outcome);
    return outcome;
  });
  return summarize(outcomes, epsilon);
}

export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cell = (value: string | number): string => (typeof value === "number" ? value.toFixed(3) : value);
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

export const labelOfSetting = ({ n, epsilon }: Setting): string => `${n}, ${epsilon.toFixed(2)}`;
