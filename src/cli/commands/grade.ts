import type { Command } from "commander";
import { InputError } from "../../errors.js";
import { readRows, writeRows } from "../../formats/index.js";
import {
  addInputOptions,
  addOutputOptions,
  type InputFlags,
  type OutputFlags,
  readOptionsOf,
  writeOptionsOf,
} from "../input-options.js";
import { addExample } from "../options.js";
import { withProgress } from "../progress.js";
import { Scoreboard } from "../scoreboard.js";

interface Flags extends InputFlags, OutputFlags {
  strict?: boolean;
}

export function define(command: Command): void {
  addInputOptions(command);
  addOutputOptions(command);
  command.option("--strict", "grade without conventions (rounding, units, percent, names)").action(gradeFiles);
  addExample(
    command,
    "covcal grade samples.jsonl",
    "covcal grade logs/run.eval -o verdicts.csv",
    "covcal grade batch_output.jsonl --problems problems.csv",
  );
}

async function gradeFiles(files: string[], flags: Flags): Promise<void> {
  const scoreboard = new Scoreboard(flags);
  const output = writeOptionsOf(flags, files);

  async function* results(): AsyncGenerator<object> {
    const rows = readRows(files, { ...readOptionsOf(flags, { problem: false, reference: true }), asProblems: true });
    for await (const row of withProgress(rows, "Grading")) {
      const { id } = row.value;
      const verdicts =
        scoreboard.add(row) ?? (row.kind === "observation" && row.value.classes.length === 0 ? [] : undefined);
      if (!verdicts) throw new InputError(`${row.where}: missing reference, so the classes cannot be graded.`);
      const harness = row.kind === "problem" ? row.harnessScores : undefined;
      if (!output.csv) yield { id, verdicts };
      // A spreadsheet is easier to filter with a line for each sample.
      else if (verdicts.length === 0) yield { id, sample: null, verdict: null, harness: null };
      else yield* verdicts.map((verdict, index) => ({ id, sample: index + 1, verdict, harness: harness?.[index] }));
    }
  }

  if (await writeRows(results(), output)) process.stderr.write(scoreboard.summary());
}
