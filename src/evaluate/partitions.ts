import { randomLcg } from "d3-random";
import { shuffle } from "simple-statistics";
import type { Pipeline } from "../evidence/index.js";
import { type Evaluation, SELECTOR_NAMES, type SelectorName } from "./evaluation.js";
import type { GradedRow, Sample } from "./graded.js";
import { type Selector, trainSelectors } from "./selectors.js";
import { countOf, mcnemar, ratio, spreadOf } from "./statistics.js";

type StudySettings = Pick<Evaluation, "epsilon" | "delta" | "partitions" | "seed">;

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

const outcomesOf = ({ answer }: Selector, test: Sample): Outcomes =>
  test.flatMap(({ row, count }) => new Array(count).fill(answer(row)?.correct));

function runOf(name: SelectorName, { answer, certified }: Selector, test: Sample): Run {
  let [rows, answered, right] = [0, 0, 0];
  for (const { row, count } of test) {
    const picked = answer(row);
    rows += count;
    if (picked) answered += count;
    if (picked?.correct) right += count;
  }
  return { name, certified, accepted: answered / rows, accuracy: ratio(right, answered) };
}

function pairedTests(selectors: Record<SelectorName, Selector>, test: Sample): Evaluation["mcnemar"] {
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
  pipeline: Pipeline | null,
): Pick<Evaluation, "split" | "selectors" | "mcnemar"> & { heldOut: Map<GradedRow, HeldOut> } {
  const split = splitOf(rows.length);
  const random = randomLcg(seed);
  const heldOut = new Map(rows.map((row) => [row, { tested: 0, accepted: 0 }]));
  const deck = [...heldOut].map(([{ pattern }, counts]) => ({ pattern, counts }));
  const examples = new Map(rows.map((row) => [row.pattern, row]));
  const sampleOf = (dealt: typeof deck): Sample => {
    const counts = new Int32Array(examples.size);
    for (const { pattern } of dealt) counts[pattern] = (counts[pattern] ?? 0) + 1;
    return [...examples.values()]
      .map((row) => ({ row, count: counts[row.pattern] ?? 0 }))
      .filter(({ count }) => count > 0);
  };
  const runs: Run[] = [];
  let tests: Evaluation["mcnemar"] = [];
  for (let partition = 0; partition < partitions; partition++) {
    const dealt = shuffle(deck, random);
    const dev = sampleOf(dealt.splice(0, split.dev));
    const calibration = sampleOf(dealt.splice(0, split.calibration));
    const test = sampleOf(dealt);
    const selectors = trainSelectors({ dev, calibration, epsilon, delta, pipeline });
    runs.push(...SELECTOR_NAMES.map((name) => runOf(name, selectors[name], test)));
    // Partitions share rows: pooling them would count a row many times, and shrink every p.
    if (partition === 0) tests = pairedTests(selectors, test);
    const accepted = new Set(test.filter(({ row }) => selectors.combined.answer(row)).map(({ row }) => row.pattern));
    for (const { pattern, counts } of dealt) {
      counts.tested++;
      if (accepted.has(pattern)) counts.accepted++;
    }
  }
  return { split, selectors: SELECTOR_NAMES.map((name) => summaryOf(name, runs)), mcnemar: tests, heldOut };
}
