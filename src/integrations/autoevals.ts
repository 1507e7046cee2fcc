import { InputError } from "../errors.js";
import { isFields, usualValue } from "../formats/fields.js";
import { createScorer, type Score, type ScoreRequest, type ScorerOptions } from "./scorer.js";

/** What Braintrust, autoevals and evalite pass to a scorer. */
export interface ScorerArgs {
  /** The problem, or a row that holds it under a usual name. */
  input?: unknown;
  /** A response, or a list of several. */
  output: unknown;
  expected?: unknown;
  /** May hold `samples` and `statements`, as may a row in `input`. */
  metadata?: unknown;
}

export interface NamedScore {
  name: string;
  /** Braintrust leaves null out of its averages. */
  score: number | null;
  metadata: Record<string, unknown>;
}

export interface MathScorer {
  (args: ScorerArgs): Promise<NamedScore>;
  /** Braintrust infers its cases' type from the last signature, and would otherwise demand an `expected` of each. */
  (args: Pick<ScorerArgs, "output">): Promise<NamedScore>;
}

function requestOf({ input, output, expected, metadata }: ScorerArgs): ScoreRequest {
  const fields = { ...(isFields(metadata) && metadata), ...(isFields(input) && input) };
  return {
    output,
    reference: isFields(expected) ? (usualValue(expected, "reference", "either") ?? expected) : expected,
    problem: isFields(input) ? usualValue(fields, "problem") : input,
    samples: usualValue(fields, "list"),
    statements: usualValue(fields, "statements"),
  };
}

/**
 * Two scorers to use together: correctness, which is null on an abstention, and coverage.
 * @example Eval("math", { data, task, scores: mathScorers({ certificate: "certificate.json" }) });
 */
export function mathScorers(options: ScorerOptions = {}): [answer: MathScorer, coverage: MathScorer] {
  // Braintrust's command bundles an eval as CommonJS, and says little of a scorer that throws later.
  if (import.meta.url === undefined && options.certificate !== undefined && options.lean !== false) {
    throw new InputError(
      "A bundled covcal cannot find its Lean files. Add `--external-packages covcal` to the command.",
    );
  }
  const scorer = createScorer(options);
  const scoreOf = (args: ScorerArgs): Promise<Score> => scorer.score(requestOf(args));
  return [
    async function MathAnswer(args) {
      const { score, ...metadata } = await scoreOf(args);
      return { name: "MathAnswer", score, metadata };
    },
    async function MathCoverage(args) {
      const { coverage, reason } = await scoreOf(args);
      return { name: "MathCoverage", score: coverage, metadata: { reason } };
    },
  ];
}

const [answer, coverage] = mathScorers();

/** Grades `output` against `expected`. */
export const MathAnswer: MathScorer = answer;

/** 1 where `MathAnswer` decides, and 0 where it abstains. */
export const MathCoverage: MathScorer = coverage;
