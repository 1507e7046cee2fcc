import { type Certificate, checkCertificate } from "./certificate.js";
import { choose, type Study, type Tally } from "./regimes.js";

/** Estimates from the rates seen in a certificate's rows. Nothing here is guaranteed. */
export interface Plan {
  /** The smallest epsilon that these labels pass, and the share then accepted; null if none below 1 does. */
  smallest: { epsilon: number; acceptedShare: number } | null;
  /** About how many labels the wanted epsilon needs; null if a million would not do. */
  needed: { labels: number; acceptedShare: number } | null;
}

const MOST_LABELS = 1_000_000;

/** Whole numbers of two significant digits, in order: all the precision that an estimate deserves. */
function* roundNumbers(limit: number): Generator<number> {
  for (let value = 1; value <= limit; value += 10 ** Math.max(0, String(value).length - 2)) yield value;
}

function acceptedShare(study: Study): number | null {
  const chosen = choose(study);
  return chosen ? chosen.accepted / study.calibration.rows : null;
}

function scaled({ rows, accepted, errors }: Tally, factor: number): Tally {
  const scale = (count: number): number => count * factor;
  return { rows: scale(rows), accepted: accepted.map(scale), errors: errors.map(scale) };
}

function smallestEpsilon(study: Study): Plan["smallest"] {
  for (const thousandths of roundNumbers(999)) {
    const epsilon = thousandths / 1000;
    const share = acceptedShare({ ...study, epsilon });
    if (share !== null) return { epsilon, acceptedShare: share };
  }
  return null;
}

function labelsNeeded(certificate: Certificate): Plan["needed"] {
  const { calibration, dev, certified } = certificate;
  const present = calibration.rows + (dev?.rows ?? 0);
  let needed: Plan["needed"] = null;
  for (const labels of roundNumbers(MOST_LABELS)) {
    // The split of delta changes with n, so a size counts only if those a little above it pass too.
    if (needed && labels > needed.labels * 1.5) break;
    if (!certified && labels <= present) continue;
    const factor = labels / present;
    const share = acceptedShare({
      ...certificate,
      calibration: scaled(calibration, factor),
      dev: dev && scaled(dev, factor),
    });
    needed = share === null ? null : (needed ?? { labels, acceptedShare: share });
  }
  return needed;
}

/**
 * Runs the certificate's regime again with other epsilons, and with its counts scaled to other numbers of labels.
 * @throws {InputError} If the certificate does not add up.
 */
export function planLabels(certificate: Certificate): Plan {
  checkCertificate(certificate);
  return { smallest: smallestEpsilon(certificate), needed: labelsNeeded(certificate) };
}
