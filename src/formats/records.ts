import type * as z from "zod";
import { listInCell } from "./cells.js";
import { rawRows } from "./containers/index.js";
import { listFiles } from "./files.js";
import { plainName } from "./names.js";
import type { Fields, FileOptions, Located } from "./types.js";
import { validate } from "./values.js";

/** Reads plain rows, such as statements, from any container. The schema's keys are matched in any case. */
export async function* readRecords<T>(
  paths: string[],
  schema: z.ZodType<T>,
  options: FileOptions = {},
): AsyncGenerator<Located<T>> {
  const shape: Record<string, z.ZodType> = (schema as unknown as z.ZodObject).shape ?? {};
  const known = new Map(Object.keys(shape).map((key) => [plainName(key), key]));
  for (const file of await listFiles(paths)) {
    for await (const { value, where, delimiter } of rawRows(file, options, Object.keys(shape))) {
      const row = value as Fields;
      const entries = Object.entries(row).flatMap(([name, cell]) => {
        const match = known.get(plainName(name));
        const key = match === undefined || Object.hasOwn(row, match) ? name : match;
        const field = match === key ? shape[key] : undefined;
        if (field?.safeParse(cell).success) return [[key, cell]];
        // Tables and Python have null where a field is absent, and a table has only text where a list is meant.
        if (cell === null && (field || delimiter)) return [];
        return [[key, (field && delimiter && listInCell(cell as string, where)) || cell]];
      });
      yield { value: validate(schema, Object.fromEntries(entries), where), where };
    }
  }
}
