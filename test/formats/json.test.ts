import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { jsonRows } from "../../src/formats/containers/json.js";
import { readJson, readRecords, readRows, readText } from "../../src/formats/index.js";
import { scratch, toJsonl } from "../support/cli.js";
import { collect, refusal, rowsIn, valuesIn } from "./support.js";

const rows = [
  { id: "a", problem: 'Say "π" \\', candidates: ["\\boxed{\\pi}", { text: "3}", weight: 0.5 }], reference: "\\pi" },
  { id: 2, problem: "[1 + 1", candidates: [], reference: "2", level: { of: 5 } },
];
const jsonl = toJsonl(rows);
const row = (fields) => `{"problem":"p","candidates":[],${fields}}\n`;

describe("the same rows come from", () => {
  test.each([
    ["JSONL", "a.jsonl", jsonl],
    ["Windows line ends and blank lines", "a.jsonl", jsonl.replaceAll("\n", "\r\n \r\n")],
    ["old Mac line ends", "a.jsonl", jsonl.replaceAll("\n", "\r")],
    ["no final newline", "a.jsonl", jsonl.trim()],
    ["files with byte-order marks, joined", "a.jsonl", rows.map((row) => `\ufeff${toJsonl([row])}`).join("")],
    ["PowerShell's UTF-16", "a.jsonl", Buffer.from(`\ufeff${jsonl}`, "utf16le")],
    ["big-endian UTF-16", "a.jsonl", Buffer.from(`\ufeff${jsonl}`, "utf16le").swap16()],
    ["an array", "a.JSON", JSON.stringify(rows, null, 2)],
    ["an array named .jsonl", "a.jsonl", JSON.stringify(rows)],
    ["what jq prints", "a", rows.map((row) => JSON.stringify(row, null, 2)).join("\n")],
    ["a wrapped list", "a.json", JSON.stringify({ version: 1, data: rows })],
    ["gzip", "a.jsonl.gz", gzipSync(jsonl)],
    ["joined gzip files with no telling name", "a", Buffer.concat(rows.map((row) => gzipSync(toJsonl([row]))))],
  ])("%s", async (_title, name, content) => {
    expect(await valuesIn(name, content)).toEqual(rows);
  });
});

