import { InputError } from "../errors.js";

const MB = 1_000_000;

/** Each is well above what a harness writes; docs/files.md gives the reasons. */
export const LIMITS = {
  /** Characters in one row, and in all the samples of one problem. */
  rowSize: 100 * MB,
  depth: 200,
  /** Lists and objects in one row: an empty one takes twenty times its text in memory. */
  containers: 2_000_000,
  columns: 20_000,
  /** How many times its packed size a file may grow, once it is past `rowSize`. */
  expansion: 600,
  /** Parquet is decoded a row group at a time. */
  rowGroupSize: 2000 * MB,
  rowGroupValues: 30_000_000,
} as const;

export const megabytes = (size: number): string => `${size / MB} MB`;

export function tooLarge(where: string, hint = ""): InputError {
  return new InputError(`${where}: larger than the limit of ${megabytes(LIMITS.rowSize)}${hint}.`);
}

export function checkExpansion(name: string, { packed, unpacked }: { packed: number; unpacked: number }): void {
  if (unpacked > LIMITS.rowSize && unpacked > packed * LIMITS.expansion) {
    throw new InputError(
      `${name}: unpacks to more than the limit of ${LIMITS.expansion} times its size. If you trust it, unpack it first.`,
    );
  }
}
