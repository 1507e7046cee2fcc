import { Counter, RowError, RULES, type Rule, type Selection, select } from "../certify/index.js";
import {
  type AnswerClass,
  type Diagnostics,
  diagnoseChecked,
  heaviest,
  isProved,
  labelOf,
  type Observation,
  observationFault,
  offeredWeight,
  plurality,
  shareIn,
} from "../evidence/index.js";

/** A row with all that the study asks of it, worked out once. Each class in it that a selector can pick has `correct`. */
export interface GradedRow {
  observation: Observation;
  /** Rows with the same pattern have the same evidence and labels, so every selector treats them alike. */
  pattern: number;
  diagnostics: Diagnostics;
  /** The self-consistency answer, and its share of the samples. */
  favourite: AnswerClass | undefined;
  confidence: number;
  /** The heaviest proved answer. */
  winner: AnswerClass | undefined;
  selections: Partial<Record<Rule, Selection>>;
}

/** @throws {RowError} If the row is malformed, or an answer that a selector can pick has no label. */
export function gradeRow(given: Observation, index: number, patterns: Map<string, number>): GradedRow {
  const fault = observationFault(given);
  if (fault !== null) throw new RowError("calibration", index, fault);
  const observation = { ...given, classes: given.classes.map((each) => ({ ...each })) };
  const { id, classes, samples, offered, supplied } = observation;
  const favourite = plurality(observation);
  const winner = heaviest(classes, isProved);
  const selections: GradedRow["selections"] = {};
  for (const rule of RULES) {
    const outcome = select(observation, rule);
    if (typeof outcome !== "string") selections[rule] = outcome;
  }
  // With no answer to pick, the first class still shows that the row is labelled.
  for (const picked of [favourite ?? classes[0], winner, ...Object.values(selections).map((each) => each.picked)]) {
    if (!picked) continue;
    picked.correct = labelOf(observation, picked);
    if (picked.correct !== undefined) continue;
    const what = `id ${JSON.stringify(id)} has no label for the answer ${JSON.stringify(picked.answer.slice(0, 40))}`;
    throw new RowError("calibration", index, `${what}: it needs a \`reference\`, or \`correct\` on its classes`);
  }
  const evidence = classes.map(({ weight, status, correct }) => `${weight}${status}${correct}`);
  const key = `${samples} ${offered} ${supplied} ${evidence}`;
  const pattern = patterns.get(key) ?? patterns.size;
  patterns.set(key, pattern);
  return {
    observation,
    pattern,
    diagnostics: diagnoseChecked(observation),
    favourite,
    confidence: favourite ? shareIn(observation, [favourite.weight]) : 0,
    winner,
    selections,
  };
}

/** Some rows, as one of each pattern and how many there are like it. The study's work then grows with the patterns. */
export type Sample = readonly { row: GradedRow; count: number }[];

export function countSample(sample: Sample, rule: Rule): Counter {
  const counter = new Counter();
  for (const { row, count } of sample) {
    const { observation, selections } = row;
    const selection = selections[rule] ?? null;
    const wrong = selection?.picked.correct === false;
    counter.add(
      { selection, wrong, offered: offeredWeight(observation), supplied: observation.supplied === true },
      count,
    );
  }
  return counter;
}
