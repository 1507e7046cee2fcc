import { printable } from "../../formats/index.js";
import type { Evaluation } from "../evaluation.js";
import { binTables, breakdownTables, mcnemarTable, selectorTable, settingsLine, type Table } from "./tables.js";

function laidOut({ title, head, rows, note }: Table): string {
  const lines = [head, ...rows].map((cells) => cells.map(printable));
  const widths = head.map((_, column) => Math.max(...lines.map((cells) => cells[column]?.length ?? 0)));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return [printable(title), ...lines.map((cells) => `  ${cells.map(padded).join("   ")}`), note].join("\n");
}

/** The study as tables for a terminal. */
export function renderText(evaluation: Evaluation): string {
  const { coverage, reliability } = binTables(evaluation);
  const tables = [selectorTable(evaluation), coverage, reliability, mcnemarTable(evaluation)];
  const shown = [...tables, ...breakdownTables(evaluation)].filter(({ rows }) => rows.length > 0);
  return `${[settingsLine(evaluation), ...shown.map(laidOut)].join("\n\n")}\n`;
}
