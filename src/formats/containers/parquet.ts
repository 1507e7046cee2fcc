import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { InputError } from "../../errors.js";
import { checkExpansion, LIMITS, megabytes, tooLarge } from "../limits.js";
import type { RandomAccess } from "../scratch-file.js";
import type { RawRow } from "../types.js";
import type { Step } from "./parquet-worker.js";
import { parseJson } from "./parse-json.js";

/** What decoding may use, set well above what a sound file needs. */
interface Allowance {
  cpuSeconds: number;
  memory: number;
}

const allowanceFor = (bytes: number, values: number): Allowance => ({
  cpuSeconds: 3 + bytes / 2e6 + values / 1e5,
  memory: 250e6 + 8 * bytes + 200 * values,
});

/**
 * Reads Parquet a row group at a time. The decoder trusts the lengths in the file, so a damaged one can send it into
 * an endless loop; in a thread, it can be stopped.
 */
export async function* parquetRows(bytes: RandomAccess, name: string): AsyncGenerator<RawRow> {
  const { fd, size } = bytes;
  const worker = new Worker(createRequire(import.meta.url).resolve("#parquet-worker"), {
    workerData: { fd, size },
    execArgv: [],
  });
  let failure: Error | undefined;
  worker.on("error", (error) => {
    failure = error;
  });
  // Only the index is read at first, and it is a small part of a large file.
  let allowance = allowanceFor(Math.min(size, LIMITS.rowSize), 0);
  let row = 0;
  let unpacked = 0;
  try {
    for (let step = await nextStep(worker, allowance); step; step = await nextStep(worker, allowance)) {
      if ("group" in step) {
        const { bytes, values } = step.group;
        if (bytes > LIMITS.rowGroupSize || values > LIMITS.rowGroupValues)
          throw groupTooLarge(`${name}, row ${row + 1}`);
        unpacked += bytes;
        checkExpansion(name, { packed: size, unpacked });
        allowance = allowanceFor(bytes, values);
        continue;
      }
      for (const text of step.rows) {
        const where = `${name}, row ${++row}`;
        if (text.length > LIMITS.rowSize) throw tooLarge(where);
        yield { value: parseJson(text, where), where };
      }
      if (failure) throw failure;
    }
  } finally {
    await worker.terminate();
  }
}

function groupTooLarge(where: string): InputError {
  const limit = `${megabytes(LIMITS.rowGroupSize)} or ${LIMITS.rowGroupValues} values`;
  return new InputError(`${where}: a row group is over the limit of ${limit}. Write the file with smaller ones.`);
}

/** CPU time is watched, not the clock, so that a busy machine does not refuse a sound file. */
async function nextStep(worker: Worker, { cpuSeconds, memory }: Allowance): Promise<Step | undefined> {
  const before = { cpu: process.cpuUsage(), memory: process.memoryUsage.rss() };
  const overrun = new AbortController();
  const watch = setInterval(() => {
    const seconds = process.cpuUsage(before.cpu).user / 1e6;
    if (seconds > cpuSeconds || process.memoryUsage.rss() - before.memory > memory) overrun.abort();
  }, 25);
  try {
    worker.postMessage(null);
    return (await once(worker, "message", { signal: overrun.signal }))[0];
  } catch (error) {
    throw overrun.signal.aborted ? new Error("it takes far more time or memory to decode than its size allows") : error;
  } finally {
    clearInterval(watch);
  }
}
