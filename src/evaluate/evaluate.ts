import { badOption, Calibrator, checkOptionNames, checkSeed, checkWhole, listed } from "../certify/index.js";
import { InputError } from "../errors.js";
import type { Observation } from "../evidence/index.js";
import { describeGroup, groupRows } from "./breakdown.js";
import type { Evaluation } from "./evaluation.js";
import { type GradedRow, gradeRow } from "./graded.js";
import { overviewOf } from "./overview.js";
import { studyPartitions } from "./partitions.js";

export const DEFAULT_PARTITIONS = 20;
const MOST_PARTITIONS = 10_000;
const FEWEST_ROWS = 5;

export interface EvaluateOptions {
  /** The largest share of accepted answers that may be wrong. Default 0.15. */
  epsilon?: number | undefined;
  /** The largest chance that a certificate is false. Default 0.05. */
  delta?: number | undefined;
  /** How many times the rows are dealt into dev, calibration and test. Default 20. */
  partitions?: number | undefined;
  /** Seeds the partitions. Default 0. */
  seed?: number | undefined;
  /** Fields of the rows to break the results down by, such as `meta.level`. */
  by?: readonly string[] | undefined;
}

/** `evaluate` for rows that arrive one at a time, so that a bad one is refused as it comes. It keeps them all. */
export class Evaluator {
  readonly #calibrator: Calibrator;
  readonly #dealing: { partitions: number; seed: number };
  readonly #by: readonly string[];
  readonly #rows: GradedRow[] = [];
  readonly #patterns = new Map<string, number>();

  constructor(options: EvaluateOptions = {}) {
    checkOptionNames(options, ["epsilon", "delta", "partitions", "seed", "by"]);
    const { epsilon, delta, partitions = DEFAULT_PARTITIONS, seed = 0, by = [] } = options;
    checkWhole("partitions", partitions, 1, MOST_PARTITIONS);
    checkSeed(seed);
    if (!Array.isArray(by) || by.some((field) => typeof field !== "string")) {
      throw badOption("by", "a list of field names", by);
    }
    this.#calibrator = new Calibrator({ epsilon, delta });
    this.#dealing = { partitions, seed };
    this.#by = by;
  }

  add(observation: Observation): void {
    const row = gradeRow(observation, this.#rows.length, this.#patterns);
    this.#calibrator.add(row.observation);
    this.#rows.push(row);
  }

  evaluation(): Evaluation {
    // Sorted, so that the order of the input has no say in the partitions.
    const rows = this.#rows.toSorted((a, b) => (String(a.observation.id) < String(b.observation.id) ? -1 : 1));
    if (rows.length < FEWEST_ROWS) {
      throw new InputError(`Expected at least ${FEWEST_ROWS} labelled rows to partition, got ${rows.length}.`);
    }
    const grouped = this.#by.map((field) => ({ field, groups: groupRows(rows, field) }));
    const certificate = this.#calibrator.certificate();
    const settings = { epsilon: certificate.epsilon, delta: certificate.delta, ...this.#dealing };
    const { heldOut, ...study } = studyPartitions(rows, settings, certificate.pipeline);
    const breakdowns = grouped.map(({ field, groups }) => ({
      field,
      groups: groups.map(([value, members]) => describeGroup(value, members, heldOut)),
    }));
    return { rows: rows.length, ...settings, ...study, breakdowns, certificate, ...overviewOf(rows, certificate) };
  }
}

/**
 * Compares the paper's selectors and covcal's own over seeded partitions of labelled observations.
 * @throws {InputError} For a bad or unknown option, or too few rows; a `RowError` for a row that `certify` would refuse.
 */
export function evaluate(observations: readonly Observation[], options: EvaluateOptions = {}): Evaluation {
  const evaluator = new Evaluator(options);
  for (const observation of listed("observations", observations)) evaluator.add(observation);
  return evaluator.evaluation();
}
