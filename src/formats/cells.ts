import { InputError } from "../errors.js";
import { PROBLEM_LIMITS } from "../evidence/limits.js";
import { parseJson } from "./containers/parse-json.js";
import type { ReadOptions } from "./types.js";
import { badValue, type Place, printable, quoted } from "./values.js";

const PYTHON_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\", "'": "'", '"': '"' };
const PYTHON_ITEM = /\s*(?:'([^'\\]*(?:\\.[^'\\]*)*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|(None|nan)|(-?\d[\d.e+-]*))\s*,?/sy;

function unescapePython(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|(.))/gs,
    (whole, x, u, long, other) =>
      other === undefined
        ? String.fromCodePoint(Number.parseInt(x ?? u ?? long, 16))
        : (PYTHON_ESCAPES[other] ?? whole),
  );
}

/** A list as pandas writes it into a cell: `['a', "it's"]`, or from NumPy, `['a' 'b']`. */
function pythonList(cell: string): (string | null)[] | undefined {
  const items: (string | null)[] = [];
  const end = cell.length - 1;
  PYTHON_ITEM.lastIndex = 1;
  while (PYTHON_ITEM.lastIndex < end && items.length <= PROBLEM_LIMITS.candidates) {
    const match = PYTHON_ITEM.exec(cell);
    if (!match) return undefined;
    const [, single, double, none, number] = match;
    items.push(none ? null : (number ?? unescapePython(single ?? double ?? "")));
  }
  return items;
}

/** The list that a cell spells in JSON or Python, if it does. */
export function listInCell(cell: string, where: string): unknown[] | undefined {
  if (!cell.startsWith("[") || !cell.endsWith("]")) return undefined;
  try {
    return parseJson(cell, where) as unknown[];
  } catch {
    return pythonList(cell);
  }
}

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
/** What a spreadsheet leaves of `1/2`, of `-x+1`, of a negative number and of a long one. */
const SPOILED = new RegExp(
  String.raw`^(?:\d\d?-${MONTH}|${MONTH}-\d\d|#(?:N/A|NAME\?|(?:VALUE|REF|NUM|NULL|DIV/0)!)|[\d.,]+-|-?\d\.\d{5}E\+(?:1[1-9]|[2-9]\d))$`,
);
const COMMA_NUMBER = /^[-−]?(?:\d+,\d+|\d{1,3}(?:[.\s]\d{3})+(?:,\d+)?)$/;

/** A reference in a table. One that a spreadsheet has rewritten is refused, since every verdict against it would be wrong. */
export function referenceInCell(cell: string, place: Place): string | null {
  if (SPOILED.test(cell)) {
    throw badValue(
      place,
      "an answer, not a spreadsheet's date, error or number format (import the column as text)",
      cell,
    );
  }
  // How pandas, R and databases write a missing value.
  return /^(?:NaN|nan|NA|N\/A|n\/a|<NA>|NULL|null)$/.test(cell) ? null : cell;
}

/** Semicolons are the delimiter where the comma is the decimal mark, but `1,5` may also be a list of two answers. */
export function withDecimalPoint(cell: string, decimal: ReadOptions["decimal"], { where, column }: Place): string {
  if (decimal === "point" || !COMMA_NUMBER.test(cell)) return cell;
  if (decimal === "comma") return cell.replace(/[.\s]/g, "").replace(",", ".");
  if (!cell.includes(",")) return cell;
  throw new InputError(
    `${where}: ${quoted(cell)} in \`${printable(column)}\` may have a decimal comma. ` +
      "Pass --decimal comma if so, or --decimal point to read it as it stands.",
  );
}
