import type { Fields, ObservationRow, Part, ReadOptions } from "../types.js";

export interface Context {
  where: string;
  /** The file's name, when it is one of several. Each log is a run of its own, whose ids start again. */
  run?: string;
  options: ReadOptions;
}

export type Layout = (row: Fields, context: Context) => Part | ObservationRow;
