import { evaluate, renderPage } from "../src/evaluate/index.js";
import { type Observation, observationSchema } from "../src/evidence/index.js";
import { readRecords } from "../src/formats/index.js";
import { printTable } from "./certify/pools.js";

const [file] = process.argv.slice(2);
if (file === undefined) {
  console.error("Usage: npx tsx bench/evaluate.ts OBSERVATIONS");
  process.exit(2);
}

const pool: Observation[] = [];
for await (const { value } of readRecords([file], observationSchema)) pool.push(value);
const results: string[][] = [];
for (const size of [10_000, 100_000]) {
  const copies = Array.from({ length: Math.ceil(size / pool.length) }, () => pool).flat();
  // A problem may count only once, so each copy gets an id and a text of its own.
  const rows = copies.slice(0, size).map((row, id) => ({ ...row, id, problem: `${row.problem} (${id})` }));
  const start = process.cpuUsage();
  const page = await renderPage(evaluate(rows));
  const { user, system } = process.cpuUsage(start);
  results.push([String(size), ((user + system) / 1e6).toFixed(1), (Buffer.byteLength(page) / 1e3).toFixed(0)]);
}
printTable("Evaluating over 20 partitions, and making the page", ["rows", "CPU seconds", "page kB"], results);
