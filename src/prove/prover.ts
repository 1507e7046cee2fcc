import { pMapIterable } from "p-map";
import { InputError } from "../errors.js";
import { createBudget } from "../models/index.js";
import { openDesign, type ProverServices } from "./design.js";
import { type FileResult, proveFile } from "./file.js";
import { rollOut } from "./loop.js";
import { hasProof, type Proof, type ProveResult, type TheoremRow, type Trajectory } from "./records.js";
import { type ProverSettings, resolveSettings } from "./settings.js";
import { rowTarget, type Target } from "./target.js";

export interface ProverOptions extends Omit<ProverServices, "model">, Partial<Pick<ProverServices, "model">> {
  /** Whether our tactics go first; they do by default. With no model they are all there is. */
  tactics?: boolean;
  /** Keeps new proofs out of the memory, so that no theorem's result depends on another's. */
  freezeMemory?: boolean;
  /** The longest that one rollout may take. */
  seconds?: number;
  /** Theorems under way at once; 8 by default. */
  concurrency?: number;
}

export interface Prover {
  /** Results come in the rows' order. A row with no id gets its position, from 1. */
  proveRows(rows: AsyncIterable<TheoremRow> | Iterable<TheoremRow>): AsyncIterable<ProveResult>;
  /** Fills the `sorry`s of a Lean file, which is trusted and run as `lean` would run it. */
  proveFile(text: string): Promise<FileResult>;
}

/** Node's timers hold no more. */
const MAX_SECONDS = 2_000_000;
const READ_AHEAD = 256;

/**
 * How many of the rows before `position` have their proofs in the memory when it starts. It depends on the position
 * alone, so a rerun builds the same prompts; it trails more and more, so that rows can overlap.
 */
const rowsLearned = (position: number): number => position - Math.min(Math.floor(position / 4), 64);

/** @throws {InputError} If the settings are wrong, or a file of proofs cannot be read. */
export async function createProver(given: ProverSettings, options: ProverOptions): Promise<Prover> {
  const settings = resolveSettings(given);
  const { lean, model, store, tactics = true, freezeMemory = false, seconds, concurrency = 8 } = options;
  if (!model && !tactics) throw new InputError("Without the tactics a model is needed: name one with --model.");
  if (seconds !== undefined && !(seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new InputError(`Expected a time limit above 0 and at most ${MAX_SECONDS} seconds, got ${seconds}.`);
  }
  const design = model && (await openDesign(settings, { lean, model, store }));
  const growing = freezeMemory ? undefined : design?.memory;
  const retrieve = async ({ statement }: Target): Promise<string[]> =>
    (await design?.memory?.retrieve(statement, settings.topK)) ?? [];
  const learn = (result: ProveResult): void => {
    if (hasProof(result)) growing?.add(result);
  };

  async function prove(id: ProveResult["id"], target: Target, retrieved: string[]): Promise<ProveResult> {
    const { statement } = target;
    const blank: ProveResult = {
      id,
      status: "unproved",
      proof: null,
      rounds: 0,
      tokens: 0,
      statement,
      trajectories: [],
    };
    // A hole for a proof asks only whether the statement is well typed.
    const { status, proof, message } = await target.check(tactics ? undefined : { proof: "sorry" });
    if (status === "proved") return { ...blank, status, proof: proof as string };
    if (status === "refuted" || status === "illtyped") return { ...blank, status, message };
    if (!model || !design) return blank;

    const plan = { target, retrieved, agent: design.agent, model, rounds: settings.rounds, seconds };
    const trajectories = await Promise.all(
      Array.from({ length: settings.width }, async (_, rollout): Promise<Trajectory> => {
        const { accepted, stoppedBy, ...ended } = await rollOut({
          ...plan,
          rollout,
          budget: createBudget(settings.tokens),
        });
        return { id, rollout, statement, proof: null, ...accepted, retrieved, ...ended };
      }),
    );
    const tokens = trajectories.reduce((sum, trajectory) => sum + trajectory.tokens, 0);
    const byLength = trajectories.toSorted((a, b) => a.rounds.length - b.rounds.length);
    const best = byLength.find((trajectory): trajectory is Trajectory & Proof => hasProof(trajectory));
    const { rounds } = best ?? (byLength.at(-1) as Trajectory);
    const outcome = best
      ? { status: "proved" as const, proof: best.proof, lemmas: best.lemmas }
      : { message: rounds.at(-1)?.feedback };
    return { ...blank, ...outcome, rounds: rounds.length, tokens, trajectories };
  }

  /** Retrieval happens here, one row at a time, so that the memory each row sees does not depend on timing. */
  async function* started(
    rows: AsyncIterable<TheoremRow> | Iterable<TheoremRow>,
  ): AsyncGenerator<() => Promise<ProveResult>> {
    const unlearned: Promise<ProveResult | undefined>[] = [];
    let position = 0;
    for await (const row of rows) {
      while (unlearned.length > position - rowsLearned(position)) {
        const result = await unlearned.shift();
        // That row failed, and its own error ends the run.
        if (!result) return;
        learn(result);
      }
      const target = rowTarget(row.statement, lean);
      const result = prove(row.id ?? position + 1, target, await retrieve(target));
      const settled = result.catch(() => undefined);
      if (growing) unlearned.push(settled);
      position++;
      yield () => result;
    }
    for (const result of await Promise.all(unlearned)) if (result) learn(result);
  }

  return {
    proveRows: (rows) =>
      pMapIterable(started(rows), (result) => result(), { concurrency, backpressure: concurrency + READ_AHEAD }),
    proveFile: (text) =>
      proveFile(text, { lean, learn, prove: async (id, target) => prove(id, target, await retrieve(target)) }),
  };
}
