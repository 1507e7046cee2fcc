import { type AsyncBuffer, type Compressors, parquetMetadataAsync, parquetReadObjects, type RowGroup } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { InputError } from "../../errors.js";
import { LIMITS, megabytes } from "../limits.js";
import type { RandomAccess } from "../scratch-file.js";
import type { RawRow } from "../types.js";
import { isFields } from "../values.js";
import { unzstd } from "./zstd.js";

export async function* parquetRows(bytes: RandomAccess, name: string): AsyncGenerator<RawRow> {
  const file: AsyncBuffer = {
    byteLength: bytes.size,
    async slice(start, end = bytes.size) {
      if (!(start >= 0 && start <= end && end <= bytes.size)) throw new Error("it points outside itself");
      return (await bytes.read({ start, length: end - start })).buffer as ArrayBuffer;
    },
  };
  const metadata = await parquetMetadataAsync(file);
  let row = 0;
  for (const group of metadata.row_groups) {
    const count = Number(group.num_rows);
    if (count === 0) continue;
    const compressors = boundedCompressors(checkedSize(group, `${name}, row ${row + 1}`));
    const rows = await parquetReadObjects({ file, metadata, compressors, rowStart: row, rowEnd: row + count });
    if (rows.length !== count) throw new Error("a row group has lost rows");
    for (const value of rows) yield { value: asJson(value), where: `${name}, row ${++row}` };
  }
}

function checkedSize({ columns, num_rows }: RowGroup, where: string): number {
  const total = (key: "total_uncompressed_size" | "num_values"): number =>
    columns.reduce((sum, { meta_data }) => sum + Math.abs(Number(meta_data?.[key] ?? 0)), 0);
  const size = total("total_uncompressed_size");
  if (size > LIMITS.rowGroupSize || Math.max(total("num_values"), Number(num_rows)) > LIMITS.rowGroupValues) {
    const limit = `${megabytes(LIMITS.rowGroupSize)} or ${LIMITS.rowGroupValues} values`;
    throw new InputError(`${where}: a row group is over the limit of ${limit}. Write the file with smaller ones.`);
  }
  return size;
}

/** Each page says how large it will be. None may claim more than the limit, whatever the file's index says. */
function boundedCompressors(groupSize: number): Compressors {
  const entries = Object.entries({ ...compressors, ZSTD: unzstd }).map(([codec, decompress]) => [
    codec,
    (page: Uint8Array, size: number) => {
      if (size > Math.max(groupSize, LIMITS.rowSize)) throw new Error("a page is larger than its row group");
      return decompress(page, size);
    },
  ]);
  return Object.fromEntries(entries);
}

/** 64-bit integers arrive as bigints, which JSON cannot carry. */
function asJson(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === undefined || Number.isNaN(value)) return null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (Array.isArray(value)) return value.map(asJson);
  return isFields(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asJson(item)])) : value;
}
