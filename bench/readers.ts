/**
 * Runs `covcal grade` on a log of each layout at two sizes, and prints time and peak memory. The logs repeat the
 * rows of a file of problems under fresh ids. Build first.
 *
 *     npx tsx bench/readers.ts PROBLEMS.jsonl [MEGABYTES] [LAYOUT...]
 */
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { Zip, type ZipInputFile } from "fflate";
import { fileWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import { command } from "./all/measure.js";

interface Problem {
  id: number;
  problem: string;
  reference: string;
  candidates: string[];
}

const [source, megabytes = "1000", ...chosen] = process.argv.slice(2);
if (!source) throw new Error("Name a JSONL file of problems with references and candidates.");
const pool: Problem[] = readFileSync(source, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map(({ id, problem, reference, candidates }) => ({ id, problem, reference, candidates }));
const samples = Math.max(...pool.map(({ candidates }) => candidates.length));

function* batches(count: number): Generator<Problem[]> {
  for (let start = 0; start < count; start += 1000) {
    const length = Math.min(1000, count - start);
    yield Array.from({ length }, (_, at) => ({ ...(pool[(start + at) % pool.length] as Problem), id: start + at }));
  }
}

/** The worst order for gathering: every problem's first sample, then every problem's second, and so on. */
function* scattered<T>(count: number, rowOf: (problem: Problem, text: string, epoch: number) => T): Generator<T[]> {
  for (let index = 0; index < samples; index++) {
    for (const batch of batches(count))
      yield batch.map((problem) => rowOf(problem, problem.candidates[index] ?? "", index + 1));
  }
}

const lines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const sampleRow = ({ id, problem, reference }: Problem, response: string): object => ({
  id,
  problem,
  reference,
  response,
});
const inspectRow = ({ id, problem, reference }: Problem, completion: string, epoch: number) =>
  ({ id, epoch, input: problem, target: reference, messages: [], output: { completion } }) as const;

function writeList(file: string, head: string, lists: Iterable<object[]>, tail: string): void {
  let separator = head;
  for (const list of lists) {
    appendFileSync(file, separator + JSON.stringify(list).slice(1, -1));
    separator = ",";
  }
  appendFileSync(file, tail);
}

const WRITERS: Record<string, (file: string, count: number) => void | Promise<void>> = {
  "problems.jsonl": (file, count) => {
    for (const batch of batches(count)) appendFileSync(file, lines(batch));
  },
  "problems.jsonl.gz": (file, count) => {
    for (const batch of batches(count)) appendFileSync(file, gzipSync(lines(batch), { level: 1 }));
  },
  "problems.json": (file, count) => writeList(file, "[", batches(count), "]"),
  "problems.parquet": async (file, count) => {
    const columns = (batch: Problem[]) =>
      (["id", "problem", "reference", "candidates"] as const).map((name) => ({
        name,
        data: batch.map((row) => row[name]),
      }));
    const schema = schemaFromColumnData({ columnData: columns(batches(count).next().value) });
    const writer = new ParquetWriter({ writer: fileWriter(file), schema });
    for (const batch of batches(count)) await writer.write({ columnData: columns(batch) });
    await writer.finish();
  },
  "samples.jsonl": (file, count) => {
    for (const batch of scattered(count, sampleRow)) appendFileSync(file, lines(batch));
  },
  "samples.csv": (file, count) => {
    appendFileSync(file, "id,problem,reference,response\n");
    for (const batch of scattered(count, sampleRow)) appendFileSync(file, stringify(batch));
  },
  "inspect.json": (file, count) =>
    writeList(file, '{"eval":{},"plan":{},"samples":[', scattered(count, inspectRow), "]}"),
  // A zip without the 64-bit extension holds 65,535 members, so each is padded with events, as real ones are.
  "inspect.eval": (file, count) => {
    const zip = new Zip((_error, chunk) => appendFileSync(file, chunk));
    for (const batch of scattered(Math.floor(count / 10), inspectRow)) {
      for (const row of batch) {
        const text = Buffer.from(JSON.stringify({ ...row, events: Array(9).fill(row) }));
        const filename = `samples/${row.id}_epoch_${row.epoch}.json`;
        const member: ZipInputFile = { filename, size: text.length, crc: crc32(text), compression: 8 };
        zip.add(member);
        member.ondata?.(null, deflateRawSync(text, { level: 1 }), true);
      }
    }
    zip.end();
  },
};

async function measure(name: string, size: number): Promise<{ seconds: number; line: string }> {
  const folder = mkdtempSync(join(tmpdir(), "covcal-bench-"));
  try {
    const file = join(folder, name);
    await WRITERS[name]?.(file, Math.ceil((size * 1e6 * pool.length) / Buffer.byteLength(lines(pool))));
    const { seconds, megabytes: peak } = await command(["grade", file, "-o", join(folder, "out")]);
    const figures = `${seconds.toFixed(1)} s, peak ${Math.round(peak)} MB`;
    return { seconds, line: `${name}, ${Math.round(statSync(file).size / 1e6)} MB on disk: ${figures}` };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const name of chosen.length > 0 ? chosen : Object.keys(WRITERS)) {
  const small = await measure(name, Number(megabytes) / 10);
  const large = await measure(name, Number(megabytes));
  console.log(`${small.line}\n${large.line}, ${(large.seconds / small.seconds).toFixed(1)} times the time`);
}
