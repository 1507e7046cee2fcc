import { constants, createWriteStream, fstatSync, rmSync, type Stats } from "node:fs";
import { access, chmod, readdir, readlink, realpath, rename, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError, ServiceError } from "../errors.js";
import { codeOf, reasonOf, statInputs } from "./files.js";

export interface WriteOptions {
  /** Standard output when absent. */
  output?: string;
  /** Every file or folder that the command reads; `output` may not be one of them. */
  inputs: (string | undefined)[];
  /** Only for rows that all have the same keys. */
  csv?: boolean;
}

type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string>;

const isStdout = (output: string): boolean => ["-", "/dev/stdout", "/dev/fd/1"].includes(output);

/**
 * Writes rows as JSONL or CSV. A file appears whole or not at all.
 * @returns False if the reader of a pipe left before the last row, which is no error.
 */
export async function writeRows(
  rows: AsyncIterable<object> | Iterable<object>,
  options: WriteOptions,
): Promise<boolean> {
  checkRowsName(options);
  const lines = options.csv ? (await import("./csv-output.js")).csvLines(rows) : jsonLines(rows);
  const { output = "-", inputs } = options;
  const sharesTerminal = isStdout(output) && process.stdout.isTTY && process.stderr.isTTY;
  return write(sharesTerminal ? onClearLines(lines) : lines, output, inputs);
}

/** Wipes the progress bar before each row, which would otherwise begin where the bar ends. */
async function* onClearLines(lines: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const line of lines) {
    process.stderr.cursorTo(0);
    process.stderr.clearLine(1);
    yield line;
  }
}

/** Refuses a name that promises another format than the rows will have. */
export function checkRowsName({ output = "", csv }: Pick<WriteOptions, "output" | "csv">): void {
  const named = /\.(csv|tsv|parquet|xlsx?)(\.gz)?$/i.exec(output)?.[1]?.toLowerCase();
  if (named === undefined || (named === "csv" && csv)) return;
  const format = csv ? "CSV" : "JSONL";
  throw new InputError(
    `Cannot write ${output}: these rows are ${format}, so end the name in .${format.toLowerCase()}.`,
  );
}

export function writeText(output: string | undefined, text: string, inputs: WriteOptions["inputs"]): Promise<boolean> {
  return write([text], output, inputs);
}

/** Refuses an output that cannot be written or that is one of the inputs. Call it before slow work. */
export async function checkOutput(output: string | undefined, inputs: WriteOptions["inputs"]): Promise<void> {
  if (output === undefined || isStdout(output)) return refuseInput("to standard output", fstatSync(1), inputs);
  if (output === "") throw new InputError("-o needs a file name.");
  const existing = await statOf(output);
  if (existing?.isDirectory() || /[\\/]$/.test(output)) throw new InputError(`Cannot write ${output}: it is a folder.`);
  if (existing) await refuseInput(output, existing, inputs);
  try {
    if (existing) await access(output, constants.W_OK);
    if (!existing || existing.isFile()) await access(`${dirname(await targetOf(output))}/.`, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write ${output}: ${reasonOf(error)}.`, { cause: error });
  }
}

async function refuseInput(name: string, output: Stats, inputs: WriteOptions["inputs"]): Promise<void> {
  if (!output.isFile()) return;
  const same = (await statInputs(inputs)).find(({ stats }) => stats.dev === output.dev && stats.ino === output.ino);
  if (same) throw new InputError(`Cannot write ${name}: it would overwrite the input ${same.name}.`);
}

async function* jsonLines(rows: AsyncIterable<object> | Iterable<object>): AsyncGenerator<string> {
  for await (const row of rows) yield `${JSON.stringify(row)}\n`;
}

async function write(chunks: Chunks, output = "-", inputs: WriteOptions["inputs"]): Promise<boolean> {
  await checkOutput(output, inputs);
  // A failure to make the rows is the caller's to report, whatever its code.
  let failure: unknown;
  async function* source(): AsyncGenerator<string | Uint8Array> {
    let producing = true;
    try {
      for await (const chunk of chunks) {
        producing = false;
        yield chunk;
        producing = true;
      }
    } catch (error) {
      if (producing) failure = error;
      throw error;
    }
  }
  try {
    await (isStdout(output) ? toStdout(source()) : toPath(source(), output));
    return true;
  } catch (error) {
    if (failure) throw failure;
    if (codeOf(error) === "EPIPE") return false;
    const name = isStdout(output) ? "to standard output" : output;
    throw new ServiceError(`Cannot write ${name}: ${reasonOf(error)}.`, { cause: error });
  }
}

async function toStdout(chunks: Chunks): Promise<void> {
  // Each write's callback gets the error; with no listener, the event would also crash the process.
  process.stdout.once("error", () => {});
  for await (const chunk of chunks) {
    await new Promise<void>((done, fail) => process.stdout.write(chunk, (error) => (error ? fail(error) : done())));
  }
}

async function toPath(chunks: Chunks, output: string): Promise<void> {
  const gzip = /\.gz$/i.test(output) ? (await import("node:zlib")).createGzip() : undefined;
  const into = (file: NodeJS.WritableStream): Promise<void> =>
    gzip ? pipeline(chunks, gzip, file) : pipeline(chunks, file);
  const existing = await statOf(output);
  // A pipe or a device must be written to, not replaced.
  if (existing && !existing.isFile()) return into(createWriteStream(output));

  const target = await targetOf(output);
  const prefix = `.covcal-${hostname()}-`;
  await removeOrphans(dirname(target), prefix);
  const draft = join(dirname(target), `${prefix}${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const discard = (): void => rmSync(draft, { force: true });
  // Node turns a quota on file size into an error that we can report; signal-exit alone would make it fatal.
  if (process.listenerCount("SIGXFSZ") === 0) process.on("SIGXFSZ", () => {});
  const stopWatching = (await import("signal-exit")).onExit(discard);
  const file = createWriteStream(draft, { flags: "wx", mode: existing?.mode, flush: true });
  try {
    await into(file);
    if (existing) await chmod(draft, existing.mode);
    await rename(draft, target);
  } finally {
    // An early failure can come before the file is even open.
    if (!file.closed) await new Promise<void>((done) => file.close(() => done()));
    discard();
    stopWatching();
  }
}

/** Removes the drafts of runs that were killed outright. */
async function removeOrphans(folder: string, prefix: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = name.startsWith(prefix) && /^(\d+)-\w*\.tmp$/.exec(name.slice(prefix.length))?.[1];
    if (!pid) continue;
    try {
      process.kill(Number(pid), 0);
    } catch (error) {
      if (codeOf(error) === "ESRCH") await rm(join(folder, name)).catch(() => {});
    }
  }
}

/** Where a symbolic link leads, even if nothing is there yet, so that the link itself survives. */
async function targetOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    const folder = await realpath(dirname(path));
    const link = await readlink(path).catch(() => undefined);
    return link === undefined ? join(folder, basename(path)) : targetOf(resolve(folder, link));
  }
}

const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);
