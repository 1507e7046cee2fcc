import { resolve } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../errors.js";
import { isProved, type Observation, pipelineSetting } from "../../evidence/index.js";
import { checkOutput, checkRowsName, HeldRows, type Row, writeRows } from "../../formats/index.js";
import { counted } from "../../words.js";
import { addInputOptions, addOutputOptions, type OutputFlags } from "../input-options.js";
import { addObserveOptions, inputsOf, type ObserveFlags, openObservations } from "../observing.js";
import { addExample } from "../options.js";

interface Flags extends ObserveFlags, OutputFlags {
  saveSamples?: string;
}

export function define(command: Command): void {
  addInputOptions(command);
  addOutputOptions(command, { csv: false });
  command.option("--save-samples <file>", "also write the problems with the candidates used, as --sample drew them");
  addObserveOptions(command);
  addExample(
    command,
    "covcal observe problems.jsonl --sampler my-model -o observations.jsonl",
    "covcal observe bare.jsonl --sample 8 --model my-model --base-url http://localhost:8000/v1",
  );
  command.action(observe);
}

async function* problemsOnly(rows: AsyncIterable<Row>): AsyncGenerator<Row> {
  for await (const row of rows) {
    if (row.kind !== "problem") throw new InputError(`${row.where}: this is already an observation, not a problem.`);
    yield row;
  }
}

async function observe(files: string[], flags: Flags): Promise<void> {
  const { output, saveSamples } = flags;
  const inputs = inputsOf(files, flags);
  if (saveSamples !== undefined && resolve(saveSamples) === resolve(output ?? "-")) {
    throw new InputError("--save-samples needs a file of its own.");
  }
  await checkOutput(saveSamples, [...inputs, output]);
  checkRowsName({ output: saveSamples });
  const count = { problems: 0, withLean: 0, proved: 0, stopped: 0, used: 0, offered: 0 };
  const sampled = new HeldRows<object>();

  async function* observations(): AsyncGenerator<Observation> {
    for await (const { value, row, candidates } of openObservations(files, flags, { screen: problemsOnly })) {
      const { classes, samples = 0, offered = samples } = value;
      count.problems++;
      if (pipelineSetting(value.pipeline, "lean")) count.withLean++;
      count.proved += Number(classes.some(isProved));
      count.stopped += Number(classes.some(({ stoppedBy }) => stoppedBy));
      count.used += samples;
      count.offered += offered;
      if (saveSamples !== undefined) await sampled.add({ ...row.value, candidates });
      yield value;
    }
  }

  try {
    if (!(await writeRows(observations(), { output, inputs }))) return;
    if (saveSamples !== undefined) await writeRows(sampled, { output: saveSamples, inputs });
  } finally {
    await sampled.close();
  }
  const summary = [
    `Observed ${counted(count.problems, "problem")}`,
    count.withLean > 0 && `${count.proved} have a proved answer`,
    count.stopped > 0 && `on ${count.stopped} a deadline or the memory cap stopped Lean`,
    count.used < count.offered && `${count.used} of ${count.offered} samples were used`,
  ];
  process.stderr.write(`${summary.filter(Boolean).join("; ")}.\n`);
}
