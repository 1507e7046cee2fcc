import { Argument, type Command } from "commander";
import { readRecords, writeRows } from "../../formats/index.js";
import {
  hardCases,
  memoryRows,
  pretrainingText,
  proofRowSchema,
  sftExamples,
  trajectorySchema,
} from "../../prove/index.js";
import { addOutputOptions, type OutputFlags } from "../input-options.js";
import { addExample } from "../options.js";
import { valuesOf } from "../prove/records.js";

interface Flags extends OutputFlags {
  unsolved?: boolean;
}

const EXPORTS = {
  pretrain: (files) => pretrainingText(valuesOf(readRecords(files, proofRowSchema))),
  sft: (files) => sftExamples(valuesOf(readRecords(files, trajectorySchema))),
  rl: (files, { unsolved }) => hardCases(valuesOf(readRecords(files, trajectorySchema)), { unsolved }),
  memory: (files) => memoryRows(valuesOf(readRecords(files, proofRowSchema))),
} satisfies Record<string, (files: string[], flags: Flags) => AsyncIterable<object>>;

export function define(command: Command): void {
  command
    .addArgument(new Argument("<kind>", "what to export").choices(Object.keys(EXPORTS)))
    .argument("[files...]", "trajectories; pretrain and memory also take rows of { statement, proof }")
    .option("--unsolved", "rl: include the theorems that no rollout proved");
  addOutputOptions(command, { csv: false });
  addExample(command, "covcal corpus sft trajectories.jsonl -o sft.jsonl");
  command.action(corpus);
}

async function corpus(kind: keyof typeof EXPORTS, files: string[], flags: Flags): Promise<void> {
  let count = 0;
  async function* counted(): AsyncGenerator<object> {
    for await (const row of EXPORTS[kind](files, flags)) {
      count++;
      yield row;
    }
  }
  if (await writeRows(counted(), { output: flags.output, inputs: files }))
    process.stderr.write(`Exported ${count} rows.\n`);
}
