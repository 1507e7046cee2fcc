import { type Grade, grade } from "../answers/grading/grade.js";
import type { Certificate, Verdict } from "../certify/index.js";
import { InputError } from "../errors.js";
import { candidateOf, referenceOf, textOf } from "../formats/fields.js";
import type { ObserverOptions } from "../judge/index.js";
import type { CertifiedJudge } from "./certified-judge.js";

/** With a certificate, the other options must be those that it was made with. Without one only `strict` applies. */
export interface ScorerOptions extends ObserverOptions {
  /** A certificate, or the path of its file. */
  certificate?: Certificate | string;
}

/** Harnesses hold text in many forms, so a field may be a string, a number, a chat message or a chat. */
export interface ScoreRequest {
  /** A response, or a list of several. */
  output: unknown;
  reference?: unknown;
  problem?: unknown;
  /** With no reference: the responses that vote. They default to `output` where that is a list. */
  samples?: unknown;
  /** With no reference: Lean predicates on the answer. */
  statements?: unknown;
}

export interface Score {
  /** The share of the decided responses that are correct, so 0 or 1 for one. Null is an abstention. */
  score: number | null;
  /** The share of the responses that were decided. */
  coverage: number;
  reason: string;
  /** One for each response; none if there was nothing to grade against. */
  grades: Grade[];
  /** With no reference: the certified answer, or why there is none. */
  verdict?: Verdict;
}

export interface Scorer {
  score(request: ScoreRequest): Promise<Score>;
  /** Ends the Lean workers. Idle ones do not keep Node alive, so a script need not call it. */
  close(): Promise<void>;
}

const place = (column: string): { where: string; column: string } => ({ where: "covcal's scorer", column });

/** A chat, and the parts of one message, are lists too. */
const isSeveral = (value: unknown): value is unknown[] =>
  Array.isArray(value) && !value.some((item) => item?.role !== undefined || item?.type !== undefined);

function summarise(grades: Grade[], expected: string): Score {
  const decided = grades.filter(({ verdict }) => verdict !== "undecided").length;
  const correct = grades.filter(({ verdict }) => verdict === "correct").length;
  const [only] = grades;
  const reason =
    grades.length === 1 && only
      ? `${only.verdict} against ${expected}. ${only.explanation}`
      : `${correct} of ${grades.length} correct against ${expected}; ${grades.length - decided} undecided.`;
  if (decided === 0) return { score: null, coverage: 0, reason: `Abstained: ${reason}`, grades };
  return { score: correct / decided, coverage: decided / grades.length, reason: `Graded ${reason}`, grades };
}

/**
 * Grades against the reference, or where there is none, against the certified answer among several samples.
 * @example (await createScorer().score({ output: "It is \\boxed{0.5}.", reference: "1/2" })).score; // => 1
 */
export function createScorer({ certificate, ...options }: ScorerOptions = {}): Scorer {
  const idle = Object.keys(options).find((name) => name !== "strict");
  if (certificate === undefined && idle)
    throw new InputError(`The option \`${idle}\` is unknown, or needs a \`certificate\`.`);
  let judge: Promise<CertifiedJudge> | undefined;

  async function verdictOn(
    problem: string | undefined,
    { output, samples, statements }: ScoreRequest,
  ): Promise<Verdict> {
    if (certificate === undefined) {
      throw new InputError(
        "There is nothing to score against: give the case a reference, or the scorer a `certificate`.",
      );
    }
    if (problem === undefined) throw new InputError("With no reference, the `problem` is needed.");
    const votes = options.sample === undefined ? (samples ?? output) : [];
    if (!isSeveral(votes))
      throw new InputError("With no reference, `samples` or the output must be a list of responses.");
    // Loaded here so that grading against references stays light.
    judge ??= import("./certified-judge.js").then(({ openJudge }) => openJudge(certificate, options));
    return (await judge).judge({
      problem,
      candidates: votes.map((vote) => candidateOf(vote, place("samples"))),
      // The observer checks what this holds.
      statements: (typeof statements === "string"
        ? [statements].filter(Boolean)
        : (statements ?? undefined)) as string[],
    });
  }

  return {
    async score(request) {
      const problem = textOf(request.problem, "user", place("problem"));
      const responses = (isSeveral(request.output) ? request.output : [request.output]).map(
        (response) => textOf(response, "assistant", place("output")) ?? "",
      );
      const against = (answer: string): Grade[] =>
        responses.map((response) => grade(response, answer, { problem, strict: options.strict }));
      const reference = referenceOf(request.reference, place("reference"));
      if (reference !== undefined) return summarise(against(reference), "the reference");
      const verdict = await verdictOn(problem, request);
      return verdict.answer === null
        ? { score: null, coverage: 0, reason: `Abstained: ${verdict.reason}.`, grades: [], verdict }
        : { ...summarise(against(verdict.answer), `the certified answer ${verdict.answer}`), verdict };
    },
    // A judge that failed to open has told its callers, and holds nothing.
    close: async () => (await judge?.catch(() => undefined))?.close(),
  };
}
