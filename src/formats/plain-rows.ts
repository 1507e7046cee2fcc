import { InputError } from "../errors.js";
import type { Candidate } from "../evidence/index.js";
import { listInCell, referenceInCell, withDecimalPoint } from "./cells.js";
import { findRoles, type Roles, valueAt } from "./columns.js";
import type { Fields, Part, RawRow, ReadOptions } from "./types.js";
import { badValue, candidateOf, idOf, isChat, type Place, referenceOf, scoreOf, textOf, weightOf } from "./values.js";

/** Reads the rows of one file by their column names. */
export class PlainRows {
  #keys: string[] = [];
  #roles?: Roles;
  #count = 0;
  /** NeMo-Skills writes one file a seed, with the problems in the same order in each. */
  readonly #seedFile: boolean;

  constructor(
    file: string,
    private readonly options: ReadOptions,
  ) {
    this.#seedFile = /(^|[\\/])output-rs\d+\.jsonl/.test(file);
  }

  partOf(row: Fields, { where, delimiter }: RawRow): Part {
    this.#count++;
    const roles = this.#rolesOf(row, where);
    const read = <T>(column: string | undefined, convert: (value: unknown, place: Place) => T): T | undefined =>
      column === undefined ? undefined : convert(valueAt(row, column), { where, column });
    const answer = (value: unknown, place: Place): unknown =>
      delimiter === ";" && typeof value === "string" ? withDecimalPoint(value, this.options.decimal, place) : value;

    const part: Part = {
      where,
      id: read(roles.id, idOf),
      problem: read(roles.problem, (value, place) => textOf(value, "user", place)),
      reference: read(roles.reference, (value, place) => {
        const cell = delimiter && typeof value === "string" ? referenceInCell(value, place) : value;
        return referenceOf(answer(cell, place), place);
      }),
      statements: read(roles.statements, statementsOf),
      rest: Object.fromEntries(roles.rest.map((key) => [key, row[key]])),
    };

    const unnamed = part.id === undefined || /^(grand )?(total|sum|average|mean)s?:?$/i.test(String(part.id));
    if (delimiter && roles.problem !== undefined && part.problem === undefined && unnamed) {
      throw new InputError(`${where}: the problem's cell is empty. If this is a row of totals or notes, remove it.`);
    }

    const [column] = roles.candidates;
    const value = column === undefined ? undefined : valueAt(row, column);
    if (column !== undefined && value !== undefined) {
      const place = { where, column };
      const list =
        roles.candidates.length > 1
          ? roles.candidates.map((column) => answer(row[column], { where, column }))
          : listOf(value, roles.plural, place);
      const weights = read(roles.weight, (weight, place) =>
        list ? weightsOf(weight, place) : [answer(weight, place)],
      );
      part.candidates = (list ?? [answer(value, place)]).map((item, index) =>
        candidateOf(item, list ? { where, column: `${column}[${index}]` } : place),
      );
      if (weights) part.candidates = weighted(part.candidates, weights, { where, column: roles.weight as string });
      const scores = read(roles.score, (score) => (list ? listed(score, where) : [score]));
      if (scores?.length === part.candidates.length) part.scores = scores.map(scoreOf);
      if (!list) part.key = this.#keyOf(part);
    }
    return part;
  }

  #keyOf({ id, problem, reference }: Part): string | undefined {
    if (id !== undefined) return `id ${id}`;
    if (problem) return `text ${JSON.stringify([problem, reference])}`;
    return this.#seedFile ? `line ${this.#count}` : undefined;
  }

  /** Most files have the same keys in every row. */
  #rolesOf(row: Fields, where: string): Roles {
    const keys = Object.keys(row);
    if (!this.#roles || keys.length !== this.#keys.length || keys.some((key, at) => key !== this.#keys[at])) {
      const { columns, needs } = this.options;
      this.#roles = findRoles(row, where, { columns, responsesOptional: needs?.candidates === false });
      this.#keys = keys;
    }
    return this.#roles;
  }
}

/** The list of candidates in a value, or undefined if the value is one candidate. */
function listOf(value: unknown, plural: boolean, place: Place): unknown[] | undefined {
  if (Array.isArray(value)) return isChat(value) && !plural ? undefined : value;
  if (!plural) {
    // In a column for one answer, `[1, 2]` is an interval, but `["1", "2"]` is a list.
    return typeof value === "string" && /^\[\s*["']/.test(value) ? listInCell(value, place.where) : undefined;
  }
  if (value === null || value === "") return [];
  const list = typeof value === "string" ? listInCell(value, place.where) : undefined;
  if (!list) throw badValue(place, 'a list, such as ["1/2", "0.5"]', value);
  return list;
}

/** A table holds a list as text. */
const listed = (value: unknown, where: string): unknown[] | undefined =>
  Array.isArray(value) ? value : typeof value === "string" ? listInCell(value, where) : undefined;

function weightsOf(value: unknown, place: Place): unknown[] | undefined {
  const list = listed(value, place.where);
  if (list || value === null || value === "") return list;
  throw badValue(place, "a list with a weight for each candidate", value);
}

function weighted(candidates: Candidate[], weights: unknown[], place: Place): Candidate[] {
  if (weights.length !== candidates.length) throw badValue(place, `a list of ${candidates.length} weights`, weights);
  return candidates.map((candidate, index) => ({
    text: typeof candidate === "string" ? candidate : candidate.text,
    weight: weightOf(weights[index], place),
  }));
}

function statementsOf(value: unknown, place: Place): string[] | undefined {
  if (value === null || value === "") return undefined;
  const list = typeof value === "string" ? (listInCell(value, place.where) ?? [value]) : value;
  if (Array.isArray(list) && list.every((item) => typeof item === "string")) return list;
  throw badValue(place, "Lean text, or a list of such", value);
}
