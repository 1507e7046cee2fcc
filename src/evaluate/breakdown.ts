import { sum } from "simple-statistics";
import { InputError } from "../errors.js";
import { type Observation, pipelineSetting } from "../evidence/index.js";
import type { Group } from "./evaluation.js";
import type { GradedRow } from "./graded.js";
import type { HeldOut } from "./partitions.js";
import { countOf, ratio } from "./statistics.js";

const MOST_GROUPS = 50;
const MISSING = "(missing)";

function valueAt(observation: Observation, field: string): string {
  const path = Object.hasOwn(observation, field) ? [field] : field.split(".");
  const value = pipelineSetting(observation, ...path);
  return typeof value === "string" ? value : (JSON.stringify(value ?? undefined) ?? MISSING);
}

/** The rows by their value of a field, in natural order. Past the largest groups, the rest are pooled. */
export function groupRows(rows: readonly GradedRow[], field: string): [string, GradedRow[]][] {
  const groups = new Map<string, GradedRow[]>();
  for (const row of rows) {
    const value = valueAt(row.observation, field);
    const members = groups.get(value) ?? [];
    members.push(row);
    groups.set(value, members);
  }
  if (groups.get(MISSING)?.length === rows.length) {
    throw new InputError(
      `No row has a field ${JSON.stringify(field)}. A dotted name reaches inside, as in meta.level.`,
    );
  }
  const largest = [...groups].sort(([, a], [, b]) => b.length - a.length);
  const rest = largest.splice(MOST_GROUPS);
  largest.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  if (rest.length > 0) largest.push([`(${rest.length} more)`, rest.flatMap(([, members]) => members)]);
  return largest;
}

export function describeGroup(value: string, rows: readonly GradedRow[], heldOut: Map<GradedRow, HeldOut>): Group {
  const total = (of: readonly GradedRow[], key: keyof HeldOut): number =>
    sum(of.map((row) => heldOut.get(row)?.[key] ?? 0));
  const right = rows.filter((row) => row.selections.combined?.picked.correct);
  return {
    value,
    rows: rows.length,
    proved: countOf(rows, (row) => row.winner) / rows.length,
    selfConsistency: countOf(rows, (row) => row.favourite?.correct) / rows.length,
    accepted: ratio(total(rows, "accepted"), total(rows, "tested")),
    accuracy: ratio(total(right, "accepted"), total(rows, "accepted")),
  };
}
