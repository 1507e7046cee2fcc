import type { Command } from "commander";
import { DEFAULT_SETTINGS } from "../../certify/index.js";
import { InputError } from "../../errors.js";
import { DEFAULT_PARTITIONS, type EvaluateOptions, Evaluator, renderPage, renderText } from "../../evaluate/index.js";
import { checkOutput, writeText } from "../../formats/index.js";
import { feed } from "../certify/feed.js";
import { addInputOptions } from "../input-options.js";
import { addObserveOptions, inputsOf, type ObserveFlags } from "../observing.js";
import { addExample, finiteNumber, positiveInteger, repeatable } from "../options.js";

interface Flags extends ObserveFlags, Omit<EvaluateOptions, "seed"> {
  splitSeed?: number;
  json?: boolean;
  html?: string;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { epsilon, delta, partitions, splitSeed, by, json, html } = flags;
  const evaluator = new Evaluator({ epsilon, delta, partitions, seed: splitSeed, by });
  const inputs = inputsOf(files, flags);
  if (html === "" || html === "-") throw new InputError("--html needs a file name.");
  await checkOutput(undefined, inputs);
  if (html !== undefined) await checkOutput(html, inputs);
  await feed(files, { ...flags, output: html }, (row) => evaluator.add(row));

  const evaluation = evaluator.evaluation();
  await writeText(undefined, json ? `${JSON.stringify(evaluation, null, 2)}\n` : renderText(evaluation), inputs);
  if (html !== undefined) await writeText(html, await renderPage(evaluation), inputs);
}

export function define(command: Command): void {
  const { epsilon, delta } = DEFAULT_SETTINGS;
  command
    .option("--epsilon <share>", "the error rate that selectors aim to stay within", finiteNumber, epsilon)
    .option("--delta <chance>", "the largest chance that a certificate is false", finiteNumber, delta)
    .option("--partitions <count>", "how many times to split the rows", positiveInteger, DEFAULT_PARTITIONS)
    .option("--split-seed <number>", "seeds the partitions (default: 0)", finiteNumber)
    .option("--by <field>", "break the results down by this field, such as meta.level (repeatable)", repeatable)
    .option("--json", "print every figure as JSON, in place of the tables")
    .option("--html <file>", "also write the report as one self-contained page");
  addInputOptions(command);
  addObserveOptions(command);
  addExample(command, "covcal evaluate labelled.jsonl --epsilon 0.1 --by meta.level --html report.html");
  command.action(run);
}
