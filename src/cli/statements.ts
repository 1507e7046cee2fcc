import * as z from "zod";
import { idSchema, type Problem } from "../evidence/index.js";
import { readRecords } from "../formats/index.js";

const statementRowSchema = z.object({ id: idSchema, statement: z.string().nullable() });

export interface StatementFile {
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
