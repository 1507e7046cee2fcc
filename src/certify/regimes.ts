import * as z from "zod";
import { sumWeights } from "../evidence/index.js";
import { upperBound } from "./bounds.js";
import { FORMAL_GRID, LADDERS, startingParts } from "./ladder.js";
import type { Rule, Thresholds } from "./rules.js";

export const REGIMES = ["sequential", "bonferroni", "dev-then-cal"] as const;
export type Regime = (typeof REGIMES)[number];

export const countSchema = z.int().nonnegative();

/** For each of the regime's thresholds, in order: how many of a split's rows it accepts, and how many wrongly. */
export const tallySchema = z.object({
  rows: countSchema,
  accepted: z.array(countSchema),
  errors: z.array(countSchema),
});
export type Tally = z.infer<typeof tallySchema>;

export interface Settings {
  epsilon: number;
  delta: number;
  regime: Regime;
  rule: Rule;
}

/** All that a regime sees. */
export interface Study extends Settings {
  calibration: Tally;
  dev: Tally | null;
}

/** One test of one set of thresholds on the calibration rows. It passes when `riskBound` is at most epsilon. */
export interface Trial {
  thresholds: Thresholds;
  accepted: number;
  errors: number;
  alpha: number;
  riskBound: number;
}

/** The thresholds that a regime chooses among. They are constants: no row has a say. */
export function thresholdsFor({ rule, regime }: Pick<Settings, "rule" | "regime">): readonly Thresholds[] {
  return rule === "formal" && regime !== "sequential" ? FORMAL_GRID : LADDERS[rule];
}

type Cell = Pick<Trial, "thresholds" | "accepted" | "errors">;

function cellsOf(study: Study, tally: Tally): Cell[] {
  return thresholdsFor(study).map((thresholds, index) => ({
    thresholds,
    accepted: tally.accepted[index] ?? 0,
    errors: tally.errors[index] ?? 0,
  }));
}

function test({ thresholds, accepted, errors }: Cell, alpha: number): Trial {
  return { thresholds, accepted, errors, alpha, riskBound: upperBound(errors, accepted, alpha) };
}

function bonferroni(study: Study): Trial[] {
  const cells = cellsOf(study, study.calibration);
  return cells.map((cell) => test(cell, study.delta / cells.length));
}

function devThenCal(study: Study): Trial[] {
  const onDev = study.dev ? cellsOf(study, study.dev) : [];
  const [best] = onDev
    .filter(({ accepted, errors }) => accepted > 0 && errors / accepted <= study.epsilon)
    .sort((a, b) => b.accepted - a.accepted);
  return cellsOf(study, study.calibration)
    .filter(({ thresholds }) => thresholds === best?.thresholds)
    .map((cell) => test(cell, study.delta));
}

/** Dev rows move half of delta to the rung where they bound the risk best; the rest guards against their noise. */
function partsOf(study: Study): number[] {
  const parts = startingParts({ epsilon: study.epsilon, delta: study.delta, rows: study.calibration.rows });
  if (!study.dev) return parts;
  const bounds = cellsOf(study, study.dev).map((cell) => test(cell, study.delta).riskBound);
  const best = bounds.indexOf(Math.min(...bounds));
  return bounds[best] === 1 ? parts : parts.map((part, index) => (index === best ? part + sumWeights(parts) : part));
}

/** Fixed-sequence testing with fallback: a rung that passes hands its level on, and one that fails hands on nothing. */
function sequential(study: Study): Trial[] {
  const parts = partsOf(study);
  const whole = sumWeights(parts);
  const trials: Trial[] = [];
  let held = 0;
  for (const [index, cell] of cellsOf(study, study.calibration).entries()) {
    held += parts[index] ?? 0;
    if (held === 0) continue;
    const trial = test(cell, study.delta * (held / whole));
    trials.push(trial);
    if (!(trial.riskBound <= study.epsilon)) held = 0;
  }
  return trials;
}

/** Every test that the regime runs, in order. */
export function trialsOf(study: Study): Trial[] {
  return { sequential, bonferroni, "dev-then-cal": devThenCal }[study.regime](study);
}

/** In hundredths, so that equal sums are equal. */
const strictness = ({ thresholds }: Trial): number =>
  Object.values(thresholds).reduce((sum, value) => sum + Math.round(value * 100), 0);

/** The passing trial that the regime settles on. */
export function choose(study: Study): Trial | undefined {
  const passed = trialsOf(study).filter(({ riskBound }) => riskBound <= study.epsilon);
  // Rungs are nested, so the last accepts the most, on new problems too.
  if (study.regime === "sequential") return passed.at(-1);
  return passed.sort(
    (a, b) => b.accepted - a.accepted || a.riskBound - b.riskBound || strictness(b) - strictness(a),
  )[0];
}
