import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { mean, median } from "simple-statistics";
import { certify, select } from "../../src/certify/index.js";
import type { Observation } from "../../src/evidence/index.js";
import {
  DELTA,
  drawsOf,
  labelOfSetting,
  type Outcome,
  observe,
  printTable,
  resample,
  rowsOf,
  summarize,
} from "./pools.js";
import { SIX_SETTINGS, STRONG_SETS } from "./power.js";

/** Fewer than elsewhere: MAPIE takes a fifth of a second to order its thresholds, in every draw. */
const PEER_DRAWS = 100;

type PeerResults = Record<string, { thresholds: (number | null)[]; seconds: number[] }>;
type Scored = { scores: number[]; correct: boolean[] };

function scored(pool: readonly Observation[]): Scored {
  const picks = pool.map((row) => select(row, "votes")).map((pick) => (typeof pick === "string" ? null : pick));
  return {
    scores: picks.map((pick) => pick?.score ?? -1),
    correct: picks.map((pick) => pick?.picked.correct === true),
  };
}

function runPeer(python: string, task: Scored & { draws: number[][]; epsilon: number }): PeerResults {
  const script = fileURLToPath(new URL("../peers/mapie_peer.py", import.meta.url));
  const input = JSON.stringify({ ...task, delta: DELTA });
  return JSON.parse(execaSync(python, [script], { input, env: { OMP_NUM_THREADS: "1" } }).stdout);
}

function outcomeAt({ scores, correct }: Scored, threshold: number | null): Outcome {
  const accepted = correct.filter((_, index) => threshold !== null && (scores[index] ?? -1) >= threshold);
  return {
    share: accepted.length / scores.length,
    risk: accepted.filter((right) => !right).length / (accepted.length || 1),
  };
}

export function againstMapie(data: string, python: string): void {
  for (const set of STRONG_SETS) {
    const pool = observe(data, set, "--no-lean");
    const rows = scored(pool);
    const shares = new Map<string, number[]>();
    const record = (name: string, share: number): unknown => shares.set(name, [...(shares.get(name) ?? []), share]);
    for (const { n, epsilon } of SIX_SETTINGS) {
      record("covcal", resample(pool, { n, epsilon }, { rule: "votes" }, PEER_DRAWS).share);
      const peer = runPeer(python, { ...rows, draws: drawsOf(pool, n, PEER_DRAWS), epsilon });
      for (const [name, { thresholds }] of Object.entries(peer)) {
        record(
          `MAPIE ${name}`,
          summarize(
            thresholds.map((each) => outcomeAt(rows, each)),
            epsilon,
          ).share,
        );
      }
    }
    const table = [...shares].map(([name, values]) => [name, ...values, mean(values)]);
    printTable(`Votes alone, ${set}`, ["n, ε", ...SIX_SETTINGS.map(labelOfSetting), "mean"], table);
  }
}

function cpuMilliseconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const REPEATS = 7;

export function speed(data: string, python: string): void {
  const pool = observe(data, "GSM8K 4o-mini k40", "--no-lean");
  const table = [100_000, 10_000, 1_000_000].map((n) => {
    const [draw = []] = drawsOf(pool, n, 1);
    const asRead = (edit: (row: Observation) => Observation): Observation[] =>
      rowsOf(pool, draw).map((row) => JSON.parse(JSON.stringify(edit({ ...row, id: `problem-${row.id}` }))));
    const time = (rows: Observation[]): number =>
      median(Array.from({ length: REPEATS }, () => cpuMilliseconds(() => certify(rows, { epsilon: 0.05 }))));
    const ours = [time(asRead(({ pipeline: _, ...row }) => row)), time(asRead((row) => row))];
    const peer = runPeer(python, { ...scored(pool), draws: new Array<number[]>(3).fill(draw), epsilon: 0.05 });
    const theirs = [peer.bonferroni_holm, peer.fixed_sequence].map((each) => median(each?.seconds ?? []) * 1000);
    return [n.toLocaleString("en"), ...[...ours, ...theirs].map((value) => value.toFixed(0))];
  });
  const header = [
    "rows",
    "covcal",
    "covcal, each row with a pipeline",
    "MAPIE bonferroni_holm",
    "MAPIE fixed_sequence",
  ];
  printTable("CPU milliseconds to certify, labels given", header, table);
}
