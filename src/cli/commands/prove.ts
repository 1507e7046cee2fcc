import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import type { Command } from "commander";
import { InputError } from "../../errors.js";
import { checkOutput, checkRowsName, readRecords, writeRows } from "../../formats/index.js";
import { checkSettings, openServices } from "../../judge/index.js";
import { createProver, type ProveResult, type Prover, theoremRowSchema } from "../../prove/index.js";
import { addOutputOptions, type OutputFlags } from "../input-options.js";
import { addLeanOptions, type LeanFlags, withLeanFlags } from "../lean-options.js";
import { addModelOptions, configuredSettings, type ModelFlags, reportUsage } from "../model-options.js";
import { addExample, finiteNumber } from "../options.js";
import { withProgress } from "../progress.js";
import { type AgentFlags, addAgentOptions, withAgentFlags } from "../prove/agent-options.js";
import { fillFile } from "../prove/lean-file.js";
import { valuesOf } from "../prove/records.js";
import { Tally } from "../prove/tally.js";

interface Flags extends AgentFlags, LeanFlags, ModelFlags, OutputFlags {
  write?: boolean;
  tactics: boolean;
  trajectories?: string;
  freezeMemory?: boolean;
  timeout: number;
}

export function define(command: Command): void {
  command.argument(
    "[files...]",
    "rows of { id, statement }, or .lean files with sorry; none or - reads rows from stdin",
  );
  addOutputOptions(command, { csv: false });
  command
    .option("--write", "put the proofs into the .lean files, besides showing the diff")
    .option("--no-tactics", "go straight to the model")
    .option("--trajectories <file>", "write every rollout, for `covcal corpus`")
    .option("--freeze-memory", "oprover: keep this run's proofs out of the memory")
    .option("--timeout <seconds>", "the longest that a rollout may take", finiteNumber, 3600);
  addAgentOptions(command);
  addModelOptions(command);
  addLeanOptions(command);
  addExample(
    command,
    "covcal prove Sums.lean --write",
    "covcal prove theorems.jsonl --agent oprover --width 8 --model my-model --base-url http://localhost:8000/v1",
  );
  command.action(prove);
}

function areLeanFiles(files: string[], { write }: Flags): boolean {
  const count = files.filter((file) => /\.lean$/i.test(file)).length;
  if (count > 0 && count < files.length) throw new InputError("Give .lean files or rows, not both.");
  if (write && count === 0) throw new InputError("--write applies to .lean files; rows are written with -o.");
  return count > 0;
}

async function* filled(files: string[], prover: Prover, write = false): AsyncGenerator<ProveResult> {
  for (const file of files) yield* await fillFile(file, prover, write);
}

/** Sends each result's row and its trajectories to their files. False if the reader of a pipe has left. */
async function writeResults(
  results: AsyncIterable<ProveResult>,
  tally: Tally,
  to: { rows: boolean; output?: string; trajectories?: string; inputs: (string | undefined)[] },
): Promise<boolean> {
  const { output, inputs } = to;
  const rollouts =
    to.trajectories === undefined ? undefined : new PassThrough({ objectMode: true }).on("error", () => {});
  const stored = rollouts && writeRows(rollouts, { output: to.trajectories, inputs });
  stored?.catch(() => {});
  async function* rows(): AsyncGenerator<object> {
    for await (const result of results) {
      const { trajectories, ...row } = result;
      tally.add(result);
      // A write that has failed ends the stream, and must end the run.
      if (rollouts?.destroyed) await stored;
      for (const trajectory of trajectories) rollouts?.write(trajectory);
      if (to.rows) yield row;
    }
  }
  try {
    const finished = await writeRows(rows(), { output, inputs });
    rollouts?.end();
    await stored;
    return finished;
  } catch (error) {
    rollouts?.destroy(error as Error);
    await stored?.catch(() => {});
    throw error;
  }
}

async function prove(files: string[], flags: Flags): Promise<void> {
  const { output, trajectories, tactics, freezeMemory, timeout: seconds } = flags;
  const leanFiles = areLeanFiles(files, flags);
  const settings = checkSettings(withLeanFlags(flags, await configuredSettings(flags)), "the flags");
  const agent = withAgentFlags(flags, settings.prover);
  const inputs = [...files, flags.config, ...(agent.proofs ?? [])];
  if (trajectories !== undefined && resolve(trajectories) === resolve(output ?? "-")) {
    throw new InputError("--trajectories needs a file of its own.");
  }
  await checkOutput(output, inputs);
  checkRowsName({ output: trajectories });
  await checkOutput(trajectories, [...inputs, output]);

  const role = { ...settings.model, ...settings.models?.prover };
  const wantsModel = role.model !== undefined || flags.baseUrl !== undefined;
  if (!wantsModel && flags.agent) process.stderr.write("covcal: with no --model, only the tactics are tried.\n");
  const services = openServices(settings);
  const tally = new Tally(agent.width ?? 1);
  try {
    const model = wantsModel ? services.model("prover") : undefined;
    const concurrency = Math.max(role.concurrency ?? 8, 2 * (settings.jobs ?? 1));
    const options = { lean: await services.lean(), model, store: services.store, concurrency };
    const prover = await createProver(agent, { ...options, tactics, freezeMemory, seconds });
    const results = leanFiles
      ? filled(files, prover, flags.write)
      : withProgress(prover.proveRows(valuesOf(readRecords(files, theoremRowSchema))), "Proving");
    // With Lean files, standard output holds the diff.
    const rows = !leanFiles || output !== undefined;
    if (!(await writeResults(results, tally, { rows, output, trajectories, inputs }))) return;
  } finally {
    await services.close();
  }
  process.stderr.write(tally.summary());
  reportUsage(services);
}
