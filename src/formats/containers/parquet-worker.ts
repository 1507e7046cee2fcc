/** Runs in a thread of its own, and answers each message from `parquet.ts` with the next step of the reading. */
import { readSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { type AsyncBuffer, parquetMetadataAsync, parquetReadObjects, type RowGroup } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { isFields } from "../values.js";
import { unzstd } from "./zstd.js";

/** Each row group is announced before it is decoded. Its rows follow in batches, as JSON. */
export type Step = { group: { bytes: number; values: number } } | { rows: string[] };

const BATCH_SIZE = 1_000_000;

const { fd, size } = workerData as { fd: number; size: number };

const file: AsyncBuffer = {
  byteLength: size,
  slice(start, end = size) {
    if (!(start >= 0 && start <= end && end <= size)) throw new Error("it points outside itself");
    const bytes = new Uint8Array(end - start);
    if (readSync(fd, bytes, 0, bytes.length, start) < bytes.length) throw new Error("unexpected end of file");
    return bytes.buffer;
  },
};

function measure({ columns, num_rows }: RowGroup): { bytes: number; values: number } {
  const total = (key: "total_uncompressed_size" | "num_values"): number =>
    columns.reduce((sum, { meta_data }) => sum + Math.abs(Number(meta_data?.[key]) || 0), 0);
  return { bytes: total("total_uncompressed_size"), values: Math.max(total("num_values"), Number(num_rows) || 0) };
}

function asJson(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === undefined) return null;
  if (value instanceof Date) return value;
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (Array.isArray(value)) return value.map(asJson);
  return isFields(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asJson(item)])) : value;
}

async function* steps(): AsyncGenerator<Step> {
  const metadata = await parquetMetadataAsync(file);
  const options = { file, metadata, compressors: { ...compressors, ZSTD: unzstd } };
  let rowEnd = 0;
  for (const group of metadata.row_groups) {
    const rowStart = rowEnd;
    rowEnd += Number(group.num_rows);
    if (rowEnd === rowStart) continue;
    yield { group: measure(group) };
    const decoded: unknown[] = await parquetReadObjects({ ...options, rowStart, rowEnd });
    if (decoded.length !== rowEnd - rowStart) throw new Error("a row group has lost rows");
    for (let at = 0; at < decoded.length; ) {
      const rows: string[] = [];
      for (let length = 0; length < BATCH_SIZE && at < decoded.length; decoded[at++] = null) {
        const text = JSON.stringify(asJson(decoded[at]));
        rows.push(text);
        length += text.length;
      }
      yield { rows };
    }
  }
  if (rowEnd !== Number(metadata.num_rows)) throw new Error("its row groups do not add up to its count of rows");
}

const reading = steps();
// A failure ends the thread, and reaches the main one as an `error` event.
parentPort?.on("message", async () => parentPort?.postMessage((await reading.next()).value));
