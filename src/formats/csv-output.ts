import { stringify } from "csv-stringify/sync";

/** The first row names the columns, so every row must have its keys. Nested values are written as JSON. */
export async function* csvLines(rows: AsyncIterable<object> | Iterable<object>): AsyncGenerator<string> {
  let columns: string[] | undefined;
  for await (const row of rows) {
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
      cast: { boolean: String },
    });
  }
}
