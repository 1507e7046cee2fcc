import { referenceAnswer } from "../answers/index.js";
import { InputError } from "../errors.js";
import { candidateWeights } from "../evidence/classes.js";
import { PROBLEM_LIMITS, pastLimit } from "../evidence/limits.js";
import { listFiles } from "./files.js";
import type { Gatherer } from "./gather.js";
import { type Item, isObservation, readParts } from "./parts.js";
import { problemJoiner } from "./problem-file.js";
import type { Part, ProblemRow, ReadOptions, Row } from "./types.js";

/**
 * Reads problems or observations from files, folders or standard input (`-`, or no path at all), in bounded memory.
 * Rows that hold one sample each are gathered into problems.
 * @throws {InputError} Naming the file, the row and the cause.
 */
export async function* readRows(paths: string[], options: ReadOptions = {}): AsyncGenerator<Row> {
  const files = await listFiles(paths);
  const join = options.problems === undefined ? undefined : await problemJoiner(options.problems, options);
  // With a problem file, the flags for what it holds are about its columns.
  const columns = join ? { candidates: options.columns?.candidates } : options.columns;
  let position = 0;
  for await (const item of wholeProblems(readParts(files, { ...options, columns }, join))) {
    position++;
    if (!isObservation(item)) yield problemRow(item, position);
    else if (item.value.reference === undefined) yield item;
    else yield { ...item, value: { ...item.value, reference: referenceAnswer(item.value.reference) } };
  }
}

/** Whole problems pass straight through, until a sample comes whose fellows may be anywhere in what is left. */
async function* wholeProblems(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let gatherer: Gatherer<Item> | undefined;
  try {
    for await (const item of items) {
      if (!gatherer && !isObservation(item) && item.key !== undefined)
        gatherer = new (await import("./gather.js")).Gatherer();
      if (gatherer) await gatherer.add(item);
      else yield item;
    }
    if (!gatherer) return;
    const { mergeParts } = await import("./gather.js");
    for await (const group of gatherer.groups()) {
      yield isObservation(group[0]) ? group[0] : mergeParts(group as [Part, ...Part[]]);
    }
  } finally {
    await gatherer?.close();
  }
}

function problemRow(part: Part, position: number): ProblemRow {
  const { where, id = position, problem = "", candidates = [], reference, statements, scores, vote, rest } = part;
  for (const field of ["candidates", "statements"] as const) {
    if ((part[field]?.length ?? 0) > PROBLEM_LIMITS[field]) throw new InputError(`${where}: ${pastLimit(field)}.`);
  }
  const total = candidateWeights(candidates).reduce((sum, weight) => sum + weight, 0);
  if (total === Infinity) throw new InputError(`${where}: the sum of the weights is not finite.`);
  const row: ProblemRow = { kind: "problem", where, value: { id, problem, candidates, ...rest } };
  if (reference !== undefined) row.value.reference = referenceAnswer(reference);
  if (statements) row.value.statements = statements;
  if (scores) row.harnessScores = scores;
  if (vote !== undefined) row.harnessVote = vote;
  if (part.id === undefined) row.idByPosition = true;
  return row;
}
