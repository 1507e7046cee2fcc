import { settle } from "./automation/settle.js";
import { HEARTBEATS, MAX_TEXT } from "./budgets.js";
import type { Ask, Report } from "./protocol.js";
import type { AnswersResult, CheckRequest, CheckResult, LeanMessage } from "./types.js";
import { stoppedAs } from "./worker.js";

/** Parentheses that keep the text's columns, which Lean's parser reads, and that no trailing comment can swallow. */
export const enclose = (term: string): string => (/\n|--/.test(term) ? `(\n${term}\n)` : `(${term})`);

type Explanation = Pick<CheckResult, "message" | "messages" | "goals">;

function explain(reports: Partial<Record<LeanMessage["source"], Report>>): Explanation {
  const entries = Object.entries(reports) as [LeanMessage["source"], Report][];
  const messages = entries.flatMap(([source, { errors }]) => errors.map((error) => ({ source, ...error })));
  const goals = entries.flatMap(([, report]) => report.goals);
  const message = messages.map(({ source, line, column, text }) => `${source}:${line}:${column}: ${text}`).join("\n");
  return { message, messages, ...(goals.length > 0 && { goals }) };
}

function tooLong(...texts: (string | undefined)[]): string | undefined {
  const longest = texts.reduce((most, text) => Math.max(most, text?.length ?? 0), 0);
  return longest > MAX_TEXT ? `The text has ${longest} characters; the limit is ${MAX_TEXT}.` : undefined;
}

/** Core Lean has no `lemma`. Only the rest of such a line moves, by two columns. */
const spellTheorems = (lemmas: string): string =>
  lemmas.replace(/^(\s*(?:(?:private|protected)\s+)?)lemma(?=\s)/gm, "$1theorem");

/** Checks a given proof of the worker's first goal, or of a `target` of its file. */
export async function verifyGiven(ask: Ask, proof: string, given?: string, target?: number): Promise<CheckResult> {
  const message = tooLong(proof, given);
  if (message) return { status: "typechecked", message };
  const lemmas = given?.trim() ? spellTheorems(given) : undefined;
  const { ok, ...reports } = await (target === undefined
    ? ask("verify", { goal: 0, negated: false, proof, lemmas, heartbeats: HEARTBEATS.given, explain: true })
    : ask("fill", { target, proof, lemmas }));
  if (ok) return { status: "proved", proof, ...(lemmas && { lemmas }) };
  const status = reports.lemmas.exhausted || reports.proof.exhausted ? "timeout" : "typechecked";
  return { status, ...explain(reports) };
}

export async function checkStatement(
  ask: Ask,
  { statement, proof, lemmas }: CheckRequest,
  tactics: string[],
): Promise<CheckResult> {
  const message = tooLong(statement);
  if (message) return { status: "illtyped", message };
  let typed = false;
  try {
    const report = await ask("state", { statement });
    if (report.errors.length > 0) return { status: "illtyped", statement, ...explain({ statement: report }) };
    typed = true;
    const result = proof === undefined ? (await settle(ask, [0], tactics))[0] : await verifyGiven(ask, proof, lemmas);
    return { ...(result as CheckResult), statement };
  } catch (error) {
    return { ...stoppedAs(typed ? "timeout" : "illtyped", error), statement };
  }
}

export async function checkPredicate(
  ask: Ask,
  predicate: string,
  answers: string[],
  tactics: string[],
): Promise<AnswersResult> {
  const stated = (results: CheckResult[]): CheckResult[] =>
    answers.map((answer, index) => ({
      ...(results[index] as CheckResult),
      statement: `${enclose(predicate)} ${enclose(answer)}`,
    }));
  const failed = (result: CheckResult): AnswersResult => ({
    literal: false,
    message: result.message,
    stoppedBy: result.stoppedBy,
    results: stated(answers.map(() => result)),
  });
  const message = tooLong(predicate);
  if (message) return failed({ status: "illtyped", message });
  const sent = answers.map((answer) => (tooLong(answer) ? "" : answer));
  const reply = await ask("apply", { predicate, answers: sent }).catch((error) => stoppedAs("illtyped", error));
  if ("status" in reply) return failed(reply);
  const { report, answerType, literal = false, answers: reports } = reply;
  if (!reports) return failed({ status: "illtyped", ...explain({ statement: report }) });
  const typed = reports.flatMap(({ errors }, index) => (errors.length === 0 ? [index] : []));
  const settled = (await settle(ask, typed, tactics)).values();
  const results = reports.map(
    (report): CheckResult =>
      report.errors.length === 0
        ? (settled.next().value as CheckResult)
        : { status: "illtyped", ...explain({ statement: report }) },
  );
  return { answerType, literal, results: stated(results) };
}

/**
 * A worker that one answer brings down takes the unsettled ones with it, so those are checked again alone, shortest
 * first. That ends at the first one stopped alone, since each may cost a whole deadline.
 */
export async function sparingBystanders(
  answers: string[],
  check: (answers: string[]) => Promise<AnswersResult>,
): Promise<AnswersResult> {
  let reply = await check(answers);
  if (answers.length < 2) return reply;
  const results = [...reply.results];
  const stopped = [...answers.entries()].filter(([index]) => results[index]?.stoppedBy);
  for (const [index, answer] of stopped.sort(([, a], [, b]) => a.length - b.length)) {
    const alone = await check([answer]);
    const result = alone.results[0] as CheckResult;
    if (result.stoppedBy) break;
    results[index] = result;
    if (reply.stoppedBy) reply = alone;
  }
  return { ...reply, results };
}
