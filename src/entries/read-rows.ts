import type { ReadOptions, Row } from "../formats/types.js";

/**
 * Reads problems or observations from files, folders or standard input (`-`), as the commands do. The readers load on
 * first use, so that importing `covcal` stays light.
 * @throws {InputError} Naming the file, the row and the cause.
 */
export async function* readRows(paths: string | string[], options?: ReadOptions): AsyncGenerator<Row> {
  yield* (await import("../formats/index.js")).readRows([paths].flat(), options);
}
