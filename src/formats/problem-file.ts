import { InputError } from "../errors.js";
import { listFiles } from "./files.js";
import { isObservation, readParts } from "./parts.js";
import type { Part, ReadOptions } from "./types.js";
import { quoted } from "./values.js";

/** The ending that numbers a sample in a request's id, as in `algebra-7-3`, `algebra-7_sample_3` or `algebra-7#3`. */
const SAMPLE_NUMBER = /[-_:#/](?:(?:sample|rs|seed|run|rep|s|k|n)[-_]?)?\d{1,9}$/;

/** Reads a file of problems, and returns a function that joins a row of responses to its problem by id. */
export async function problemJoiner(path: string, options: ReadOptions): Promise<(part: Part) => Part> {
  const { encoding, decimal, columns } = options;
  const problems = new Map<string, Part>();
  const parts = readParts(await listFiles([path]), {
    encoding,
    decimal,
    asProblems: true,
    columns: { id: columns?.id, problem: columns?.problem, reference: columns?.reference },
    needs: { ...options.needs, candidates: false },
  });
  for await (const part of parts) {
    if (isObservation(part)) throw new InputError(`${part.where}: --problems takes problems, not observations.`);
    if (part.id === undefined)
      throw new InputError(`${part.where}: no id to join by. Name its column with --id-column.`);
    const earlier = problems.get(String(part.id));
    if (earlier) throw new InputError(`${part.where}: the id ${quoted(part.id)} is also at ${earlier.where}.`);
    problems.set(String(part.id), { ...part, candidates: undefined, order: problems.size });
  }

  return (part) => {
    if (part.id === undefined) throw new InputError(`${part.where}: no id to join to ${path} by.`);
    const problem = problems.get(String(part.id)) ?? problems.get(String(part.id).replace(SAMPLE_NUMBER, ""));
    if (!problem) throw new InputError(`${part.where}: ${path} has no problem with the id ${quoted(part.id)}.`);
    return {
      ...part,
      id: problem.id,
      key: `id ${problem.id}`,
      // A batch's output is in no particular order.
      order: problem.order,
      problem: problem.problem ?? part.problem,
      reference: problem.reference ?? part.reference,
      statements: problem.statements ?? part.statements,
      rest: { ...part.rest, ...problem.rest },
    };
  };
}
