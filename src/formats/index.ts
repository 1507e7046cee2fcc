export { checkOutput, type WriteOptions, writeRows, writeText } from "./output.js";
export { readJson, readRecords, readRows, readText } from "./read.js";
export type { Columns, Format, Located, ObservationRow, ProblemRow, ReadOptions, Row } from "./types.js";
export { FORMATS } from "./types.js";
