import type { Observation } from "../evidence/observation.js";
import type { Id, Problem } from "../evidence/problem.js";

/** `where` reads like `file.jsonl, row 3`. */
export interface Located<T> {
  value: T;
  where: string;
}

export interface ProblemRow extends Located<Problem & { id: Id }> {
  kind: "problem";
  /** The harness's own verdict on each candidate, where its log has one. */
  harnessScores?: (boolean | null)[];
}

export interface ObservationRow extends Located<Observation> {
  kind: "observation";
}

export type Row = ProblemRow | ObservationRow;

export const FORMATS = ["jsonl", "json", "csv", "tsv", "parquet", "eval"] as const;
export type Format = (typeof FORMATS)[number];

/** The column that holds each part of a problem. A dotted name, such as `meta.gold`, reaches into an object. */
export interface Columns {
  id?: string;
  problem?: string;
  candidates?: string;
  reference?: string;
}

export interface ReadOptions {
  /** Overrides the files' extensions. */
  format?: Format;
  columns?: Columns;
  /** A file of problems and references, joined by id to rows that hold only responses. */
  problems?: string;
  /** What a problem must have: by default its text and its candidates, but no reference. */
  needs?: { problem?: boolean; candidates?: boolean; reference?: boolean };
}
