import { type Grade, grade, groupAnswers } from "../answers/index.js";
import { sumWeights } from "../answers/numbers/weights.js";
import { candidateWeights, plurality, weightsOf } from "../evidence/classes.js";
import { type ObservationRow, type ProblemRow, printable, type Row } from "../formats/index.js";
import { fixedPercent, nounFor } from "../words.js";

type Verdict = Grade["verdict"];

/** How many disagreements with the harness the summary lists. */
const EXAMPLES = 5;

/** What one labelled problem adds to the figures. */
interface Marked {
  verdicts: Verdict[];
  weights: number[];
  /** The weight of the samples that give no answer. */
  unanswered: number;
  majorityCorrect: boolean;
}

const number = (value: number): string => String(Number(value.toFixed(3)));
const count = (value: number, noun: string): string => `${number(value)} ${nounFor(value, noun)}`;
const share = (part: number, whole: number, noun: string): string =>
  `${fixedPercent(part / (whole || 1)).padStart(6)}  ${number(part)} of ${count(whole, noun)}`;

/** The closing summary of `grade` and `judge`. It keeps counts, never rows. */
export class Scoreboard {
  readonly #strict: boolean;
  readonly #problems = { all: 0, labelled: 0, majorityCorrect: 0 };
  readonly #samples = { all: 0, labelled: 0, correct: 0, undecided: 0, unanswered: 0, fewest: Infinity, most: 0 };
  readonly #decisions = { all: 0, accepted: 0, labelled: 0, correct: 0 };
  readonly #harness = { compared: 0, onlyOurs: 0, onlyTheirs: 0, examples: [] as string[] };

  constructor({ strict = false }: { strict?: boolean } = {}) {
    this.#strict = strict;
  }

  /** Counts a row. Returns a verdict for each candidate, or each class of an observation; none if it has no label. */
  add(row: Row): Verdict[] | undefined {
    const marked = row.kind === "problem" ? this.#markProblem(row) : this.#markObservation(row);
    const size = row.kind === "problem" ? sumWeights(candidateWeights(row.value.candidates)) : samplesOf(row);
    const samples = this.#samples;
    this.#problems.all++;
    samples.all += size;
    if (!marked) return undefined;

    this.#problems.labelled++;
    if (marked.majorityCorrect) this.#problems.majorityCorrect++;
    samples.labelled += size;
    samples.unanswered += marked.unanswered;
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
    if (samples.unanswered > 0) lines.push(["no answer", share(samples.unanswered, samples.labelled, "sample")]);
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
    const { candidates, reference, problem } = row.value;
    if (reference === undefined) return undefined;
    const known = new Map<string, Grade>();
    const gradeOf = (text: string): Grade => {
      if (!known.has(text)) known.set(text, grade(text, reference, { problem, strict: this.#strict }));
      return known.get(text) as Grade;
    };
    const grades = candidates.map((candidate) => gradeOf(typeof candidate === "string" ? candidate : candidate.text));
    const verdicts = grades.map(({ verdict }) => verdict);
    const weights = candidateWeights(candidates);
    // Grouping costs as much as grading, and cannot matter when the samples are all right or all not.
    const correct = verdicts.filter((verdict) => verdict === "correct").length;
    const winner = correct > 0 && correct < verdicts.length ? groupAnswers(candidates)[0] : undefined;
    return {
      verdicts,
      weights,
      unanswered: sumWeights(weights.filter((_, index) => grades[index]?.answer === null)),
      majorityCorrect: winner ? gradeOf(winner.answer).verdict === "correct" : correct > 0,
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
      unanswered: samplesOf(row) - sumWeights(weightsOf(classes)),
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

const samplesOf = ({ value }: ObservationRow): number => value.samples ?? sumWeights(weightsOf(value.classes));
