import { InputError } from "../errors.js";
import { extractAnswer } from "./extraction/extract.js";
import { sumWeights } from "./numbers/weights.js";
import { answerKey } from "./values/key.js";

export interface AnswerClass {
  /** The spelling with the most weight. */
  answer: string;
  weight: number;
  /** Indices into the candidates, ascending. */
  members: number[];
}

type Candidate = string | { text: string; weight: number };

/** Heaviest first, then the shorter answer, then by UTF-16 code units: nothing depends on the input's order. */
function byWeight(a: AnswerClass, b: AnswerClass): number {
  return b.weight - a.weight || a.answer.length - b.answer.length || (a.answer < b.answer ? -1 : 1);
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The decoration that a bare spelling takes on: the only one in use, else none. */
function onlyOne(decorations: string[]): string {
  const used = new Set(decorations.filter(Boolean));
  return used.size === 1 ? ([...used][0] ?? "") : "";
}

function checkedWeight(candidate: Candidate, index: number): number {
  if (typeof candidate === "string") return 1;
  if (typeof candidate?.text !== "string") {
    throw new InputError(`Expected candidate ${index} to be a string or { text, weight }.`);
  }
  if (Number.isFinite(candidate.weight) && candidate.weight >= 0) return candidate.weight;
  throw new InputError(
    `Expected the weight of candidate ${index} to be finite and not negative, got ${candidate.weight}.`,
  );
}

/**
 * Sorts candidates (full responses or bare answers) into classes of equal value, heaviest first. A candidate with no
 * answer joins no class.
 * @throws {InputError} If a weight is negative or not finite.
 * @example groupAnswers(["1/2", "0.5", "3"]); // => [{ answer: "0.5", weight: 2, members: [0, 1] }, { answer: "3", … }]
 */
export function groupAnswers(candidates: readonly Candidate[]): AnswerClass[] {
  const weights = candidates.map(checkedWeight);
  const classOf = (answer: string, members: number[]): AnswerClass => {
    const own = members.map((member) => weights[member] ?? 0);
    const weight = own.length === 1 ? (own[0] ?? 0) : sumWeights(own);
    if (!Number.isFinite(weight)) throw new InputError("Expected the candidates' weights to have a finite sum.");
    return { answer, weight, members };
  };

  const membersBySpelling = new Map<string, number[]>();
  for (const [index, candidate] of candidates.entries()) {
    const answer = extractAnswer(typeof candidate === "string" ? candidate : candidate.text);
    if (answer !== null) append(membersBySpelling, answer, index);
  }
  const spellings = [...membersBySpelling].map(([answer, members]) => classOf(answer, members));
  if (spellings.length === 1) return spellings;

  const byCore = new Map<string, { spelling: AnswerClass; name: string; unit: string }[]>();
  for (const spelling of spellings.sort(byWeight)) {
    const { core, name, unit } = answerKey(spelling.answer);
    append(byCore, core, { spelling, name, unit });
  }

  const classes: AnswerClass[] = [];
  for (const entries of byCore.values()) {
    const usualName = onlyOne(entries.map(({ name }) => name));
    const usualUnit = onlyOne(entries.map(({ unit }) => unit));
    const byDecoration = new Map<string, AnswerClass[]>();
    for (const { spelling, name, unit } of entries) {
      append(byDecoration, `${name || usualName}\n${unit || usualUnit}`, spelling);
    }
    for (const same of byDecoration.values()) {
      const members = same.flatMap((spelling) => spelling.members).sort((a, b) => a - b);
      classes.push(classOf(same[0]?.answer ?? "", members));
    }
  }
  return classes.sort(byWeight);
}
