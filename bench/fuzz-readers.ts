/**
 * Feeds the readers damaged files of every format. Each must give valid rows or an InputError that names the file,
 * quickly and in little memory. A case that does not is saved, and the exit code is 1. Build first.
 *
 *     npx tsx bench/fuzz-readers.ts [SECONDS] [SEED]
 */
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { InputError } from "../src/errors.js";
import { observationSchema } from "../src/evidence/observation.js";
import { problemSchema } from "../src/evidence/problem.js";
import { readRows } from "../src/formats/index.js";

const [seconds = 600, seed = 1] = process.argv.slice(2).map(Number);
const SLOW_SECONDS = 5;
const MEMORY_GROWTH_MB = 300;

let state = seed;
function random(below: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * below);
}
const pick = <T>(items: readonly T[]): T => items[random(items.length)] as T;

const chat = [{ role: "user", content: [{ type: "text", text: "Halve 1." }] }];
const choices = [{ message: { role: "assistant", content: "\\boxed{1/2}" } }];
const inspectSample = {
  id: 1,
  epoch: 1,
  input: chat,
  target: ["1/2"],
  messages: [],
  output: { choices },
  scores: { m: { value: "C" } },
  attachments: {},
};
const promptfooResult = {
  promptIdx: 0,
  vars: { question: "p", n: 4 },
  testCase: { assert: [{ type: "equals", value: "{{n}}" }] },
  response: { output: "4" },
  success: true,
};
const ROWS: object[] = [
  { id: "a", problem: "é", candidates: ["1", { text: "2", weight: 0.5 }], reference: "1", statements: ["fun a => a"] },
  { problem_id: 1, question: chat, gold: 4, response: "4", weight: 2, correct: true },
  { question: "p", answer: "So\n#### 4", response_1: "4", response_2: "['1', 2]" },
  { idx: 0, question: "p", gt: "4", code: ["4"], pred: ["4"], score: [true], weights: [1] },
  { id: 1, classes: [{ answer: "1", weight: 1, status: "proved", correct: true }], samples: 2, pipeline: { a: 1 } },
  {
    problem_id: "a",
    candidates: [{ answer_text: "1", weight: 1 }],
    classes: [{ label: "1", weight: 1, candidate_indices: [0], class_status: "proved" }],
    metadata: { problem_text: "p", reference_answer: "1", reference_class: "1" },
  },
  { doc_id: 0, doc: { question: "p" }, target: "4", resps: [["4", "5"]], filter: "maj@2", metrics: ["em"], em: 1 },
  { custom_id: "a-1", response: { body: { choices } }, error: null },
  inspectSample,
  promptfooResult,
];

const ODD_VALUES: unknown[] = [
  ...[null, true, -1, 1e308, 1e-320, "", " ", "\ud800", "\u2028", "[", "['", "[]", "1,5", "constructor", "__proto__"],
  ...[[], [[]], [null], [{}], {}, { text: null }, { role: 1 }, [{ type: "text" }], { toString: 1 }, { weight: "x" }],
  JSON.parse('{"__proto__":{"id":1}}'),
];
const ODD_TEXTS = [..."\"\\'{}[],;\t\n\r \u00009\ufeff", "NaN", "\\boxed{", "_1"];

/** Swaps, drops or borrows a few values anywhere in a row. */
function mutated(value: unknown): unknown {
  if (random(40) === 0) return random(10) === 0 ? pick(ODD_TEXTS).repeat(random(200_000)) : pick(ODD_VALUES);
  if (Array.isArray(value)) return value.map(mutated);
  if (typeof value !== "object" || value === null) return value;
  const borrowed = random(10) === 0 ? [pick(Object.entries(pick(ROWS)))] : [];
  const entries = [...Object.entries(value).filter(() => random(40) > 0), ...borrowed];
  return Object.fromEntries(entries.map(([key, item]) => [key, mutated(item)]));
}

