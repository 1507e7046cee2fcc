import { setImmediate } from "node:timers/promises";
import { HTTPException } from "hono/http-exception";
import { InputError } from "../../errors.js";
import { validate } from "../../formats/index.js";
import type { Route } from "./routes.js";

/** Grading never waits, so a long batch pauses this often to let other requests, and signals, through. */
const TURN_MS = 20;

export function checkBatch(rows: unknown[], schema: Route["row"], maxBatch: number): unknown[] {
  if (rows.length > maxBatch) {
    throw new HTTPException(413, { message: `The batch has ${rows.length} rows; the limit is ${maxBatch}.` });
  }
  return rows.map((row, index) => validate(schema, row, `Row ${index + 1}`));
}

/**
 * Answers the rows in order. After a failure, or once `signal` says that the caller has gone, no further row is started.
 * It settles only when the rows under way have, so that the queue's count stays true.
 */
export async function answerAll(
  rows: unknown[],
  answer: (row: unknown) => unknown,
  { concurrency, signal }: { concurrency: number; signal: AbortSignal },
): Promise<unknown[]> {
  const results: unknown[] = [];
  const failures: unknown[] = [];
  const remaining = rows.entries();
  let turnEnds = performance.now() + TURN_MS;
  const work = async (): Promise<void> => {
    for (const [index, row] of remaining) {
      if (failures.length > 0 || signal.aborted) return;
      try {
        results[index] = await answer(row);
      } catch (error) {
        failures.push(error instanceof InputError ? new InputError(`Row ${index + 1}: ${error.message}`) : error);
      }
      if (performance.now() < turnEnds) continue;
      await setImmediate();
      turnEnds = performance.now() + TURN_MS;
    }
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, rows.length) }, work));
  if (failures.length > 0) throw failures[0];
  if (signal.aborted) throw new InputError("The caller has gone.");
  return results;
}
