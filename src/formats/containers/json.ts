import { InputError } from "../../errors.js";
import { LIMITS, tooLarge } from "../limits.js";
import { isUsualName } from "../names.js";
import type { Fields, RawRow } from "../types.js";
import { isFields, quoted } from "../values.js";
import { CODE, closingQuote, isEscaped, parseJson, tooDeep } from "./parse-json.js";

/** Where Inspect's and promptfoo's logs keep their rows, and the earlier keys that tell a log from an ordinary row. */
const LOGS = [
  { markers: ["eval", "plan"], path: ["samples"] },
  { markers: ["results"], path: ["results", "results"] },
];
const MARKERS = new Set(LOGS.flatMap(({ markers }) => markers));

/** The keys under which people and dataset tools wrap a list of rows. */
const WRAPPERS = ["data", "rows", "records", "items", "problems", "questions", "examples", "results"];

/** Reads JSONL, a JSON array, or a harness's JSON log, a row at a time. */
export async function* jsonRows(chunks: AsyncIterable<string>, name: string): AsyncGenerator<RawRow> {
  const splitter = new Splitter(name);
  for await (const chunk of chunks) {
    for (const { text, where } of splitter.push(chunk)) {
      const value = parseJson(text, where);
      const rows = unwrap(value);
      if (rows) yield* rows.map((row, index) => ({ value: row, where: `${name}, row ${index + 1}` }));
      else yield { value, where };
    }
  }
  splitter.end();
}

/** The rows of a document that could not be told from a row until it was whole. */
function unwrap(value: unknown): unknown[] | undefined {
  if (!isFields(value)) return undefined;
  if (isFields(value.eval) && "plan" in value) return Array.isArray(value.samples) ? value.samples : [];
  if (isDataFrame(value)) {
    const columns = Object.entries(value as Record<string, Fields>);
    const rowAt = (index: string): Fields => Object.fromEntries(columns.map(([name, cells]) => [name, cells[index]]));
    return Object.keys(columns[0]?.[1] ?? {}).map(rowAt);
  }
  const list = WRAPPERS.map((key) => value[key]).find((list) => Array.isArray(list) && isFields(list[0]));
  return list && !Object.keys(value).some(isUsualName) ? (list as unknown[]) : undefined;
}

/** What pandas' `to_json` writes by default: for each column, an object from the row's number to the cell. */
function isDataFrame(value: Fields): boolean {
  const isColumn = (cells: unknown): boolean => isFields(cells) && /^\d+$/.test(Object.keys(cells)[0] ?? "");
  return Object.values(value).every(isColumn) && Object.keys(value).some(isUsualName);
}

interface RowText {
  text: string;
  where: string;
}

/**
 * Finds where each row begins and ends, and leaves the parsing to `JSON.parse`. Streaming parsers are several times
 * slower, and reject the `NaN` in Python's logs.
 */
class Splitter {
  readonly #name: string;
  #line = 1;
  #afterReturn = false;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The depth at which rows begin: 0 unless we are inside a list of them. */
  #rowDepth = 0;
  #listed = 0;
  #commaDue = false;
  /** The row being read, and its text from earlier chunks. */
  #row?: { where: string; text: string };
  /** True in a log, outside its list of rows. */
  #skipping = false;
  /** The latest string at each of the outermost two levels of a row: at a `[`, they are the path to it. */
  #path: string[] = [];
  #markers = new Set<string>();
  #firstValue = true;

  constructor(name: string) {
    this.#name = name;
  }

  *push(chunk: string): Generator<RowText> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (this.#inString) {
        at = this.#skipString(chunk, at);
        continue;
      }
      const code = chunk.charCodeAt(at);
      if (code === CODE.space) continue;
      if (code === CODE.return || (code === CODE.newline && !this.#afterReturn)) this.#line++;
      this.#afterReturn = code === CODE.return;
      if (code === CODE.return || code === CODE.newline || code === CODE.tab) continue;

      if (!this.#row && !this.#skipping) {
        if (!this.#beginsRow(code, chunk, at)) continue;
        start = at;
      }
      if (code === CODE.quote) {
        this.#inString = true;
        if (this.#tracksPath()) this.#path[this.#depth - 1] = "";
      } else if (code === CODE.openList && this.#opensLog()) {
        this.#row = undefined;
        this.#firstValue = false;
        this.#rowDepth = ++this.#depth;
      } else if (code === CODE.openList || code === CODE.openObject) {
        if (++this.#depth > this.#rowDepth + LIMITS.depth) throw tooDeep(this.#where());
      } else if ((code === CODE.closeList || code === CODE.closeObject) && --this.#depth === this.#rowDepth) {
        const row = this.#row;
        this.#row = undefined;
        this.#skipping = this.#firstValue = false;
        if (row) yield { text: row.text + chunk.slice(start, at + 1), where: row.where };
      }
    }
    if (!this.#row) return;
    this.#row.text += chunk.slice(start);
    if (this.#row.text.length > LIMITS.rowSize) throw tooLarge(this.#where(), ", or a bracket or quote is left open");
  }

  end(): void {
    if (this.#depth === 0) return;
    const cause = "a bracket or quote is never closed; the row or the file may be cut short";
    throw new InputError(`${this.#where()}: malformed JSON: ${cause}.`);
  }

  #where(): string {
    return (
      this.#row?.where ?? `${this.#name}, row ${this.#rowDepth > 0 || this.#skipping ? this.#listed + 1 : this.#line}`
    );
  }

  /** Handles a character between rows. */
  #beginsRow(code: number, chunk: string, at: number): boolean {
    const inList = this.#rowDepth > 0;
    if (code === CODE.openObject) {
      if (this.#commaDue) throw new InputError(`${this.#where()}: malformed JSON: a comma is missing before it.`);
      this.#commaDue = inList;
      this.#row = { where: this.#where(), text: "" };
      if (inList) this.#listed++;
      return true;
    }
    this.#commaDue = false;
    if (code === CODE.openList && !inList) {
      this.#rowDepth = this.#depth = 1;
      this.#firstValue = false;
    } else if (code === CODE.closeList && inList) {
      this.#rowDepth = 0;
      this.#skipping = --this.#depth > 0;
    } else if (!(code === CODE.comma && inList) && code !== CODE.byteOrderMark) {
      const found = quoted(chunk.slice(at, at + 40).split(/[\r\n]/)[0]);
      throw new InputError(`${this.#where()}: malformed JSON: a row must be an object, but this begins with ${found}.`);
    }
    return false;
  }

  /** Returns the position of the closing quote, or the chunk's end. */
  #skipString(chunk: string, at: number): number {
    const from = this.#escaped ? at + 1 : at;
    const quote = closingQuote(chunk, from);
    this.#inString = quote < 0;
    this.#escaped = this.#inString && isEscaped(chunk, chunk.length, from);
    const end = this.#inString ? chunk.length : quote;
    if (this.#tracksPath()) {
      const key = (this.#path[this.#depth - 1] + chunk.slice(at, end)).slice(0, 20);
      this.#path[this.#depth - 1] = key;
      if (!this.#inString && this.#depth === 1 && MARKERS.has(key)) this.#markers.add(key);
    }
    return end;
  }

  #tracksPath(): boolean {
    return this.#firstValue && this.#depth <= 2;
  }

  #opensLog(): boolean {
    if (!this.#tracksPath()) return false;
    return LOGS.some(
      ({ markers, path }) =>
        markers.every((key) => this.#markers.has(key)) &&
        path.length === this.#depth &&
        path.every((key, at) => key === this.#path[at]),
    );
  }
}
