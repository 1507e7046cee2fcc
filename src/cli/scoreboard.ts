import { type Grade, grade, groupAnswers } from "../answers/index.js";
import { candidateWeights, plurality, weightsOf } from "../evidence/classes.js";
import { type ObservationRow, type ProblemRow, printable, type Row } from "../formats/index.js";

type Verdict = Grade["verdict"];

/** How many disagreements with the harness the summary lists. */
const EXAMPLES = 5;

/** What one labelled problem adds to the figures. */
interface Marked {
  verdicts: Verdict[];
  weights: number[];
  majorityCorrect: boolean;
}

const percent = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
const number = (value: number): string => String(Number(value.toFixed(3)));
const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const share = (part: number, whole: number, noun: string): string =>
  `${percent(part, whole).padStart(6)}  ${number(part)} of ${count(whole, noun)}`;

/** The closing summary of `grade` and `judge`. It keeps counts, never rows. */
export class Scoreboard {
  readonly #strict: boolean;
  readonly #problems = { all: 0, labelled: 0, majorityCorrect: 0 };
  readonly #samples = { all: 0, labelled: 0, correct: 0, undecided: 0, fewest: Infinity, most: 0 };
  readonly #decisions = { all: 0, accepted: 0, labelled: 0, correct: 0 };
  readonly #harness = { compared: 0, onlyOurs: 0, onlyTheirs: 0, examples: [] as string[] };

  constructor({ strict = false }: { strict?: boolean } = {}) {
    this.#strict = strict;
  }

  /** Counts a row. Returns a verdict for each candidate, or each class of an observation; none if it has no label. */
  add(row: Row): Verdict[] | undefined {
    const marked = row.kind === "problem" ? this.#markProblem(row) : this.#markObservation(row);
    const size = row.kind === "problem" ? sum(candidateWeights(row.value.candidates)) : samplesOf(row);
    const samples = this.#samples;
    this.#problems.all++;
    samples.all += size;
    if (!marked) return undefined;

    this.#problems.labelled++;
    if (marked.majorityCorrect) this.#problems.majorityCorrect++;
    samples.labelled += size;
    samples.fewest = Math.min(samples.fewest, size);
    samples.most = Math.max(samples.most, size);
    marked.verdicts.forEach((verdict, index) => {
      if (verdict !== "incorrect") samples[verdict] += marked.weights[index] ?? 0;
    });
    if (row.kind === "problem") this.#compareWithHarness(row, marked);
    return marked.verdicts;
  }

  /** Counts an accepted answer, or with null, an abstention. */
  addDecision(row: Row, answer: string | null): void {
    this.#decisions.all++;
    if (answer === null) return;
    this.#decisions.accepted++;
    const label =
      row.kind === "observation" ? row.value.classes.find((item) => item.answer === answer)?.correct : undefined;
    const verdict = this.#verdict(row, answer, label);
    if (verdict !== undefined) this.#decisions.labelled++;
    if (verdict === "correct") this.#decisions.correct++;
  }

