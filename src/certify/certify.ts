import { InputError } from "../errors.js";
import type { Observation } from "../evidence/index.js";
import { checkProbability } from "./bounds.js";
import { CERTIFICATE_VERSION, type Certificate, claimOf } from "./certificate.js";
import { REGIMES, type Regime, type Settings, type Tally, thresholdsFor } from "./regimes.js";
import { type LabelledRow, RowReader } from "./rows.js";
import { RULES, type Rule, reaches } from "./rules.js";
import { countScore, emptyHistogram } from "./score-bins.js";
import { splitById } from "./split.js";

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  epsilon: 0.15,
  delta: 0.05,
  regime: "sequential",
  rule: "combined",
};

export interface CertifyOptions {
  /** The largest share of accepted answers that may be wrong. Default 0.15. */
  epsilon?: number | undefined;
  /** The largest chance that the certificate is false. Default 0.05. */
  delta?: number | undefined;
  /** Default `sequential`. */
  regime?: Regime | undefined;
  /** Default `combined`. */
  rule?: Rule | undefined;
  /** Labelled rows apart from the calibration ones, to choose thresholds on. `bonferroni` has no use for them. */
  dev?: readonly Observation[] | undefined;
  /** Seeds the split that `dev-then-cal` makes when `dev` is absent. Default 0. */
  seed?: number | undefined;
}

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new InputError(`Expected \`${name}\` to be one of ${choices.join(", ")}, got ${JSON.stringify(value)}.`);
}

function settingsOf({
  epsilon = DEFAULT_SETTINGS.epsilon,
  delta = DEFAULT_SETTINGS.delta,
  regime = DEFAULT_SETTINGS.regime,
  rule = DEFAULT_SETTINGS.rule,
}: CertifyOptions): Settings {
  checkProbability("epsilon", epsilon);
  checkProbability("delta", delta);
  checkChoice("regime", regime, REGIMES);
  checkChoice("rule", rule, RULES);
  return { epsilon, delta, regime, rule };
}

function tally(rows: readonly LabelledRow[], settings: Settings): Tally {
  const result: Tally = { rows: rows.length, accepted: [], errors: [] };
  for (const thresholds of thresholdsFor(settings)) {
    let [accepted, errors] = [0, 0];
    for (const { selection, wrong } of rows) {
      if (!selection || !reaches(selection, thresholds)) continue;
      accepted++;
      if (wrong) errors++;
    }
    result.accepted.push(accepted);
    result.errors.push(errors);
  }
  return result;
}

function describeRows(rows: readonly LabelledRow[]): Pick<Certificate, "offered" | "suppliedShare" | "scores"> {
  let [min, max, supplied] = [Number.POSITIVE_INFINITY, 0, 0];
  const scores = emptyHistogram();
  for (const row of rows) {
    min = Math.min(min, row.offered);
    max = Math.max(max, row.offered);
    if (row.supplied) supplied++;
    countScore(scores, row.selection?.score ?? null);
  }
  return { offered: { min, max, mixed: min < max }, suppliedShare: supplied / rows.length, scores };
}

/** `certify` for rows that arrive one at a time: only a few numbers, the id and the problem's text are kept of each. */
export class Calibrator {
  readonly #settings: Settings;
  readonly #seed: number;
  readonly #reader: RowReader;
  readonly #rows: Record<"calibration" | "dev", LabelledRow[]> = { calibration: [], dev: [] };

  constructor(options: Omit<CertifyOptions, "dev"> = {}) {
    this.#settings = settingsOf(options);
    this.#seed = options.seed ?? 0;
    this.#reader = new RowReader(this.#settings.rule);
  }

  add(observation: Observation, split: "calibration" | "dev" = "calibration"): void {
    const rows = this.#rows[split];
    rows.push(this.#reader.read(observation, split, rows.length));
  }

  certificate(): Certificate {
    const settings = this.#settings;
    if (this.#rows.calibration.length === 0) throw new InputError("There are no calibration rows.");
    const mustSplit = settings.regime === "dev-then-cal" && this.#rows.dev.length === 0;
    const { calibration, dev } = mustSplit ? splitById(this.#rows.calibration, this.#seed) : this.#rows;
    const tallies = {
      calibration: tally(calibration, settings),
      dev: dev.length === 0 || settings.regime === "bonferroni" ? null : tally(dev, settings),
    };
    const { certified, ...claim } = claimOf({ ...settings, ...tallies });
    const pipeline = JSON.parse(JSON.stringify(this.#reader.pipeline));
    return {
      version: CERTIFICATE_VERSION,
      certified,
      ...settings,
      ...claim,
      pipeline,
      ...describeRows(calibration),
      ...tallies,
    };
  }
}

/**
 * Finds thresholds such that, with probability at least 1 - `delta` over the draw of the observations, at most a
 * share `epsilon` of the answers accepted on problems drawn like them is wrong. `certified` is false if none is found.
 * @throws {InputError} For a bad option; a `RowError` for a row that is unlabelled, repeated or from another pipeline.
 */
export function certify(observations: readonly Observation[], options: CertifyOptions = {}): Certificate {
  const calibrator = new Calibrator(options);
  for (const observation of observations) calibrator.add(observation);
  for (const observation of options.dev ?? []) calibrator.add(observation, "dev");
  return calibrator.certificate();
}
