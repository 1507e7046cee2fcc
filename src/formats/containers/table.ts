import { pipeline } from "node:stream";
import { CsvError, type Parser, parse } from "csv-parse";
import { InputError } from "../../errors.js";
import { LIMITS, tooLarge } from "../limits.js";
import { isUsualName } from "../names.js";
import type { RawRow } from "../types.js";
import { quoted } from "../values.js";
import { peek } from "./bytes.js";

const DELIMITERS = [",", "\t", ";", "|"];
const LINE_ENDS = ["\r\n", "\n", "\r"];
/** How far down the header may be, below a title or an export's details. */
const HEADER_LINES = 20;
const HEAD_SIZE = 64 * 1024;

interface Header {
  /** Counted from 1. */
  line: number;
  delimiter: string;
}

/**
 * The header is the first line with two known column names, else the first line that has a delimiter.
 * Only the header decides the delimiter: the cells of a math table are full of commas and bars.
 */
function findHeader(head: string, isName: (cell: string) => boolean): Header {
  const lines = head.slice(0, HEAD_SIZE).split(/\r\n|\n|\r/, HEADER_LINES);
  const options = lines.flatMap((text, index) =>
    DELIMITERS.map((delimiter) => {
      const cells = /^"?sep=/.test(text) ? [] : text.split(delimiter);
      const known = cells.filter((cell) => isName(cell.replaceAll('"', "").trim())).length;
      return { line: index + 1, delimiter, known, cells: cells.length };
    }).sort((a, b) => b.known - a.known || b.cells - a.cells),
  );
  const first = options.find(({ line }) => lines[line - 1]?.trim());
  if (first?.cells === 1 && first.known === 1) return first;
  return (
    options.find(({ known }) => known >= 2) ?? options.find(({ cells }) => cells >= 2) ?? { line: 1, delimiter: "," }
  );
}

/** Reads CSV or TSV. Rows are numbered as a spreadsheet shows them, and an empty cell is null. */
export async function* tableRows(text: AsyncIterable<string>, name: string, names: string[]): AsyncGenerator<RawRow> {
  const { head, chunks } = await peek(text, (head) => head.join("").length >= HEAD_SIZE);
  const { line, delimiter } = findHeader(head.join(""), (cell) => isUsualName(cell) || names.includes(cell));
  let sinceRow = 0;
  const here = (): string => `${name}, row ${line + parser.info.records + parser.info.empty_lines}`;
  const parser: Parser = parse({
    delimiter,
    record_delimiter: LINE_ENDS,
    from_line: line,
    ltrim: true,
    skip_empty_lines: true,
    on_record: (cells, { records, empty_lines }) => [String(line - 1 + records + empty_lines), ...cells],
    relax_quotes: true,
    relax_column_count: true,
    // The parser's own limit counts no delimiters, so a row of nothing else would get past it.
    ignore_last_delimiters: LIMITS.columns + 1,
  });
  async function* measured(): AsyncGenerator<string> {
    let last = "";
    for await (const chunk of chunks) {
      sinceRow = here() === last ? sinceRow + chunk.length : 0;
      last = here();
      if (sinceRow > LIMITS.rowSize) throw tooLarge(here(), ", or a quote is left open");
      yield chunk;
    }
  }

  let columns: string[] | undefined;
  try {
    // A failure destroys the parser, so it surfaces in the loop.
    for await (const record of pipeline(measured(), parser, () => {})) {
      const [row, ...cells] = (record as string[]).map((cell) => cell.trim());
      const where = `${name}, row ${row}`;
      if (cells.length > LIMITS.columns)
        throw new InputError(`${where}: more than the limit of ${LIMITS.columns} columns.`);
      if (!cells.some(Boolean)) continue;
      if (columns) yield { value: fieldsOf(cells, columns, where), where, delimiter };
      else columns = checkedHeader(cells, where);
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote is never closed" : error.message.split(":")[0];
    throw new InputError(`${here()}: malformed CSV: ${cause}.`, { cause: error });
  }
}

function checkedHeader(cells: string[], where: string): string[] {
  const seen = new Set<string>();
  for (const cell of cells.filter(Boolean)) {
    if (seen.has(cell)) throw new InputError(`${where}: two columns are named ${quoted(cell)}.`);
    seen.add(cell);
  }
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

/** A column with no name, such as the index that pandas writes, is left out. */
function fieldsOf(cells: string[], columns: string[], where: string): Record<string, string | null> {
  if (cells.length < columns.length || cells.slice(columns.length).some(Boolean)) {
    const hint = cells.length > columns.length ? " A cell that holds the delimiter must be in double quotes." : "";
    throw new InputError(`${where}: the header has ${columns.length} cells, but this row has ${cells.length}.${hint}`);
  }
  return Object.fromEntries(columns.map((column, at) => [column, cells[at] || null]).filter(([column]) => column));
}
