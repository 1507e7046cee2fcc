import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type Format, type ReadOptions, type WriteOptions } from "../formats/index.js";

export interface InputFlags {
  format?: Format;
  encoding?: string;
  decimal?: ReadOptions["decimal"];
  idColumn?: string;
  problemColumn?: string;
  candidatesColumn?: string;
  referenceColumn?: string;
  problems?: string;
}

export interface OutputFlags {
  output?: string;
  csv?: boolean;
}

function encodingName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Expected a name such as windows-1252, gb18030 or shift_jis.");
  }
}

/** Adds the `[files...]` argument, so the command's action is called with `(files, options)`. */
export function addInputOptions(command: Command): void {
  command.argument("[files...]", "JSONL, JSON, CSV, TSV, Parquet, a harness's log, or a folder; none or - reads stdin");
  for (const option of [
    new Option("--format <format>", "the files' format, when their names do not show it").choices(FORMATS),
    new Option("--encoding <name>", "the text's encoding, if not UTF-8 or UTF-16").argParser(encodingName),
    new Option("--decimal <mark>", "the decimal mark in a table with semicolons").choices(["comma", "point"]),
    new Option("--id-column <name>", "the column that identifies a problem"),
    new Option("--problem-column <name>", "the column with the problem's text"),
    new Option("--candidates-column <name>", "the column with the model's response, or a list of them"),
    new Option("--reference-column <name>", "the column with the right answer"),
    new Option("--problems <file>", "problems and references to join by id, as batch output needs"),
  ]) {
    command.addOption(option.helpGroup("Input:"));
  }
}

export function readOptionsOf(flags: InputFlags, needs?: ReadOptions["needs"]): ReadOptions {
  const { format, encoding, decimal, problems, idColumn, problemColumn, candidatesColumn, referenceColumn } = flags;
  const columns = { id: idColumn, problem: problemColumn, candidates: candidatesColumn, reference: referenceColumn };
  return { format, encoding, decimal, problems, columns, needs };
}

export function addOutputOptions(command: Command, { csv = true }: { csv?: boolean } = {}): void {
  command.option("-o, --output <file>", "write to this file instead of standard output");
  if (csv) command.option("--csv", "write CSV that is safe in a spreadsheet (implied by -o FILE.csv)");
}

/** `inputs` are the command's file arguments and any other file that it reads. */
export function writeOptionsOf(flags: InputFlags & OutputFlags, inputs: WriteOptions["inputs"]): WriteOptions {
  const { output, problems } = flags;
  return { output, csv: flags.csv || /\.csv(\.gz)?$/i.test(output ?? ""), inputs: [...inputs, problems] };
}
