import { InputError } from "../errors.js";
import { usualValue } from "../formats/fields.js";
import { createScorer, type Scorer, type ScorerOptions } from "./scorer.js";

const POLICIES = ["fail", "pass", "error"] as const;

export interface AssertionConfig extends ScorerOptions {
  /** promptfoo cannot skip a test, so an abstention must count as something; "fail" by default. */
  onAbstain?: (typeof POLICIES)[number];
  /** The var that holds the reference, if its name is not a usual one. */
  referenceVar?: string;
}

/** What is used of promptfoo's `AssertionValueFunctionContext`. */
export interface AssertionContext {
  prompt?: string;
  vars?: Record<string, unknown>;
  test?: { metadata?: Record<string, unknown> };
  providerResponse?: { metadata?: Record<string, unknown> };
  config?: AssertionConfig;
}

export interface GradingResult {
  pass: boolean;
  score: number;
  reason: string;
  /** promptfoo sums each over the tests. An abstention adds only to `math_abstained`, whatever the policy. */
  namedScores: { math_correct: number; math_covered: number; math_abstained?: number };
}

/** promptfoo copies the config for every call, and Lean workers are too slow to start for each. */
const scorers = new Map<string, Scorer>();

function scorerFor(options: ScorerOptions): Scorer {
  const key = JSON.stringify(options);
  const scorer = scorers.get(key) ?? createScorer(options);
  scorers.set(key, scorer);
  return scorer;
}

/**
 * An assertion of `type: javascript` with `value: package:covcal/promptfoo:mathAnswer`. This module must have no default
 * export: promptfoo would look for the name on that.
 */
export async function mathAnswer(output: unknown, context: AssertionContext): Promise<GradingResult> {
  const { prompt, vars = {}, test, providerResponse, config } = context;
  const { onAbstain = "fail", referenceVar, ...options } = config ?? {};
  if (!POLICIES.includes(onAbstain)) {
    throw new InputError(
      `Expected \`onAbstain\` to be one of ${POLICIES.join(", ")}, got ${JSON.stringify(onAbstain)}.`,
    );
  }
  if (referenceVar !== undefined && !Object.hasOwn(vars, referenceVar)) {
    throw new InputError(`\`referenceVar\` is ${JSON.stringify(referenceVar)}, but the test has no such var.`);
  }
  // promptfoo turns a var that is a list of strings into several tests, so lists are better kept in the metadata.
  const fields = { ...test?.metadata, ...vars };
  const { score, coverage, reason } = await scorerFor(options).score({
    output,
    reference: referenceVar === undefined ? usualValue(vars, "reference", "either") : vars[referenceVar],
    problem: usualValue(vars, "problem") ?? prompt,
    // Its OpenAI provider keeps every choice here when `n` is more than 1.
    samples: usualValue(fields, "list") ?? providerResponse?.metadata?.choices,
    statements: usualValue(fields, "statements"),
  });
  // An error carries no scores, so under that policy a sum of abstentions would always read as full coverage.
  const abstained = onAbstain === "error" ? {} : { math_abstained: 1 - coverage };
  const namedScores = { math_correct: (score ?? 0) * coverage, math_covered: coverage, ...abstained };
  if (score !== null) return { pass: score > 0.5, score, reason, namedScores };
  if (onAbstain === "error") throw new Error(reason);
  const pass = onAbstain === "pass";
  return { pass, score: Number(pass), reason: `${reason} It counts as a ${onAbstain} (onAbstain).`, namedScores };
}
