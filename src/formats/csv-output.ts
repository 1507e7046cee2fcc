import { stringify } from "csv-stringify/sync";

/** The first row names the columns, so every row must have its keys. Nested values are written as JSON. */
export async function* csvLines(rows: AsyncIterable<object> | Iterable<object>): AsyncGenerator<string> {
  let columns: string[] | undefined;
  for await (const row of rows) {
    const header = columns === undefined;
    columns ??= Object.keys(row);
    yield stringify([row], { columns, header, bom: header, escape_formulas: true, cast: { boolean: String } });
  }
}
