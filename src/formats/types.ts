import type { Candidate, Id, Observation, Problem } from "../evidence/index.js";

/** `where` reads like `file.jsonl, row 3`. */
export interface Located<T> {
  value: T;
  where: string;
}

export interface ProblemRow extends Located<Problem & { id: Id }> {
  kind: "problem";
  /** The harness's own verdict on each candidate, where its log has one. */
  harnessScores?: (boolean | null)[];
  /** The harness's own verdict on the majority answer. */
  harnessVote?: boolean;
  /** True when the input gave no id, so the problem's position, from 1, stands in. */
  idByPosition?: boolean;
}

export interface ObservationRow extends Located<Observation> {
  kind: "observation";
}

export type Row = ProblemRow | ObservationRow;

export const FORMATS = ["jsonl", "json", "csv", "tsv"] as const;
export type Format = (typeof FORMATS)[number];

/** The column that holds each part of a problem. A dotted name, such as `meta.gold`, reaches into an object. */
export interface Columns {
  id?: string;
  problem?: string;
  candidates?: string;
  reference?: string;
}

export interface FileOptions {
  /** For text whose file name does not show its format. Gzip, zip and Parquet are known by their first bytes. */
  format?: Format;
  /** A WHATWG label such as `windows-1252`, for text with no byte-order mark that is not UTF-8. */
  encoding?: string;
}

export interface ReadOptions extends FileOptions {
  /** What `1,5` means in a table whose cells are separated by semicolons: 1.5 (`comma`), or just what it says. */
  decimal?: "comma" | "point";
  /** Reads the paper's observations as problems, whose candidates are the sampled answers. */
  asProblems?: boolean;
  columns?: Columns;
  /** A file of problems and references, joined by id to rows that hold only responses. */
  problems?: string;
  /** What a problem must have: by default its text and its candidates, but no reference. */
  needs?: { problem?: boolean; candidates?: boolean; reference?: boolean };
}

export type Fields = Record<string, unknown>;

/** One row of a file, before anything is known of its meaning. */
export interface RawRow extends Located<unknown> {
  /** For a row of a table, whose cells are all text: what separates them. */
  delimiter?: string;
}

/** What one row says about a problem: all of it, or some of its samples. */
export interface Part {
  where: string;
  /** Parts with the same key are one problem. With no key, the part is a whole problem. */
  key?: string;
  /** Where the problem goes in the output, if not where it first appears. */
  order?: number;
  id?: Id;
  problem?: string;
  reference?: string;
  candidates?: Candidate[];
  statements?: string[];
  scores?: (boolean | null)[];
  vote?: boolean;
  /** Every part of this problem holds the same samples, so they count once. */
  repeats?: boolean;
  /** The fields that covcal does not know. */
  rest?: Fields;
}
