import { RowError } from "../../certify/index.js";
import { InputError } from "../../errors.js";
import type { Observation } from "../../evidence/index.js";
import type { Located } from "../../formats/index.js";

/** Hands each row to `add`, and puts the file and row on any fault that it finds. Resolves to the number of rows. */
export async function feed(
  rows: AsyncIterable<Located<Observation>>,
  add: (row: Observation) => void,
): Promise<number> {
  let count = 0;
  for await (const { value, where } of rows) {
    try {
      add(value);
    } catch (error) {
      throw error instanceof RowError ? new InputError(`${where}: ${error.fault}.`, { cause: error }) : error;
    }
    count++;
  }
  return count;
}
