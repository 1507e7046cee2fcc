import { basename } from "node:path";
import { InputError } from "../errors.js";
import { FLAGS, listKeys, valueAt } from "./columns.js";
import { rawRows } from "./containers/index.js";
import { nameOf } from "./files.js";
import { harnessOf } from "./harnesses/index.js";
import type { Layout } from "./harnesses/layout.js";
import { PlainRows } from "./plain-rows.js";
import type { Columns, Fields, ObservationRow, Part, ReadOptions } from "./types.js";
import { candidateOf, idOf, isFields, quoted, referenceOf, textOf } from "./values.js";

export type Item = Part | ObservationRow;

export const isObservation = (item: Item): item is ObservationRow => "kind" in item;

const WHAT = { problem: "problem text", candidates: "candidates (the model's responses)", reference: "reference" };

/** Reads each row of each file in the layout that its keys show. `complete` may fill in what a row lacks. */
export async function* readParts(
  files: string[],
  options: ReadOptions,
  complete: (part: Part) => Part = (part) => part,
): AsyncGenerator<Item> {
  const { problem = true, candidates = true, reference = false } = options.needs ?? {};
  const needs = { problem, candidates, reference };
  const needed = (["problem", "candidates", "reference"] as const).filter((role) => needs[role]);
  const layouts = new Map<unknown, Layout>();
  const distinct = new Set(files.map((file) => basename(file))).size === files.length;
  for (const file of files) {
    const plain = new PlainRows(file, options);
    const run = files.length === 1 ? undefined : distinct ? basename(file) : file;
    let empty = true;
    for await (const raw of rawRows(file, options, Object.values(options.columns ?? {}))) {
      const { value: row, where } = raw;
      empty = false;
      if (!isFields(row)) throw new InputError(`${where}: a row must be an object, but is ${quoted(row)}.`);
      const harness = harnessOf(row);
      if (harness && !layouts.has(harness)) layouts.set(harness, (await harness.load()).read);
      const item = layouts.get(harness)?.(row, { where, run, options }) ?? plain.partOf(row, raw);
      if (isObservation(item)) {
        yield item;
        continue;
      }
      const part = complete(harness ? withColumns(item, row, options.columns) : item);
      const missing = needed.filter((role) => part[role] === undefined);
      if (missing.length > 0) {
        const flags = missing.map((role) => FLAGS[role]).join(" and ");
        const advice = harness?.advice ?? `${listKeys(row)} If it is in another column, name that with ${flags}.`;
        throw new InputError(
          `${where}: missing or empty ${missing.map((role) => WHAT[role]).join(" and ")}. ${advice}`,
        );
      }
      yield part;
    }
    if (empty) throw new InputError(`${nameOf(file)}: there are no rows in it.`);
  }
}

/** The flags reach into a harness's rows too, as in `--reference-column doc.answer`. */
function withColumns(part: Part, row: Fields, columns: Columns = {}): Part {
  for (const [role, column] of Object.entries(columns)) {
    if (column === undefined) continue;
    const place = { where: part.where, column };
    const value = valueAt(row, column);
    if (value === undefined) {
      throw new InputError(
        `${part.where}: no \`${column}\`, which ${FLAGS[role as keyof Columns]} names. ${listKeys(row)}`,
      );
    }
    if (role === "id") part.id = idOf(value, place);
    else if (role === "problem") part.problem = textOf(value, "user", place);
    else if (role === "reference") part.reference = referenceOf(value, place);
    else {
      part.candidates = [value].flat(2).map((item) => candidateOf(item, place));
      if (part.scores?.length !== part.candidates.length) part.scores = undefined;
    }
  }
  return part;
}
