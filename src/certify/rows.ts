import { InputError } from "../errors.js";
import {
  isLabelled,
  labelOf,
  type Observation,
  observationFault,
  offeredWeight,
  type Pipeline,
  pipelineChecker,
  pipelineSchema,
} from "../evidence/index.js";
import { IdSet } from "./id-set.js";
import { type Rule, type Selection, select } from "./rules.js";

export type Split = "calibration" | "dev" | "audit";

/** A fault in one labelled row. A caller that knows where the row came from can say so, with `fault`. */
export class RowError extends InputError {
  override readonly name: string = "RowError";
  readonly split: Split;
  /** Counted from 0. */
  readonly index: number;
  readonly fault: string;

  constructor(split: Split, index: number, fault: string) {
    super(`Row ${index + 1} of the ${split} set: ${fault}.`);
    this.split = split;
    this.index = index;
    this.fault = fault;
  }
}

/** All that is kept of a labelled observation. */
export interface LabelledRow {
  id: string;
  selection: Selection | null;
  wrong: boolean;
  offered: number;
  supplied: boolean;
}

/** Takes labelled observations one at a time, and refuses those that would void a guarantee. */
export class RowReader {
  readonly #rule: Rule;
  readonly #ids: IdSet;
  readonly #devIds = new IdSet();
  readonly #problems = new Map<string, string>();
  #pipeline: Pipeline | null | undefined;
  #mismatch?: ReturnType<typeof pipelineChecker>;

  /** Every row must come from `pipeline`; by default, from the first row's. `expected` only saves time. */
  constructor(rule: Rule, { pipeline, expected }: { pipeline?: Pipeline | null; expected?: number | undefined }) {
    this.#rule = rule;
    this.#pipeline = pipeline;
    this.#ids = new IdSet(expected);
  }

  get pipeline(): Pipeline | null {
    return this.#pipeline ?? null;
  }

  /** @throws {RowError} If the row is malformed, unlabelled, a repeat, or from another pipeline. */
  read(observation: Observation, split: Split, index: number): LabelledRow {
    const fault = observationFault(observation) ?? this.#admit(observation, split);
    if (fault !== null) throw new RowError(split, index, fault);
    const outcome = select(observation, this.#rule);
    const selection = typeof outcome === "string" ? null : outcome;
    const correct = selection ? labelOf(observation, selection.picked) : isLabelled(observation) || undefined;
    if (correct === undefined) {
      const id = JSON.stringify(observation.id);
      throw new RowError(
        split,
        index,
        `id ${id} has no label: it needs a \`reference\`, or \`correct\` on its classes`,
      );
    }
    return {
      id: String(observation.id),
      selection,
      wrong: !correct,
      offered: offeredWeight(observation),
      supplied: observation.supplied === true,
    };
  }

  #admit({ id, problem, pipeline }: Observation, split: Split): string | null {
    const key = String(id);
    const own = split === "dev" ? this.#devIds : this.#ids;
    const other = split === "dev" ? this.#ids : this.#devIds;
    if (!own.add(key)) return `id ${JSON.stringify(id)} is repeated, and a problem may count only once`;
    if (other.has(key)) return `id ${JSON.stringify(id)} is in both the dev and the calibration set`;

    // Some logs keep no problem text; their blanks are not repeats.
    const text = problem?.trim().replace(/\s{2,}|[^\S ]/g, " ");
    if (text) {
      const twin = this.#problems.get(text);
      if (twin !== undefined) return `id ${JSON.stringify(id)} repeats the problem text of id ${JSON.stringify(twin)}`;
      this.#problems.set(text, key);
    }

    if (this.#pipeline === undefined) {
      if (!pipelineSchema.nullish().safeParse(pipeline).success) return "`pipeline` must be a name or an object";
      this.#pipeline = pipeline ?? null;
    }
    this.#mismatch ??= pipelineChecker(this.#pipeline);
    const mismatch = this.#mismatch(pipeline);
    return mismatch && `id ${JSON.stringify(id)} comes from a different pipeline: ${mismatch}`;
  }
}
