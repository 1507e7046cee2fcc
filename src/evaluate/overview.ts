import { type Certificate, RULES, reaches, thresholdsFor } from "../certify/index.js";
import { labelOf, STATUSES } from "../evidence/index.js";
import type { Bin, Evaluation } from "./evaluation.js";
import { countSample, type GradedRow } from "./graded.js";
import { binned, countOf } from "./statistics.js";

const MOST_MISTAKES = 50;

function curvesOf(rows: readonly GradedRow[]): Evaluation["curves"] {
  const sample = rows.map((row) => ({ row, count: 1 }));
  return RULES.map((rule) => {
    const { accepted, errors } = countSample(sample, rule).tally(thresholdsFor({ rule, regime: "sequential" }));
    return { rule, points: accepted.map((count, index) => ({ accepted: count, errors: errors[index] ?? 0 })) };
  });
}

function mistakesOf(rows: readonly GradedRow[], { rule, thresholds }: Certificate): Evaluation["mistakes"] {
  const wrong = rows.flatMap(({ observation, selections: { [rule]: selection } }) =>
    selection && !selection.picked.correct && (!thresholds || reaches(selection, thresholds))
      ? { observation, ...selection }
      : [],
  );
  const surest = wrong.sort((a, b) => b.score - a.score).slice(0, MOST_MISTAKES);
  const listed = surest.map(({ observation, picked, basis, score }) => ({
    id: observation.id,
    problem: observation.problem ?? null,
    reference: observation.reference ?? null,
    answer: picked.answer,
    basis,
    score,
    classes: observation.classes.map((each) => ({ ...each, correct: labelOf(observation, each) })),
  }));
  return { total: wrong.length, listed };
}

/** The figures that come from all the rows at once, with no partition. */
export function overviewOf(
  rows: readonly GradedRow[],
  certificate: Certificate,
): Pick<Evaluation, "curves" | "cliff" | "reliability" | "statuses" | "mistakes"> {
  const accuracyBy = (pick: "winner" | "favourite", signal: (row: GradedRow) => number, edges: number[]): Bin[] =>
    binned(
      rows.filter((row) => row[pick]).map((row) => ({ value: signal(row), right: row[pick]?.correct === true })),
      edges,
    );
  const classes = rows.flatMap(({ observation }) => observation.classes);
  return {
    curves: curvesOf(rows),
    cliff: {
      provedCoverage: accuracyBy("winner", (row) => row.diagnostics.provedCoverage, [0, 0.25, 0.5, 0.75, 1]),
      margin: accuracyBy("winner", (row) => row.diagnostics.margin ?? 0, [-1, 0, 0.25, 0.5, 1]),
    },
    reliability: accuracyBy("favourite", (row) => row.confidence, [0, 0.2, 0.4, 0.6, 0.8, 1]),
    statuses: STATUSES.map((status) => ({ status, classes: countOf(classes, (each) => each.status === status) })),
    mistakes: mistakesOf(rows, certificate),
  };
}
