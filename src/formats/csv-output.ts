import { stringify } from "csv-stringify/sync";
import { isFields } from "./values.js";

function cellsOf(row: object, prefix: string): [string, unknown][] {
  return Object.entries(row).flatMap(([key, value]): [string, unknown][] =>
    isFields(value) ? cellsOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

/** The first row names the columns, so every row must have its keys. An object gives a column for each key. */
export async function* csvLines(rows: AsyncIterable<object> | Iterable<object>): AsyncGenerator<string> {
  let columns: string[] | undefined;
  for await (const nested of rows) {
    const row = Object.fromEntries(cellsOf(nested, ""));
    const header = columns === undefined;
    columns ??= Object.keys(row);
    yield stringify([row], {
      columns,
      header,
      // Without it, Excel reads UTF-8 as the system's code page.
      bom: header,
      escape_formulas: true,
      // A spreadsheet may split on these too, and so begin a cell in the middle of ours.
      quoted_match: /[;\t\r]/,
      cast: {
        boolean: String,
        // A negative number is no formula.
        string: (value) => (/^-\d+(\.\d+)?$/.test(value) ? { value, escape_formulas: false } : value),
      },
    });
  }
}
