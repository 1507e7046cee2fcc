import { fstatSync, type Stats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError, messageOf } from "../errors.js";

export const STDIN = "-";

export const nameOf = (file: string): string => (file === STDIN ? "standard input" : file);

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** A system error's plain description, without the call and the path that Node adds. */
export function reasonOf(error: unknown): string {
  const { errno, syscall } = error as NodeJS.ErrnoException;
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || messageOf(error);
}

let collator: Intl.Collator | undefined;

/** Puts `rs2` before `rs10`. */
export function naturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}

const DATA_FILE = /^[^.].*\.(jsonl|ndjson|json|csv|tsv|parquet|eval)(\.gz)?$/i;
const OWN_FILES = [
  /^output-rs\d+\.jsonl(\.gz)?$/,
  /^output\.jsonl(\.gz)?$/,
  /^observations\.jsonl/,
  /^samples_.*\.jsonl/,
];

/** Replaces each folder with its data files. A harness's folder also holds metrics and settings, which are left out. */
export async function listFiles(paths: string[]): Promise<string[]> {
  const lists = (paths.length === 0 ? [STDIN] : paths).map(async (path) => {
    if (path === STDIN) return [path];
    const stats = await stat(path).catch((error) => {
      throw new InputError(`Cannot read ${path}: ${reasonOf(error)}.`, { cause: error });
    });
    if (!stats.isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => DATA_FILE.test(name));
    const own = OWN_FILES.find((pattern) => names.some((name) => pattern.test(name)));
    const chosen = names.filter((name) => own?.test(name) ?? true);
    if (chosen.length === 0) throw new InputError(`${path}: the folder holds no JSON, CSV, Parquet or .eval file.`);
    return chosen.sort(naturalOrder).map((name) => join(path, name));
  });
  const files = (await Promise.all(lists)).flat();
  const seen = new Set<string>();
  for (const file of files) {
    if (seen.has(resolve(file))) throw new InputError(`${nameOf(file)} is named twice; its rows would count twice.`);
    seen.add(resolve(file));
  }
  return files;
}

/** The files behind a command's inputs, redirected standard input included. Missing ones are the reader's to report. */
export async function statInputs(inputs: (string | undefined)[]): Promise<{ name: string; stats: Stats }[]> {
  const lists = await Promise.all(inputs.map((path) => (path ? listFiles([path]).catch(() => []) : [])));
  const files = [...lists.flat(), STDIN];
  return Promise.all(
    files.map(async (file) => ({ name: nameOf(file), stats: file === STDIN ? fstatSync(0) : await stat(file) })),
  );
}