function damaged(bytes: Uint8Array): Buffer {
  let result = Buffer.from(bytes);
  for (let edits = random(4); edits > 0; edits--) {
    const at = random(result.length);
    const splice = (drop: number, insert: Uint8Array): typeof result =>
      Buffer.concat([result.subarray(0, at), insert, result.subarray(at + drop)]);
    result = pick([
      () => splice(1, Buffer.from([random(256)])),
      () => splice(1, Buffer.from([pick([0, 1, 0x7f, 0x80, 0xff])])),
      () => splice(5, Buffer.from([0xfe, 0xff, 0xff, 0xff, random(16)])),
      () => splice(random(20), Buffer.alloc(0)),
      () => splice(0, Buffer.from(pick(ODD_TEXTS).repeat(random(20) === 0 ? random(200_000) : 1))),
    ])();
  }
  return result;
}

const rowsLike = (row: object): unknown[] => Array.from({ length: 1 + random(4) }, () => mutated(row));
const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value, null, random(2)));
const jsonl = (): Buffer =>
  Buffer.from(
    rowsLike(pick(ROWS))
      .map((row) => JSON.stringify(row))
      .join("\n"),
  );

function table(delimiter: string): Buffer {
  const model = pick(ROWS);
  const cells = Array.from({ length: 3 }, () => Object.values(model).map(mutated));
  return Buffer.from(stringify([Object.keys(model), ...cells], { delimiter }));
}

function parquet(): Uint8Array {
  const column = <T>(item: (row: number) => T): T[] => Array.from({ length: 12 }, (_, row) => item(row));
  const columnData = [
    { name: "id", data: column((row) => BigInt(row % 5)) },
    { name: "question", data: column(() => "p") },
    { name: "gold", data: column((row) => (row === 7 ? null : row % 5)) },
    { name: "response", data: column((row) => `It is ${row}.`) },
  ];
  return new Uint8Array(
    parquetWriteBuffer({ columnData, rowGroupSize: 8, codec: pick(["SNAPPY", "UNCOMPRESSED"] as const) }),
  );
}

const MAKERS: Record<string, () => Uint8Array> = {
  "rows.jsonl": jsonl,
  "rows.jsonl.gz": () => gzipSync(jsonl()),
  "utf16.jsonl": () => Buffer.from(`\ufeff${jsonl()}`, "utf16le"),
  "array.json": () => json(rowsLike(pick(ROWS))),
  "inspect.json": () => json({ eval: {}, plan: {}, samples: rowsLike(inspectSample), reductions: [] }),
  "promptfoo.json": () => json({ results: { results: rowsLike(promptfooResult) }, config: {} }),
  "table.csv": () => table(pick([",", ";"])),
  unnamed: () => table("\t"),
  "log.eval": () =>
    zipSync(Object.fromEntries(rowsLike(inspectSample).map((row, at) => [`samples/${at}.json`, json(row)]))),
  "table.parquet": parquet,
};

/** Returns whether the file was read; throws if the reader misbehaved. */
async function tryFile(file: string): Promise<boolean> {
  const needs = { problem: random(2) === 0, candidates: random(4) > 0, reference: random(2) === 0 };
  try {
    for await (const { kind, value } of readRows([file], { needs, asProblems: random(2) === 0 })) {
      (kind === "problem" ? problemSchema : observationSchema).parse(JSON.parse(JSON.stringify(value)));
    }
    return true;
  } catch (error) {
    if (error instanceof InputError && error.message.includes(file) && !/\p{Cc}/u.test(error.message)) return false;
    throw error;
  }
}

const folder = mkdtempSync(join(tmpdir(), "covcal-fuzz-"));
console.log(`If this hangs or dies, the case is in ${folder}`);
const counts = { read: 0, refused: 0, failed: 0 };
for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
  const [name, make] = pick(Object.entries(MAKERS));
  const file = join(folder, name);
  writeFileSync(file, damaged(make()));
  const before = process.resourceUsage();
  try {
    const wasRead = await tryFile(file);
    const after = process.resourceUsage();
    if (after.userCPUTime - before.userCPUTime > SLOW_SECONDS * 1e6) throw new Error("too slow");
    if (after.maxRSS - before.maxRSS > MEMORY_GROWTH_MB * 1024) throw new Error("too much memory");
    counts[wasRead ? "read" : "refused"]++;
  } catch (error) {
    const kept = join(folder, `${++counts.failed}-${name}`);
    copyFileSync(file, kept);
    console.log(kept, JSON.stringify(String(error).slice(0, 300)));
  }
  rmSync(file);
}
console.log(counts, `peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
if (counts.failed > 0) process.exitCode = 1;
else rmSync(folder, { recursive: true });
