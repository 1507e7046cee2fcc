export { readJson, readText } from "./containers/index.js";
export { checkOutput, type WriteOptions, writeRows, writesCsv, writeText } from "./output.js";
export { readRecords } from "./records.js";
export { readRows } from "./rows.js";
export type { Columns, FileOptions, Format, Located, ObservationRow, ProblemRow, ReadOptions, Row } from "./types.js";
export { FORMATS } from "./types.js";
export { printable } from "./values.js";
