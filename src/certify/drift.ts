import { type Certificate, parseCertificate } from "./certificate.js";
import type { Verdict } from "./decide.js";
import { countScore, emptyHistogram } from "./score-bins.js";

/** At most about one batch in a hundred that is drawn like the calibration rows gets a warning. */
const DRIFT_LEVEL = 0.01;

export interface Drift {
  drifted: boolean;
  rows: number;
  /** The largest gap between the two cumulative distributions of scores. */
  distance: number;
  pValue: number;
  /** What to tell a person; null without drift. */
  warning: string | null;
}

export interface DriftMonitor {
  add(verdict: Pick<Verdict, "score">): void;
  report(): Drift;
}

/** Two-sample Kolmogorov-Smirnov, by the leading term of its tail. Binning and ties only make it more cautious. */
function compare({ scores, calibration }: Certificate, batch: readonly number[], rows: number): Drift {
  let [gap, widest] = [0, 0];
  for (const [bin, count] of scores.entries()) {
    gap += rows === 0 ? 0 : (batch[bin] ?? 0) / rows - count / calibration.rows;
    if (Math.abs(gap) > Math.abs(widest)) widest = gap;
  }
  const size = (rows * calibration.rows) / (rows + calibration.rows);
  const pValue = Math.min(1, 2 * Math.exp(-2 * size * widest ** 2));
  const drifted = pValue <= DRIFT_LEVEL;
  const warning =
    `drift: these ${rows} rows score ${widest > 0 ? "lower" : "higher"} than the ${calibration.rows} calibration rows ` +
    `(the distributions differ by ${Math.round(Math.abs(widest) * 100)} points, p < ${DRIFT_LEVEL}). The certificate ` +
    "covers only problems drawn like those; label some of these and run `covcal audit`.";
  return { drifted, rows, distance: Math.abs(widest), pValue, warning: drifted ? warning : null };
}

/**
 * Compares a stream of verdicts' scores with the calibration rows', in constant memory and with no labels.
 * @throws {InputError} If the certificate does not add up.
 */
export function watchDrift(given: Certificate): DriftMonitor {
  const certificate = parseCertificate(given);
  const batch = emptyHistogram();
  let rows = 0;
  return {
    add({ score }): void {
      countScore(batch, score);
      rows++;
    },
    report: (): Drift => compare(certificate, batch, rows),
  };
}
