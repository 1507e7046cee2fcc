import { RowError } from "../../certify/index.js";
import { InputError } from "../../errors.js";
import type { Observation } from "../../evidence/index.js";
import type { Row } from "../../formats/index.js";
import { type ObserveFlags, openObservations } from "../observing.js";

/** Observes labelled rows and hands each to `add`, putting the file and row on any fault that it finds. */
export async function feed(
  files: string[],
  flags: ObserveFlags,
  add: (observation: Observation, row: Row) => void,
): Promise<void> {
  let empty = true;
  for await (const { value, where, row } of openObservations(files, flags, { needs: { reference: true } })) {
    try {
      add(value, row);
    } catch (error) {
      throw error instanceof RowError ? new InputError(`${where}: ${error.fault}.`, { cause: error }) : error;
    }
    empty = false;
  }
  if (empty) throw new InputError(`${files.join(", ") || "standard input"}: there are no rows.`);
}
