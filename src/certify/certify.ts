import { InputError } from "../errors.js";
import type { Observation, Pipeline } from "../evidence/index.js";
import { CERTIFICATE_VERSION, type Certificate, claimOf, withChecksum } from "./certificate.js";
import { checkChoice, checkOptionNames, checkProbability, checkSeed, listed } from "./options.js";
import { REGIMES, type Regime, type Settings, thresholdsFor } from "./regimes.js";
import { type LabelledRow, RowReader } from "./rows.js";
import { RULES, type Rule } from "./rules.js";
import { splitById } from "./split.js";
import { Counter } from "./tally.js";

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

const OPTION_NAMES = ["epsilon", "delta", "regime", "rule", "dev", "seed"] as const;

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

type Splits = Record<"calibration" | "dev", Counter>;

function counted(rows: readonly LabelledRow[]): Counter {
  const counter = new Counter();
  for (const row of rows) counter.add(row);
  return counter;
}

/** The certificate that some counted rows give. They must have passed a `RowReader`'s checks. */
export function certificateOf(
  settings: Settings,
  { calibration, dev }: Splits,
  pipeline: Pipeline | null,
): Certificate {
  if (calibration.rows === 0) throw new InputError("There are no calibration rows.");
  const cells = thresholdsFor(settings);
  const tallies = {
    calibration: calibration.tally(cells),
    dev: dev.rows === 0 || settings.regime === "bonferroni" ? null : dev.tally(cells),
  };
  const { certified, ...claim } = claimOf({ ...settings, ...tallies });
  return withChecksum({
    version: CERTIFICATE_VERSION,
    certified,
    ...settings,
    ...claim,
    pipeline,
    ...calibration.profile(),
    ...tallies,
  });
}

/** `certify` for rows that arrive one at a time. It keeps their ids and problem texts, to notice repeats. */
export class Calibrator {
  readonly #settings: Settings;
  readonly #seed: number;
  readonly #reader: RowReader;
  readonly #counters = { calibration: new Counter(), dev: new Counter() };
  /** Under `dev-then-cal`, in case no dev row comes and they have to be split. */
  readonly #kept: LabelledRow[] = [];

  /** `expected` is the number of rows to come, where it is known. */
  constructor(options: Omit<CertifyOptions, "dev"> = {}, expected?: number) {
    this.#settings = settingsOf(options);
    this.#seed = options.seed ?? 0;
    checkSeed(this.#seed);
    this.#reader = new RowReader(this.#settings.rule, { expected });
  }

  add(observation: Observation, split: "calibration" | "dev" = "calibration"): void {
    const counter = this.#counters[split];
    const row = this.#reader.read(observation, split, counter.rows);
    counter.add(row);
    if (this.#settings.regime === "dev-then-cal" && split === "calibration") this.#kept.push(row);
  }

  certificate(): Certificate {
    return certificateOf(this.#settings, this.#splits(), JSON.parse(JSON.stringify(this.#reader.pipeline)));
  }

  #splits(): Splits {
    if (this.#settings.regime !== "dev-then-cal" || this.#counters.dev.rows > 0) return this.#counters;
    const { calibration, dev } = splitById(this.#kept, this.#seed);
    return { calibration: counted(calibration), dev: counted(dev) };
  }
}

/**
 * Finds thresholds such that, with probability at least 1 - `delta` over the draw of the observations, at most a
 * share `epsilon` of the answers accepted on problems drawn like them is wrong. `certified` is false if none is found.
 * Where `offered.mixed` is true, that share also counts the rare answers that `decide` withholds as outside `offered`.
 * @throws {InputError} For a bad or unknown option; a `RowError` for a row that is unlabelled, repeated or from another
 * pipeline.
 */
export function certify(observations: readonly Observation[], options: CertifyOptions = {}): Certificate {
  checkOptionNames(options, OPTION_NAMES);
  const calibrator = new Calibrator(options, listed("observations", observations).length);
  for (const observation of observations) calibrator.add(observation);
  for (const observation of listed("dev", options.dev ?? [])) calibrator.add(observation, "dev");
  return calibrator.certificate();
}
