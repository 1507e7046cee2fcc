import { createHash } from "node:crypto";
import { codeOf } from "./memory.js";
import { hasProof, type ProofRow, type Round, type Trajectory } from "./records.js";

type Rows<T> = AsyncIterable<T> | Iterable<T>;

export interface SftExample {
  prompt: Round["prompt"];
  completion: [{ role: "assistant"; content: string }];
}

export interface HardCase {
  prompt: Round["prompt"];
  /** What the reward checks a completion against. */
  statement: string;
}

/** Tells whether a value is new, holding only digests. */
function novelty(): (value: unknown) => boolean {
  const seen = new Set<string>();
  return (value) => seen.size < seen.add(createHash("sha256").update(JSON.stringify(value)).digest("base64")).size;
}

/** Each distinct proof as Lean source, in TRL's language-modelling format. */
export async function* pretrainingText(rows: Rows<ProofRow>): AsyncGenerator<{ text: string }> {
  const isNew = novelty();
  for await (const row of rows) {
    const text = hasProof(row) && codeOf(row);
    if (text && isNew(text)) yield { text };
  }
}

/** The distinct proofs that stand without a file, as a memory reads them. */
export async function* memoryRows(rows: Rows<ProofRow>): AsyncGenerator<ProofRow> {
  const isNew = novelty();
  for await (const row of rows) {
    const kept = { statement: row.statement, proof: row.proof, lemmas: row.lemmas };
    if (hasProof(row) && row.declaration === undefined && isNew(kept)) yield kept;
  }
}

/** One example for each verified round, in TRL's conversational prompt-completion format. A repair's prompt holds the failure. */
export async function* sftExamples(trajectories: Rows<Trajectory>): AsyncGenerator<SftExample> {
  const isNew = novelty();
  for await (const { rounds } of trajectories) {
    for (const { prompt, reply, verified } of rounds) {
      if (verified && isNew([prompt, reply])) yield { prompt, completion: [{ role: "assistant", content: reply }] };
    }
  }
}

/**
 * The round states at which the model failed, on theorems that it also proved: where every reward is equal, a group
 * teaches nothing. `unsolved` adds the theorems that it never proved.
 */
export async function* hardCases(trajectories: Rows<Trajectory>, { unsolved = false } = {}): AsyncGenerator<HardCase> {
  const isNew = novelty();
  const solved = new Set<string>();
  const waiting = new Map<string, HardCase[]>();
  for await (const trajectory of trajectories) {
    const { statement, rounds, declaration } = trajectory;
    if (declaration !== undefined) continue;
    if (hasProof(trajectory)) solved.add(statement);
    const cases = waiting.get(statement) ?? [];
    for (const { prompt, verified } of rounds) if (!verified && isNew(prompt)) cases.push({ prompt, statement });
    if (unsolved || solved.has(statement)) {
      waiting.delete(statement);
      yield* cases;
    } else waiting.set(statement, cases);
  }
}
