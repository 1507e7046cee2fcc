import type { Located } from "../../formats/index.js";

export async function* valuesOf<T>(records: AsyncIterable<Located<T>>): AsyncGenerator<T> {
  for await (const { value } of records) yield value;
}
