import type { Command } from "commander";
import { decide, outOfScope, type Verdict, watchDrift } from "../../certify/index.js";
import { gradesStrictly } from "../../evidence/index.js";
import { writeRows } from "../../formats/index.js";
import { requireObserver, requirePipeline } from "../../judge/index.js";
import { counted } from "../../words.js";
import { readCertificate } from "../certificate-file.js";
import { addInputOptions, addOutputOptions, type OutputFlags, writeOptionsOf } from "../input-options.js";
import { addObserveOptions, inputsOf, type ObserveFlags, openObservations } from "../observing.js";
import { addExample } from "../options.js";
import { notify } from "../progress.js";
import { Scoreboard } from "../scoreboard.js";
import { refuseMissingStatements } from "../statements.js";

interface Flags extends ObserveFlags, OutputFlags {
  certificate: string;
}

export function define(command: Command): void {
  addInputOptions(command);
  command.requiredOption("-c, --certificate <file>", "what `covcal certify -o` wrote");
  addOutputOptions(command);
  addObserveOptions(command);
  addExample(command, "covcal judge new-problems.jsonl --certificate certificate.json -o verdicts.jsonl");
  command.action(judge);
}

async function judge(files: string[], flags: Flags): Promise<void> {
  const certificate = await readCertificate(flags.certificate);
  const scoreboard = new Scoreboard({ strict: gradesStrictly(certificate.pipeline) });
  const drift = watchDrift(certificate);
  const uncovered = { count: 0, first: "" };
  let draws = false;

  async function* verdicts(): AsyncGenerator<Verdict> {
    const observed = openObservations(files, flags, {
      screen: (rows) => refuseMissingStatements(rows, certificate),
      approve(observer) {
        requireObserver(certificate, observer, "This run");
        draws = observer.sample !== undefined;
      },
    });
    for await (const { value, where, row, candidates } of observed) {
      requirePipeline(certificate, value.pipeline, `${where}: the row`);
      const verdict = decide(value, certificate);
      // Under --sample the row's own candidates, if it has any, were not the ones judged.
      const drawn = draws && row.kind === "problem" && candidates;
      scoreboard.add(drawn ? { kind: "problem", where, value: { ...row.value, candidates } } : row);
      scoreboard.addDecision(row, verdict.answer);
      drift.add(verdict);
      const why = verdict.fallback !== null && outOfScope(value, certificate);
      if (why && uncovered.count++ === 0) uncovered.first = `${where}: ${why}`;
      yield verdict;
    }
  }

  const inputs = [...inputsOf(files, flags), flags.certificate];
  if (!(await writeRows(verdicts(), writeOptionsOf(flags, inputs)))) return;
  process.stderr.write(scoreboard.summary());
  if (uncovered.count > 0) {
    notify(`warning: the certificate does not cover ${counted(uncovered.count, "row")}, such as ${uncovered.first}.`);
  }
  const warning = certificate.certified
    ? drift.report().warning
    : "the certificate certifies nothing, so every row is an abstention.";
  if (warning) notify(`warning: ${warning}`);
}