  summary(): string {
    const [problems, samples, decisions, harness] = [this.#problems, this.#samples, this.#decisions, this.#harness];
    const unlabelled = problems.all - problems.labelled;
    const lines: [string, string][] = [];
    if (problems.labelled > 0) {
      const k =
        samples.fewest === samples.most ? number(samples.most) : `${number(samples.fewest)}-${number(samples.most)}`;
      lines.push(
        ["accuracy", share(samples.correct, samples.labelled, "sample")],
        [`maj@${k}`, share(problems.majorityCorrect, problems.labelled, "problem")],
        ["undecided", share(samples.undecided, samples.labelled, "sample")],
      );
    }
    if (decisions.all > 0) lines.push(["accepted", share(decisions.accepted, decisions.all, "problem")]);
    if (decisions.labelled > 0) lines.push(["  of them right", share(decisions.correct, decisions.labelled, "answer")]);

    const width = Math.max(...lines.map(([label]) => label.length));
    const note = unlabelled > 0 && problems.labelled > 0 ? ` (${unlabelled} with no reference)` : "";
    const text = [
      `${count(problems.all, "problem")}${note}, ${count(samples.all, "sample")}`,
      ...lines.map(([label, figure]) => `${label.padEnd(width)}  ${figure}`),
    ];
    const differing = harness.onlyOurs + harness.onlyTheirs;
    if (differing > 0) {
      text.push(
        `The harness's own scores disagree with ours on ${differing} of ${harness.compared}: ` +
          `${harness.onlyOurs} correct only for us, ${harness.onlyTheirs} only for the harness.`,
        ...harness.examples.map((example) => `  ${example}`),
      );
      if (differing > EXAMPLES) text.push(`  and ${differing - EXAMPLES} more`);
    } else if (harness.compared > 0) {
      text.push(`The harness's own scores agree with ours on ${harness.compared} of ${harness.compared}.`);
    }
    return `${text.join("\n")}\n`;
  }

  #verdict({ value: { reference, problem } }: Row, answer: string, label?: boolean): Verdict | undefined {
    if (label !== undefined) return label ? "correct" : "incorrect";
    return reference === undefined ? undefined : grade(answer, reference, { problem, strict: this.#strict }).verdict;
  }

  #markProblem(row: ProblemRow): Marked | undefined {
    const { candidates, reference } = row.value;
    if (reference === undefined) return undefined;
    const known = new Map<string, Verdict>();
    const verdictOf = (text: string): Verdict => {
      if (!known.has(text)) known.set(text, this.#verdict(row, text) as Verdict);
      return known.get(text) as Verdict;
    };
    const verdicts = candidates.map((candidate) =>
      verdictOf(typeof candidate === "string" ? candidate : candidate.text),
    );
    // Grouping costs as much as grading, and cannot matter when the samples are all right or all not.
    const correct = verdicts.filter((verdict) => verdict === "correct").length;
    const winner = correct > 0 && correct < verdicts.length ? groupAnswers(candidates)[0] : undefined;
    return {
      verdicts,
      weights: candidateWeights(candidates),
      majorityCorrect: winner ? verdictOf(winner.answer) === "correct" : correct > 0,
    };
  }

  #markObservation(row: ObservationRow): Marked | undefined {
    const { classes, reference } = row.value;
    const verdicts = classes.map(({ answer, correct }) => this.#verdict(row, answer, correct));
    if (verdicts.includes(undefined) || (classes.length === 0 && reference === undefined)) return undefined;
    const winner = plurality(row.value);
    return {
      verdicts: verdicts as Verdict[],
      weights: weightsOf(classes),
      majorityCorrect: winner !== undefined && verdicts[classes.indexOf(winner)] === "correct",
    };
  }

  #compareWithHarness({ value, harnessScores = [], harnessVote }: ProblemRow, marked: Marked): void {
    const harness = this.#harness;
    const compare = (theirs: boolean | null | undefined, ours: string, what: string): void => {
      if (typeof theirs !== "boolean") return;
      harness.compared++;
      if (theirs === (ours === "correct")) return;
      harness[theirs ? "onlyTheirs" : "onlyOurs"]++;
      if (harness.examples.length >= EXAMPLES) return;
      const id = printable(String(value.id).slice(0, 200));
      harness.examples.push(`id ${id}, ${what}: ${ours} for us, ${theirs ? "correct" : "incorrect"} for the harness`);
    };
    for (const [index, verdict] of marked.verdicts.entries())
      compare(harnessScores[index], verdict, `sample ${index + 1}`);
    compare(harnessVote, marked.majorityCorrect ? "correct" : "incorrect", "the majority");
  }
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const samplesOf = ({ value }: ObservationRow): number => value.samples ?? sum(weightsOf(value.classes));
