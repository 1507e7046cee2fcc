import { InputError } from "../errors.js";
import { NAMES, plainName } from "./names.js";
import type { Columns, Fields } from "./types.js";
import { isFields, printable } from "./values.js";

/** Which of a row's keys holds each part of a problem. */
export interface Roles {
  id?: string;
  problem?: string;
  reference?: string;
  /** One column, or a numbered run such as `response_1`, `response_2`. */
  candidates: string[];
  /** True when the candidates' column has a name, such as `responses`, that promises a list. */
  plural: boolean;
  weight?: string;
  score?: string;
  statements?: string;
  /** The keys that have no role. */
  rest: string[];
}

export const FLAGS: Record<keyof Columns, string> = {
  id: "--id-column",
  problem: "--problem-column",
  candidates: "--candidates-column",
  reference: "--reference-column",
};

/** A key's value, or the value at a dotted path. */
export function valueAt(row: Fields, column: string): unknown {
  if (Object.hasOwn(row, column)) return row[column];
  const step = (parent: unknown, key: string): unknown =>
    typeof parent === "object" && parent !== null && Object.hasOwn(parent, key) ? (parent as Fields)[key] : undefined;
  return column.split(".").reduce(step, row);
}

export function listKeys(row: Fields): string {
  const keys = Object.keys(row).map((key) => printable(key.slice(0, 40)));
  return `The row has: ${keys.slice(0, 30).join(", ") || "nothing"}${keys.length > 30 ? ", …" : ""}.`;
}

export interface RoleOptions {
  columns?: Columns;
  /** True when the rows need hold no responses, so that a lone `answer` is the reference. */
  responsesOptional: boolean;
}

const NUMBERED = new Set([...NAMES.single, "sample", "answer", "run", "attempt"]);

export function findRoles(row: Fields, where: string, { columns = {}, responsesOptional }: RoleOptions): Roles {
  const free = new Map<string, string>();
  for (const key of Object.keys(row)) {
    // Of `Answer` and `answer`, the lower-case one is meant.
    if (!free.has(plainName(key)) || key === key.toLowerCase()) free.set(plainName(key), key);
  }
  const used = new Set<string>();
  const take = (names: string[], fits: (value: unknown) => boolean = () => true): string | undefined => {
    const key = names
      .map((name) => free.get(name))
      .find((key) => key !== undefined && !used.has(key) && fits(row[key]));
    if (key !== undefined) used.add(key);
    return key;
  };
  const named = (role: keyof Columns): string | undefined => {
    const name = columns[role];
    if (name === undefined) return undefined;
    // A path is looked up in each row, since some may lack it.
    const key = Object.hasOwn(row, name) || name.includes(".") ? name : free.get(plainName(name));
    if (key === undefined)
      throw new InputError(`${where}: no \`${name}\`, which ${FLAGS[role]} names. ${listKeys(row)}`);
    // Grouping by a column, such as the question, leaves it its other role.
    if (role !== "id") used.add(key);
    return key;
  };

  let [id, problem, reference, column] = (["id", "problem", "reference", "candidates"] as const).map(named);
  problem ??= take(NAMES.problem);
  reference ??= take(NAMES.reference);
  // verl's datasets.
  if (isFields(row.reward_model) && "ground_truth" in row.reward_model) reference ??= "reward_model.ground_truth";
  // `samples` is also a count.
  const list = column === undefined ? take(NAMES.list, (value) => !/^\d+$/.test(scalar(value))) : undefined;
  // Qwen2.5-Math keeps its responses in `code`, and what it extracted from them in `pred`.
  if (!list && "gt" in row && "pred" in row) column ??= take(["code"], Array.isArray);
  column ??= list ?? take(NAMES.single);
  let candidates = column === undefined ? numberedRun(free, used) : [column];

  const either = NAMES.either.flatMap((name) => free.get(name) ?? []).filter((key) => !used.has(key));
  if (either.length > 0 && reference === undefined && (candidates.length > 0 || responsesOptional)) {
    reference = take(NAMES.either);
  } else if (either.length > 0 && candidates.length === 0) {
    // Beside a reference, an `answer` is the model's, but a `solution` may be the dataset's.
    const settled = reference !== undefined && either.length === 1 && !/solution$/i.test(either[0] as string);
    if (settled) candidates = [take(NAMES.either) as string];
    else if (!responsesOptional) throw ambiguous(either[0] as string, where);
  }

  const plural =
    candidates.length === 1 && [...NAMES.list, "answers", "solutions"].includes(plainName(candidates[0] ?? ""));
  id ??= take(plural ? ["id", ...NAMES.problemId, ...NAMES.id] : [...NAMES.problemId, ...NAMES.id]);
  // Beside several candidates, a `weight` that is no list is the problem's own.
  const several = plural || candidates.length > 1 || Array.isArray(valueAt(row, candidates[0] ?? ""));
  const weight =
    take(["weights"]) ?? take(["weight"], (value) => !several || Array.isArray(value) || /^\[/.test(scalar(value)));
  const statements = take(NAMES.statements);
  const score = NAMES.score.map((name) => free.get(name)).find((key) => key !== undefined && !used.has(key));
  // A leftover must not pass for one of covcal's own fields.
  const own = ["id", "problem", "reference", "candidates", "statements"];
  const rest = Object.keys(row).filter((key) => !used.has(key) && !own.includes(key));
  return { id, problem, reference, candidates, plural, weight, score, statements, rest };
}

const scalar = (value: unknown): string => (typeof value === "object" ? "" : String(value));

function numberedRun(free: Map<string, string>, used: Set<string>): string[] {
  for (const stem of NUMBERED) {
    const run = [...free]
      .filter(([name, key]) => name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length)) && !used.has(key))
      .sort(([a], [b]) => Number(a.slice(stem.length)) - Number(b.slice(stem.length)))
      .map(([, key]) => key);
    for (const key of run) used.add(key);
    if (run.length > 0) return run;
  }
  return [];
}

function ambiguous(column: string, where: string): InputError {
  const name = /^\w+$/.test(column) ? column : `"${printable(column)}"`;
  return new InputError(
    `${where}: \`${printable(column)}\` could be the reference or the model's answer. ` +
      `Say which, with ${FLAGS.reference} ${name} or ${FLAGS.candidates} ${name}.`,
  );
}
