import type { Audit } from "../../certify/index.js";
import { counted, exactPercent, paragraphs, percent } from "../../words.js";

export function auditSummary(audit: Audit): string {
  const { status, rows, uncovered, accepted, errors, lowerBound, upperBound, drift } = audit;
  const [epsilon, confidence] = [exactPercent(audit.epsilon), exactPercent(1 - audit.delta)];
  const finding = {
    holds: `Holds: with ${confidence} confidence, at most ${epsilon} of accepted answers are wrong on problems like these.`,
    violated: `Violated: with ${confidence} confidence, more than ${epsilon} of accepted answers are wrong on problems like these.`,
    inconclusive: `Inconclusive: these labels neither confirm nor refute that at most ${epsilon} of accepted answers are wrong.`,
  };
  const advice = {
    holds: "This counts only if the rows are fresh: none of them was used to make the certificate.",
    violated: "Stop relying on this certificate, and make a new one from problems like these.",
    inconclusive: "A larger batch of fresh labels, of the kind that it covers, would say more.",
  };
  return paragraphs([
    finding[status],
    `  Accepted ${accepted} of ${counted(rows, "row")}, with ${errors} wrong: the risk is at least ${percent(lowerBound)} and at most ${percent(upperBound)}, each with that confidence.`,
    ...(uncovered > 0
      ? [
          `  The certificate does not cover ${counted(uncovered, "row")}, for their number of candidates or their statements.`,
        ]
      : []),
    ...(drift.drifted
      ? [`  The rows' scores have drifted from the calibration rows', by ${percent(drift.distance)}.`]
      : []),
    `  ${advice[status]}`,
  ]);
}