test("rows are split the same way wherever the chunks end", async () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "{", "]", ",", "\n", "é", "a") });
  const record = fc.dictionary(tricky, fc.oneof(tricky, fc.array(fc.record({ a: tricky }))), { noNullPrototype: true });
  const layouts = [
    toJsonl,
    (list) => JSON.stringify(list, null, 1),
    (list) => JSON.stringify({ eval: { samples: [1] }, plan: "]", samples: list, reductions: [{ samples: [{}] }] }),
    (list) => JSON.stringify({ results: { prompts: [{}], results: list, stats: {} }, config: { tests: [{}] } }),
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.array(record),
      fc.constantFrom(...layouts),
      fc.integer({ min: 1, max: 9 }),
      async (list, layout, size) => {
        async function* chunks(text) {
          for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
        }
        expect((await collect(jsonRows(chunks(layout(list)), "f"))).map(({ value }) => value)).toEqual(list);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("a row's own `samples` and `results` are not taken for a log's", async () => {
  const value = { problem: "p", eval: "x", samples: [{ text: "1" }], results: [{ ok: true }] };
  expect(await valuesIn("a.jsonl", [value])).toMatchObject([{ candidates: ["1"], results: [{ ok: true }] }]);
});

test("a pandas frame, written by columns, is read by rows", async () => {
  expect(await valuesIn("a.json", '{"problem":{"0":"p","1":"q"},"response":{"0":1,"1":2}}')).toEqual([
    { id: 1, problem: "p", candidates: ["1"] },
    { id: 2, problem: "q", candidates: ["2"] },
  ]);
});

test("a row is numbered by its line, or by its place in an array", async () => {
  const where = async (...args) => (await rowsIn(...args)).map(({ where }) => where.split(", ")[1]);
  expect(await where("a.jsonl", `\r\n${jsonl.replace("\n", "\r\n\n")}`)).toEqual(["row 2", "row 4"]);
  expect(await where("a.json", JSON.stringify(rows, null, 2))).toEqual(["row 1", "row 2"]);
});

test.each([
  ["18", "18"],
  ["-0.25", "-0.25"],
  ["12345678901234567891", "12345678901234567891"],
  ["9007199254740993", "9007199254740993"],
  ["0.12345678901234567890123", "0.12345678901234567890123"],
  ["1e-7", "0.0000001"],
  ["1.5e22", "15000000000000000000000"],
])("the number %s as a reference is %s", async (number, reference) => {
  expect(await valuesIn("a.jsonl", row(`"reference":${number}`))).toMatchObject([{ reference }]);
});

test("long ids stay apart, and Python's NaN is null outside strings only", async () => {
  const text = row('"id":9007199254740992,"loss":NaN,"note":"NaN"') + row('"id":9007199254740993');
  expect(await valuesIn("a.jsonl", text)).toMatchObject([
    { id: "9007199254740992", loss: null, note: "NaN" },
    { id: "9007199254740993" },
  ]);
});

describe("refuses", () => {
  const weighted = (weight) => `{"problem":"p","candidates":["1",{"text":"2","weight":${weight}}]}`;
  test.each([
    ["malformed JSON", `${jsonl}{"id": oops}\n`, /^a.jsonl, row 3: malformed JSON/],
    ["a cut-off last row", `${jsonl}{"id": "c", "prob`, /^a.jsonl, row 3: malformed JSON: .* cut short/],
    ["a cut-off row in the middle", `${jsonl}{"id": 3,\n${jsonl}`, /^a.jsonl, row 3: malformed JSON/],
    ["a cut-off array", JSON.stringify(rows).slice(0, -1), /^a.jsonl, row 3: malformed JSON/],
    ["array items with no comma between", `[${jsonl}]`, /^a.jsonl, row 2: malformed JSON/],
    ["a row that is no object", `${jsonl}42\n`, /^a.jsonl, row 3: .* must be an object, but this begins with "42"/],
    ["an empty file", "", /^a.jsonl: there are no rows/],
    ["a negative weight", weighted(-1), /^a.jsonl, row 1: `candidates\[1\].weight` must be .* but is -1/],
    ["an infinite weight", weighted("Infinity"), /weight` must be a finite number/],
    ["a weight past the largest number", weighted("1e999"), /weight` must be a finite number/],
    ["a weight of NaN", weighted("NaN"), /weight` must be a finite number/],
    ["deep nesting", row(`"x":${"[".repeat(1e5)}`), /row 1: nested deeper than the limit of 200/],
    ["millions of lists", row(`"x":[${"[],".repeat(2e6)}[]]`), /row 1: more than the limit of 2000000 lists/],
    ["Latin-1", Buffer.from(jsonl.replace("π", "") + row('"x":"é"'), "latin1"), /^a.jsonl, line 3: .*--encoding/],
    ["cut-off gzip", gzipSync(jsonl).subarray(0, 60), /^a.jsonl: damaged or cut-off gzip/],
    ["zstd", Buffer.from("28b52ffd00", "hex"), /packed with zstd/],
  ])("%s", async (_title, content, message) => {
    expect(await refusal("a.jsonl", content)).toMatch(message);
  });

  const repeated = (head, fill, megabytes) =>
    Buffer.concat([gzipSync(head), ...Array(megabytes).fill(gzipSync(Buffer.alloc(1e6, fill)))]);

  test("a gzip bomb", async () => {
    expect(await refusal("a.gz", repeated(jsonl, " ", 5000))).toMatch(/limit of 600 times its size/);
  });

  test("an endless row", async () => {
    async function* endless() {
      yield '{"problem":"';
      for (const block = "x".repeat(1e6); ; ) yield block;
    }
    await expect(collect(jsonRows(endless(), "f"))).rejects.toThrow("f, row 1: larger than the limit of 100 MB");
  });

  test("a missing file, before any row of the others", async () => {
    const { write, path } = scratch();
    await expect(readRows([write("a.jsonl", rows), path("b.jsonl")]).next()).rejects.toThrow(/b.jsonl: no such file/);
  });
});

test("readText and readJson drop a byte-order mark, and name a malformed file", async () => {
  const { write } = scratch();
  expect(await readText(write("a.lean", "\ufeffℚ\n"))).toBe("ℚ\n");
  expect(await readJson(write("a.json", '\ufeff{"a":0.30000000000000004}'))).toEqual({ a: 0.1 + 0.2 });
  await expect(readJson(write("b.json", "{"))).rejects.toThrow(/b.json: malformed JSON/);
});

test("readRecords reads a table by its schema, and names a missing field", async () => {
  const { write } = scratch();
  const schema = z.object({
    id: z.string(),
    statement: z.string(),
    proof: z.string().optional(),
    tags: z.array(z.string()).optional(),
  });
  const read = async (name, content) =>
    (await collect(readRecords([write(name, content)], schema))).map(({ value }) => value);
  expect(await read("a.csv", "ID,Statement,proof,tags\na,[1] = [1],,['x']\n")).toEqual([
    { id: "a", statement: "[1] = [1]", tags: ["x"] },
  ]);
  await expect(read("a.jsonl", [{ id: "a" }])).rejects.toThrow(/a.jsonl, row 1: `statement` is missing/);
});
