import { InputError, ServiceError } from "../../errors.js";
import { codeOf, nameOf, reasonOf } from "../files.js";
import { LIMITS, tooLarge } from "../limits.js";
import type { FileOptions, RawRow } from "../types.js";
import { printable } from "../values.js";
import { decode, openBytes, peek, randomAccess } from "./bytes.js";
import { jsonRows } from "./json.js";
import { parseJson } from "./parse-json.js";

/** Formats that are known by their first four bytes. Their libraries are loaded on first use. */
const BINARY = new Map([
  ["PK\x03\x04", { label: "zip", load: async () => (await import("./eval-log.js")).evalRows }],
  ["PAR1", { label: "Parquet", load: async () => (await import("./parquet.js")).parquetRows }],
]);

const UNREAD = new Map([
  ["\x28\xb5\x2f\xfd", "packed with zstd. Unpack it first, or pipe it in"],
  ["\xfd7zX", "packed with xz. Unpack it first, or pipe it in"],
  ["BZh9", "packed with bzip2. Unpack it first, or pipe it in"],
  ["\xd0\xcf\x11\xe0", "an Excel workbook. Save it as CSV"],
  ["ARRO", "an Arrow file. Save it as Parquet or JSONL"],
  ["\xff\xff\xff\xff", "an Arrow file. Save it as Parquet or JSONL"],
]);

/**
 * The rows of one file, in any container.
 * @param names Column names that the caller expects beyond the usual ones; they help to find a table's header.
 */
export async function* rawRows(file: string, options: FileOptions, names: string[]): AsyncGenerator<RawRow> {
  const name = nameOf(file);
  let label = "gzip";
  try {
    const source = await openBytes(file);
    const binary = BINARY.get(source.magic);
    if (binary) {
      const read = await binary.load();
      label = binary.label;
      const bytes = await randomAccess(source);
      try {
        return yield* read(bytes, name);
      } finally {
        await bytes.close();
      }
    }
    if (UNREAD.has(source.magic)) throw new InputError(`${name}: this is ${UNREAD.get(source.magic)}.`);
    const { head, chunks } = await peek(decode(source, name, options.encoding), (head) => {
      return head.length > 100 || /\S/.test(head.at(-1) ?? "");
    });
    const extension = /\.(jsonl?|ndjson|csv|tsv)(\.gz)?$/i.exec(file)?.[1]?.toLowerCase();
    const format = options.format ?? extension ?? (/^\s*([[{]|$)/.test(head.join("")) ? "json" : "csv");
    if (format.includes("json")) yield* jsonRows(chunks, name);
    else yield* (await import("./table.js")).tableRows(chunks, name, names);
  } catch (error) {
    throw readError(error, name, label);
  }
}

/** Reads a whole text file, such as a Lean source. */
export async function readText(file: string): Promise<string> {
  const name = nameOf(file);
  let text = "";
  try {
    for await (const chunk of decode(await openBytes(file), name)) {
      text += chunk;
      if (text.length > LIMITS.rowSize) throw tooLarge(name);
    }
    return text;
  } catch (error) {
    throw readError(error, name, "gzip");
  }
}

/** Reads a whole JSON file, such as a certificate. */
export const readJson = async (file: string): Promise<unknown> => parseJson(await readText(file), nameOf(file));

/** Decoders throw all sorts of errors on damaged data; only the system's own have a `syscall`. */
function readError(error: unknown, name: string, label: string): unknown {
  if (error instanceof InputError || error instanceof ServiceError) return error;
  if ((error as NodeJS.ErrnoException).syscall) {
    const Kind = ["EIO", "EMFILE", "ENFILE", "ENOMEM"].includes(codeOf(error) ?? "") ? ServiceError : InputError;
    return new Kind(`Cannot read ${name}: ${reasonOf(error)}.`, { cause: error });
  }
  if (label === "gzip" && !codeOf(error)?.startsWith("Z_")) return error;
  return new InputError(`${name}: damaged or cut-off ${label} data: ${printable(reasonOf(error))}.`, { cause: error });
}
