import * as z from "zod";
import type { Certificate } from "../certify/index.js";
import { InputError } from "../errors.js";
import { idSchema, type Problem } from "../evidence/index.js";
import { HeldRows, type Row, readRecords } from "../formats/index.js";
import { percent } from "../words.js";

const statementRowSchema = z.object({ id: idSchema, statement: z.string().nullable() });

interface StatementFile {
  /** The problem with the file's statements for its id added to its own. */
  join<P extends Problem>(problem: P): P;
  readonly joined: number;
}

/** Rows `{ id, statement }`; an id may have several, and a row with a blank statement gives none. */
export async function readStatements(file: string): Promise<StatementFile> {
  const byId = new Map<string, Set<string>>();
  for await (const { value } of readRecords([file], statementRowSchema)) {
    const id = String(value.id);
    if (value.statement?.trim()) byId.set(id, (byId.get(id) ?? new Set<string>()).add(value.statement));
  }
  const statements = {
    joined: 0,
    join<P extends Problem>(problem: P): P {
      const found = byId.get(String(problem.id));
      if (!found) return problem;
      statements.joined++;
      return { ...problem, statements: [...new Set([...(problem.statements ?? []), ...found])] };
    },
  };
  return statements;
}

/** A batch with no statement is refused when it is this unlikely among rows like the calibration ones. */
const UNLIKELY = 1e-6;
/** Even where every calibration row had one, a few rows at the top of a batch do not speak for the rest. */
const FEWEST_TO_REFUSE_EARLY = 100;

/**
 * Without its statements a batch is judged on votes alone, and the certificate says nothing of those taken apart. So no
 * row passes until one with a statement has come, or the batch has ended.
 */
export async function* refuseMissingStatements(
  rows: AsyncIterable<Row>,
  { suppliedShare }: Certificate,
): AsyncGenerator<Row> {
  if (suppliedShare === 0) return yield* rows;
  const held = new HeldRows<Row>();
  const chance = (): number => (1 - suppliedShare) ** held.count;
  let first: string | undefined;
  let released = false;
  try {
    for await (const row of rows) {
      if (!released && (row.kind === "problem" ? row.value.statements?.length : row.value.supplied)) {
        released = true;
        yield* held;
      }
      if (released) {
        yield row;
        continue;
      }
      first ??= row.where;
      await held.add(row);
      if (held.count >= FEWEST_TO_REFUSE_EARLY && chance() < UNLIKELY ** 2) break;
    }
    if (released) return;
    if (chance() >= UNLIKELY) return yield* held;
    throw new InputError(
      `${first}: this row and all that were read after it have no Lean statement, but ` +
        `${percent(suppliedShare)} of the certificate's rows had one. Pass --statements, or certify without them.`,
    );
  } finally {
    await held.close();
  }
}
