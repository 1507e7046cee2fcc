import { randomLcg } from "d3-random";
import { shuffle } from "simple-statistics";
import { type Evaluation, SELECTOR_NAMES, type SelectorName } from "./evaluation.js";
import type { GradedRow } from "./graded.js";
import { type Selector, trainSelectors } from "./selectors.js";
import { countOf, mcnemar, ratio, spreadOf } from "./statistics.js";

export type StudySettings = Pick<Evaluation, "epsilon" | "delta" | "partitions" | "seed">;

/** How often a row was a test row, and what the default selector did with it then. */
export interface HeldOut {
  tested: number;
  accepted: number;
}

/** For each test row: right, wrong, or undefined for no answer. */
type Outcomes = (boolean | undefined)[];

interface Run {
  name: SelectorName;
  certified: boolean | undefined;
  accepted: number;
  accuracy: number | null;
}

/** The paper's 20, 40 and 40 parts. */
function splitOf(rows: number): Evaluation["split"] {
  const [dev, calibration] = [Math.round(rows * 0.2), Math.round(rows * 0.4)];
  return { dev, calibration, test: rows - dev - calibration };
}

const outcomesOf = ({ answer }: Selector, test: readonly GradedRow[]): Outcomes =>
  test.map((row) => answer(row)?.correct);

function runOf(name: SelectorName, selector: Selector, test: readonly GradedRow[]): Run {
  const outcomes = outcomesOf(selector, test);
  const answered = countOf(outcomes, (outcome) => outcome !== undefined);
  const accuracy = ratio(countOf(outcomes, Boolean), answered);
  return { name, certified: selector.certified, accepted: answered / test.length, accuracy };
}

function pairedTests(selectors: Record<SelectorName, Selector>, test: readonly GradedRow[]): Evaluation["mcnemar"] {
  const all = SELECTOR_NAMES.map((name) => ({ name, outcomes: outcomesOf(selectors[name], test) }));
  return all.flatMap((first, index) =>
    all.slice(0, index).map((second) => ({
      first: first.name,
      second: second.name,
      right: mcnemar(first.outcomes, second.outcomes, true),
      wrong: mcnemar(first.outcomes, second.outcomes, false),
    })),
  );
}

function summaryOf(name: SelectorName, allRuns: readonly Run[]): Evaluation["selectors"][number] {
  const runs = allRuns.filter((run) => run.name === name);
  const accuracies = runs.flatMap((run) => run.accuracy ?? []);
  return {
    name,
    certified: runs[0]?.certified === undefined ? null : countOf(runs, (run) => run.certified) / runs.length,
    accepted: spreadOf(runs.map((run) => run.accepted)),
    accuracy: accuracies.length === 0 ? null : spreadOf(accuracies),
  };
}

/** Trains every selector on each partition, and scores it on the rows that it has not seen. */
export function studyPartitions(
  rows: readonly GradedRow[],
  { epsilon, delta, partitions, seed }: StudySettings,
): Pick<Evaluation, "split" | "selectors" | "mcnemar"> & { heldOut: Map<GradedRow, HeldOut> } {
  const split = splitOf(rows.length);
  const random = randomLcg(seed);
  const heldOut = new Map<GradedRow, HeldOut>();
  const runs: Run[] = [];
  let tests: Evaluation["mcnemar"] = [];
  for (let partition = 0; partition < partitions; partition++) {
    const test = shuffle([...rows], random);
    const [dev, calibration] = [test.splice(0, split.dev), test.splice(0, split.calibration)];
    const selectors = trainSelectors({ dev, calibration, epsilon, delta });
    runs.push(...SELECTOR_NAMES.map((name) => runOf(name, selectors[name], test)));
    // Partitions share rows: pooling them would count a row many times, and shrink every p.
    if (partition === 0) tests = pairedTests(selectors, test);
    for (const row of test) {
      const counts = heldOut.get(row) ?? { tested: 0, accepted: 0 };
      counts.tested++;
      if (selectors.combined.answer(row)) counts.accepted++;
      heldOut.set(row, counts);
    }
  }
  return { split, selectors: SELECTOR_NAMES.map((name) => summaryOf(name, runs)), mcnemar: tests, heldOut };
}
