import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { InputError, messageOf, ServiceError } from "../../errors.js";
import { checkOutput, printable, writeText } from "../../formats/index.js";
import type { ProveResult, Prover } from "../../prove/index.js";

/** Read as it is, with no decoding: what is not a proof must be written back byte for byte. */
async function readSource(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new InputError(`Cannot read ${file}: ${messageOf(error)}`);
  });
  if (!isUtf8(bytes)) throw new InputError(`${file} is not UTF-8, which Lean requires.`);
  return bytes.toString();
}

/** Prints the diff that fills the file's `sorry`s, and with `write` applies it. */
export async function fillFile(file: string, prover: Prover, write: boolean): Promise<ProveResult[]> {
  const original = await readSource(file);
  if (write) await checkOutput(file, []);
  const { text, results, skipped } = await prover.proveFile(original).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  });
  const note = (message: string): boolean => process.stderr.write(`${file}: ${message}.\n`);
  for (const { id, status } of results) note(`${printable(String(id))} is ${status}`);
  for (const line of skipped) note(`the sorry on line ${line} does not follow a theorem's :=, so it stays`);
  if (text === original) return results;

  const { createPatch, FILE_HEADERS_ONLY } = await import("diff");
  await writeText(
    undefined,
    createPatch(file, original, text, undefined, undefined, { context: 3, headerOptions: FILE_HEADERS_ONLY }),
    [],
  );
  if (write) {
    if ((await readSource(file)) !== original) {
      throw new ServiceError(
        `${file} changed while it was being proved, so it is left as it is. Apply the diff, or run again.`,
      );
    }
    await writeText(file, text, []);
  }
  note(write ? "written" : "not changed; --write applies the diff");
  return results;
}
