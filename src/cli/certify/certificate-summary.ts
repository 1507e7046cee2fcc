import { type Certificate, describeThresholds, minimumAccepted, planLabels, trialsOf } from "../../certify/index.js";
import { pipelineSetting } from "../../evidence/index.js";
import { counted, exactPercent, paragraphs, percent, percentUp } from "../../words.js";

/** The range of a mix is read off the calibration rows, so about two problems in as many fall outside it. */
function withheld({ epsilon, accepted, offered }: Certificate): string[] {
  return [
    `  They are accepted, but for the rare problem with fewer than ${offered.min} or more than ${offered.max} candidates.`,
    `  Leaving those out may lift the share that is wrong, to about ${percentUp(Math.min(1, epsilon * (1 + 2 / accepted)))}.`,
  ];
}

function promise(certificate: Certificate): string[] {
  const { epsilon, delta, accepted, errors, calibration, riskBound, alpha, thresholds, offered } = certificate;
  if (!thresholds)
    return [
      `Not certified: these labels do not show that at most ${exactPercent(epsilon)} of accepted answers are wrong.`,
      `  ${why(certificate)}`,
    ];
  const answers = offered.mixed ? "the answers that reach the threshold" : "accepted answers";
  return [
    `Certified: with ${exactPercent(1 - delta)} confidence, at most ${exactPercent(epsilon)} of ${answers} are wrong.`,
    ...(offered.mixed ? withheld(certificate) : []),
    "  This assumes that new problems are drawn like the calibration ones, independently, through the same pipeline.",
    `  Expect about ${percent(accepted / calibration.rows)} of problems to be accepted. Fallback answers for the rest are not covered.`,
    `  Accepted here: ${accepted} of ${calibration.rows}, with ${errors} wrong (risk bound ${percent(riskBound)} at level ${Number(alpha.toPrecision(3))}).`,
    `  An answer is accepted at ${describeThresholds(thresholds)}.`,
  ];
}

function why(certificate: Certificate): string {
  const { rule, epsilon, calibration } = certificate;
  if (calibration.accepted.every((count) => count === 0)) {
    return rule === "formal"
      ? "No calibration problem has one proved answer that reaches any threshold, and rule formal accepts nothing else."
      : "No calibration problem has an answer that reaches any threshold.";
  }
  const [closest] = trialsOf(certificate).sort((a, b) => a.riskBound - b.riskBound || b.accepted - a.accepted);
  if (!closest) return `On the dev rows, no threshold kept the errors within ${exactPercent(epsilon)}.`;
  const { accepted, errors, riskBound, alpha } = closest;
  const found = `The closest threshold accepted ${accepted} of ${calibration.rows} with ${errors} wrong, which bounds the risk at ${percentUp(riskBound)}.`;
  const least = minimumAccepted({ epsilon, alpha });
  return accepted < least ? `${found}\n  Even with none wrong, it takes ${counted(least, "accepted answer")}.` : found;
}

function estimates(certificate: Certificate): string[] {
  const { smallest, needed } = planLabels(certificate);
  const wanted = `--epsilon ${certificate.epsilon}`;
  return [
    "Estimates from the rates seen here, not guarantees:",
    needed
      ? `  ${wanted} needs about ${counted(needed.labels, "label")} for an even chance, and would accept about ${percent(needed.acceptedShare)}.`
      : `  More labels are unlikely to reach ${wanted}: it takes more samples a problem, Lean evidence or a better model.`,
    ...(smallest
      ? [
          `  The smallest epsilon these labels would support is ${smallest.epsilon}, accepting about ${percent(smallest.acceptedShare)}.`,
          "  Settings picked after seeing these labels need fresh labels to keep the guarantee.",
        ]
      : ["  These labels support no epsilon."]),
    ...(certificate.certified || (certificate.rule === "combined" && certificate.regime === "sequential")
      ? []
      : ["  The defaults, --rule combined with --regime sequential, usually need fewer labels."]),
  ];
}

function statements(share: number): string[] {
  if (share === 0) return [];
  if (share === 1) return ["  Every problem came with Lean statements; new ones must too, from the same source."];
  return [
    `  ${percent(share)} of problems came with Lean statements; as many new ones should, from the same source.`,
    "  The promise is for this mix, not for the problems with statements or those without alone.",
  ];
}

function scope({ rule, regime, offered, pipeline, suppliedShare, dev }: Certificate): string[] {
  const sampler = pipelineSetting(pipeline, "sampler");
  return [
    `Rule ${rule}, regime ${regime}${dev ? `, with ${counted(dev.rows, "dev row")}` : ""}.`,
    offered.mixed
      ? `  Candidates a problem are mixed, from ${offered.min} to ${offered.max}: the promise is for this mix, not for one count alone.`
      : `  It covers problems with ${counted(offered.min, "candidate")}.`,
    sampler == null
      ? "  The sampler is not recorded, so a change of model would go unnoticed. Name it with --sampler when observing."
      : `  Sampler: ${JSON.stringify(sampler)}.`,
    ...statements(suppliedShare),
  ];
}

/** What a certificate means, for a person. Estimates are added on request, and whenever nothing is certified. */
export function certificateSummary(certificate: Certificate, { plan }: { plan: boolean }): string {
  return paragraphs(
    promise(certificate),
    plan || !certificate.certified ? estimates(certificate) : [],
    scope(certificate),
  );
}
