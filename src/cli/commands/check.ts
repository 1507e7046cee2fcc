import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { pMapIterable } from "p-map";
import * as z from "zod";
import { idSchema } from "../../evidence/problem.js";
import { checkOutput, type Located, readRecords, writeRows } from "../../formats/index.js";
import { addOutputOptions, type OutputFlags } from "../input-options.js";
import { addLeanOptions, type LeanFlags, openLean } from "../lean-options.js";
import { addExample } from "../options.js";
import { withProgress } from "../progress.js";

const rowSchema = z.object({
  id: idSchema.optional(),
  statement: z.string(),
  proof: z.string().nullish(),
  lemmas: z.string().nullish(),
});

/** Rows that may finish behind a slow one before the workers wait for it. */
const READ_AHEAD = 1000;

export function define(command: Command): void {
  command.argument("[files...]", "rows of { id, statement, proof?, lemmas? }; none or - reads stdin");
  addOutputOptions(command, { csv: false });
  addLeanOptions(command);
  addExample(command, `echo '{"id": 1, "statement": "∀ x : ℚ, 3 * x = 21 → x = 7"}' | covcal check`);
  command.action(check);
}

async function check(files: string[], flags: LeanFlags & OutputFlags): Promise<void> {
  await checkOutput(flags.output, files);
  const pool = await openLean(flags);
  const counts = new Map<string, number>();
  const checkRow = async ({ value }: Located<z.infer<typeof rowSchema>>, index: number): Promise<object> => {
    const request = { statement: value.statement, proof: value.proof ?? undefined, lemmas: value.lemmas ?? undefined };
    const { status, messages: _, ...rest } = await pool.check(request);
    counts.set(status, (counts.get(status) ?? 0) + 1);
    return { id: value.id ?? index + 1, status, ...rest };
  };
  try {
    const concurrency = 2 * (flags.jobs ?? availableParallelism());
    const rows = pMapIterable(readRecords(files, rowSchema), checkRow, {
      concurrency,
      backpressure: concurrency + READ_AHEAD,
    });
    if (!(await writeRows(withProgress(rows, "Checking"), { output: flags.output, inputs: files }))) return;
  } finally {
    await pool.close();
  }
  process.stderr.write(`${[...counts].map(([status, count]) => `${count} ${status}`).join(", ") || "No rows"}.\n`);
}
