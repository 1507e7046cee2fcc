import type { Command } from "commander";
import { type Certificate, decide, type Verdict, watchDrift } from "../../certify/index.js";
import { InputError } from "../../errors.js";
import { pipelineSetting } from "../../evidence/index.js";
import { type Row, writeRows } from "../../formats/index.js";
import { requirePipeline } from "../../judge/index.js";
import { readCertificate } from "../certificate-file.js";
import { addInputOptions, addOutputOptions, type OutputFlags } from "../input-options.js";
import { addObserveOptions, inputsOf, type ObserveFlags, openObservations } from "../observing.js";
import { addExample } from "../options.js";
import { Scoreboard } from "../scoreboard.js";

interface Flags extends ObserveFlags, OutputFlags {
  certificate: string;
}

/** A run of rows with no statement is refused once it is this unlikely among rows like the calibration ones. */
const UNLIKELY = 1e-6;

export function define(command: Command): void {
  addInputOptions(command);
  command.requiredOption("-c, --certificate <file>", "what `covcal certify -o` wrote");
  addOutputOptions(command);
  addObserveOptions(command);
  addExample(command, "covcal judge new-problems.jsonl --certificate certificate.json -o verdicts.jsonl");
  command.action(judge);
}

/** Without its statements a batch is judged on votes alone, and the certificate says nothing of those taken apart. */
async function* refuseMissingStatements(rows: AsyncIterable<Row>, { suppliedShare }: Certificate): AsyncGenerator<Row> {
  let seen = suppliedShare === 0;
  const held: Row[] = [];
  const refusal = (): InputError =>
    new InputError(
      `${held[0]?.where}: this row and all that were read after it have no Lean statement, but ` +
        `${Math.round(100 * suppliedShare)}% of the certificate's rows had one. Pass --statements, or certify without them.`,
    );
  for await (const row of rows) {
    seen ||= Boolean(row.kind === "problem" ? row.value.statements?.length : row.value.supplied);
    held.push(row);
    if (seen) yield* held.splice(0);
    else if ((1 - suppliedShare) ** held.length < UNLIKELY * UNLIKELY) throw refusal();
  }
  if ((1 - suppliedShare) ** held.length < UNLIKELY) throw refusal();
  yield* held;
}

async function judge(files: string[], flags: Flags): Promise<void> {
  const certificate = await readCertificate(flags.certificate);
  const scoreboard = new Scoreboard({
    strict: pipelineSetting(certificate.pipeline, "answers", "grading") === "strict",
  });
  const drift = watchDrift(certificate);

  async function* verdicts(): AsyncGenerator<Verdict> {
    const observed = openObservations(files, flags, {
      screen: (rows) => refuseMissingStatements(rows, certificate),
      approve: (pipeline) => requirePipeline(certificate, pipeline, "This run"),
    });
    for await (const { value, where, row } of observed) {
      requirePipeline(certificate, value.pipeline, `${where}: the row`);
      const verdict = decide(value, certificate);
      scoreboard.add(row);
      scoreboard.addDecision(row, verdict.answer);
      drift.add(verdict);
      yield verdict;
    }
  }

  const inputs = [...inputsOf(files, flags), flags.certificate];
  if (!(await writeRows(verdicts(), { output: flags.output, csv: flags.csv, inputs }))) return;
  process.stderr.write(scoreboard.summary());
  const warning = certificate.certified
    ? drift.report().warning
    : "the certificate certifies nothing, so every row is an abstention.";
  if (warning) process.stderr.write(`warning: ${warning}\n`);
}
