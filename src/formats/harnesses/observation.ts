import { InputError } from "../../errors.js";
import { observationFault, observationSchema } from "../../evidence/index.js";
import { listInCell } from "../cells.js";
import type { Fields } from "../types.js";
import { isFields, plainDigits, referenceOf, validate } from "../values.js";
import type { Layout } from "./layout.js";

/** Tables and Python write an absent field as null, and a numeric answer as a number. */
function tidy(fields: Fields): Fields {
  const known = [
    "samples",
    "offered",
    "supplied",
    "problem",
    "pipeline",
    "correct",
    "statement",
    "proof",
    "lemmas",
    "setAside",
    "stoppedBy",
  ];
  const entries = Object.entries(fields).flatMap(([key, value]) => {
    if (value === null && known.includes(key)) return [];
    if (key === "answer" && typeof value === "number") return [[key, plainDigits(value)]];
    const numeric =
      ["weight", "samples", "offered"].includes(key) && typeof value === "string" && /^[\d.]+$/.test(value);
    return [[key, numeric ? Number(value) : value]];
  });
  return Object.fromEntries(entries);
}

/** covcal's own observations. */
export const read: Layout = (row, { where }) => {
  if (Object.keys(row).some((key) => key.startsWith("pipeline."))) {
    throw new InputError(`${where}: the pipeline is split into columns, which loses it. Keep observations as JSONL.`);
  }
  const { reference, ...fields } = tidy(row);
  const list = typeof row.classes === "string" ? listInCell(row.classes, where) : row.classes;
  if (Array.isArray(list)) fields.classes = list.map((item) => (isFields(item) ? tidy(item) : item));
  const value = validate(observationSchema, fields, where);
  const fault = observationFault(value);
  if (fault !== null) throw new InputError(`${where}: ${fault}.`);
  const text = referenceOf(reference, { where, column: "reference" });
  return { kind: "observation", where, value: text === undefined ? value : { ...value, reference: text } };
};
