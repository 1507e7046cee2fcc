import { describe, expect, test } from "vitest";
import { refusal, valuesIn } from "./support.js";

const cells = [
  ["id", "question", "gold", "response"],
  ["a", 'Half of 1, in "lowest" terms;\nbe brief é', "1/2", "0.5"],
  ["b", "Solve |x| < 1", "(-1, 1)", "[-1, 1]"],
  ["a", 'Half of 1, in "lowest" terms;\nbe brief é', "1/2", ""],
];
const expected = [
  { id: "a", problem: cells[1][1], reference: "1/2", candidates: ["0.5", ""] },
  { id: "b", problem: cells[2][1], reference: "(-1, 1)", candidates: ["[-1, 1]"] },
];
const quote = (cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const table = (delimiter = ",", end = "\n", rows = cells) =>
  rows.map((row) => row.map(quote).join(delimiter) + end).join("");

describe("the same problems come from", () => {
  test.each([
    ["commas", "a.csv", table()],
    ["tabs", "a.tsv", table("\t")],
    ["semicolons and a byte-order mark", "a.csv", `\ufeff${table(";", "\r\n")}`],
    ["Excel's Unicode text", "a.txt", Buffer.from(`\ufeff${table("\t", "\r\n")}`, "utf16le")],
    ["a sep= line", "a.csv", `sep=;\r\n${table(";")}`],
    ["a title above", "a.csv", `Results, "first" run\n\n${table()}`],
    ["spaces after commas", "a.csv", table(", ")],
    ["empty rows and an empty last column", "a.csv", `${table(",", ",\n \n")},,,,\n`],
    ["headers as people type them", "a.csv", table().replace(/.*/, "ID ,Question,Ground Truth,Model-Response")],
    [
      "pandas' index column",
      "a.csv",
      table(
        ",",
        "\n",
        cells.map((row, at) => [at ? String(at) : "", ...row]),
      ),
    ],
  ])("%s", async (_title, name, content) => {
    expect(await valuesIn(name, content)).toEqual(expected);
  });

  test("another encoding, once it is named", async () => {
    expect(await valuesIn("a.csv", Buffer.from(table(), "latin1"), { encoding: "windows-1252" })).toEqual(expected);
  });
});

test.each([
  ["JSON", '["\\\\frac12", 3, null]', ["\\frac12", "3", ""]],
  ["Python", `['\\\\frac12', "it's\\n2", None, '\\xb0']`, ["\\frac12", "it's\n2", "", "°"]],
  ["NumPy", "['1' '2'\n '3']", ["1", "2", "3"]],
  ["nothing", "", []],
])("a cell holds a list as %s", async (_title, cell, candidates) => {
  expect(await valuesIn("a.csv", `problem,responses\np,${quote(cell)}\n`)).toMatchObject([{ candidates }]);
});

test("a row's number counts the title and the empty rows above it", async () => {
  const text = 'Title\n\nproblem,response\n\n"two\nlines",1\n,\n\nq\n';
  expect(await refusal("a.csv", text)).toMatch(/^a.csv, row 8: /);
});

test("numbered columns are the candidates, in order", async () => {
  const text = "problem,answer,sample_10,sample_2,Sample 1\np,7,c,,a\n";
  expect(await valuesIn("a.csv", text)).toEqual([{ id: 1, problem: "p", reference: "7", candidates: ["a", "", "c"] }]);
});

test("a decimal comma is read only when the user says so", async () => {
  const text = "problem;gold;response\np;1.234,5;0,5\n";
  expect(await refusal("a.csv", text)).toMatch(/^a.csv, row 2: "1.234,5" in `gold` .* --decimal comma/);
  expect(await valuesIn("a.csv", text, { decimal: "comma" })).toMatchObject([
    { reference: "1234.5", candidates: ["0.5"] },
  ]);
  expect(await valuesIn("a.csv", text, { decimal: "point" })).toMatchObject([{ candidates: ["0,5"] }]);
});

test.each([
  ["an unquoted comma", "p,1,(1, 2)\n", /^a.csv, row 3: the header has 3 cells, but this row has 4/],
  ["a short row", "p,1\n", /^a.csv, row 3: .* has 2/],
  ["an open quote", 'p,1,"2\nq,1,1\n', /^a.csv, row 3: malformed CSV: a quote is never closed/],
  ["a fraction turned into a date", "p,2-Jan,1\n", /^a.csv, row 3: `gold` .*spreadsheet's date/],
  ["a rounded integer", "p,1.23457E+19,1\n", /^a.csv, row 3: `gold`/],
  ["a formula's error", "p,#NAME?,1\n", /^a.csv, row 3: `gold`/],
  ["an accountant's negative", "p,5-,1\n", /^a.csv, row 3: `gold`/],
  ["a row of totals", ",17,\n", /^a.csv, row 3: .*row of totals/],
  ["endless columns", ",".repeat(30_000), /^a.csv, row 3: more than the limit of 20000 columns/],
])("refuses %s", async (_title, line, message) => {
  expect(await refusal("a.csv", `problem,gold,response\n"two\nlines",1,1\n${line}`)).toMatch(message);
});

test("the words for a missing value are no reference, but None is an answer", async () => {
  const values = await valuesIn("a.csv", "problem,gold,response\np,NaN,1\nq,n/a,1\nr,None,1\n");
  expect(values.map(({ reference }) => reference)).toEqual([undefined, undefined, "None"]);
});

test("refuses two columns of one name, and a list that is not one", async () => {
  expect(await refusal("a.csv", "problem,response,response\np,1,2\n")).toMatch(/two columns are named "response"/);
  expect(await refusal("a.csv", "problem,responses\np,1 | 2\n")).toMatch(/row 2: `responses` must be a list/);
});
