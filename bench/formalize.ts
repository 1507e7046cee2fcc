/**
 * Measures the formalizing layer end to end, with real Lean, no cache and every faithfulness check on.
 *
 *   npx tsx bench/formalize.ts DATA [supplied|builtin|per-class] [--rows]
 *
 * DATA holds problems/math500.jsonl, statements/math500.jsonl, lean/minif2f-faithfulness.jsonl and samples/.
 * `--rows` also prints one JSON line a problem.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { quantile, sum } from "simple-statistics";
import { grade, groupAnswers } from "../src/answers/index.js";
import type { Evidence } from "../src/evidence/observation.js";
import { builtinFormalizer, type EvidenceSources, gatherEvidence } from "../src/formalize/index.js";
import { abstractAnswer, forCoreLean, readTheorem } from "../src/formalize/theorem.js";
import { createLeanPool, type LeanPool } from "../src/lean/index.js";

interface Row {
  id: string;
  problem: string;
  reference: string;
  candidates: string[];
  statement: string;
  faithful: boolean;
}

const [data = "", ...options] = process.argv.slice(2);
if (!data) throw new Error("Usage: npx tsx bench/formalize.ts DATA [supplied|builtin|per-class] [--rows]");
const parts = options.filter((option) => option !== "--rows");
const read = (file: string): Row[] =>
  readFileSync(join(data, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const lean = await createLeanPool({ jobs: 1 });

/** A small model's two commonest wrong answers, and the reference with its first number raised by one. */
function wrongAnswers({ problem, reference, candidates }: Row): string[] {
  const sampled = groupAnswers(candidates).map(({ answer }) => answer);
  const isWrong = (answer: string): boolean => grade(answer, reference, { problem }).verdict === "incorrect";
  const offByOne = reference.replace(/\d+/, (digits) => `${BigInt(digits) + 1n}`);
  return [...new Set([...sampled.filter(isWrong).slice(0, 2), offByOne].filter(isWrong))];
}

function tally(evidence: Evidence[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { status, setAside } of evidence) counts[setAside ?? status] = (counts[setAside ?? status] ?? 0) + 1;
  return counts;
}

async function measure(name: string, rows: Row[], sourcesOf: (row: Row) => Partial<EvidenceSources>): Promise<void> {
  await lean.check({ statement: "True" });
  const results = [];
  for (const row of rows) {
    const wrong = wrongAnswers(row);
    const answers = [row.reference, ...wrong];
    const start = performance.now();
    let classesDone: number | undefined;
    // The first call puts the classes to Lean; nearly all that follows is faithfulness checks.
    const checkAnswers: LeanPool["checkAnswers"] = (...args) =>
      lean.checkAnswers(...args).finally(() => {
        classesDone ??= performance.now();
      });
    const request = { problem: row.problem, answers, lean: { ...lean, checkAnswers }, ...sourcesOf(row) };
    const [right, ...others] = (await gatherEvidence(request)) as [Evidence, ...Evidence[]];
    const end = performance.now();
    const [ms, checksMs] = [Math.round(end - start), Math.round(end - (classesDone ?? end))];
    const result = { id: row.id, ms, checksMs, right, wrong, others };
    if (options.includes("--rows")) console.log(JSON.stringify(result));
    results.push(result);
  }
  const times = results.filter(({ right }) => right.status !== "unformalized").map(({ ms }) => ms);
  console.error(name, {
    problems: rows.length,
    references: tally(results.map(({ right }) => right)),
    wrongAnswers: tally(results.flatMap(({ others }) => others)),
    ms: {
      median: quantile(times, 0.5),
      p90: quantile(times, 0.9),
      total: sum(times),
      checks: sum(results.map(({ checksMs }) => checksMs)),
    },
  });
}

const wants = (part: string): boolean => parts.length === 0 || parts.includes(part);
const math500 = read("samples/math500-qwen2.5-math-1.5b-k8-pooled-fulltext.jsonl");
const miniF2F = read("lean/minif2f-faithfulness.jsonl").flatMap((row) => {
  const [, problem, reference] = /^(.*?)\s*Show that it is (.*)\.$/s.exec(row.problem) ?? [];
  return problem && reference ? [{ ...row, problem, reference, candidates: [] }] : [];
});
try {
  if (wants("supplied")) {
    const statements = new Map(read("statements/math500.jsonl").map(({ id, statement }) => [id, statement]));
    const stated = math500.filter(({ id }) => statements.has(id));
    await measure("Supplied statements", stated, ({ id }) => ({ statements: [statements.get(id) ?? ""] }));
  }
  if (wants("builtin")) {
    const builtin = (): Partial<EvidenceSources> => ({ formalizer: builtinFormalizer });
    await measure("Built in, MATH-500", math500, builtin);
    await measure("Built in, 100 MATH problems", read("samples/math100-qwen2.5-math-k8.jsonl"), builtin);
    await measure("Built in, miniF2F problems with an answer", miniF2F, builtin);
  }
  if (wants("per-class")) {
    const predicateOf = ({ statement, reference }: Row): Partial<EvidenceSources> => ({
      statements: [abstractAnswer(forCoreLean(readTheorem(statement) ?? ""), reference)],
    });
    for (const faithful of [true, false]) {
      const labelled = miniF2F.filter((row) => row.faithful === faithful);
      await measure(`Theorems labelled ${faithful ? "faithful" : "unfaithful"}`, labelled, predicateOf);
    }
  }
} finally {
  await lean.close();
}
