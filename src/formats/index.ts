export { readJson, readText } from "./containers/index.js";
export { parseJson } from "./containers/parse-json.js";
export { checkOutput, checkRowsName, type WriteOptions, writeRows, writeText } from "./output.js";
export { readRecords } from "./records.js";
export { readRows } from "./rows.js";
export { HeldRows } from "./spool.js";
export type { Format, Located, ObservationRow, ProblemRow, ReadOptions, Row } from "./types.js";
export { FORMATS } from "./types.js";
export { plainDigits, printable, validate } from "./values.js";
