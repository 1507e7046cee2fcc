import type { Command } from "commander";
import { Auditor } from "../../certify/index.js";
import { writeText } from "../../formats/index.js";
import { readCertificate } from "../certificate-file.js";
import { auditSummary } from "../certify/audit-summary.js";
import { feed } from "../certify/feed.js";
import { EXIT } from "../exit.js";
import { addInputOptions } from "../input-options.js";
import { addObserveOptions, type ObserveFlags } from "../observing.js";
import { addExample } from "../options.js";

interface Flags extends ObserveFlags {
  certificate: string;
  json?: boolean;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const auditor = new Auditor(await readCertificate(flags.certificate));
  await feed(files, flags, (row) => auditor.add(row));
  const audit = auditor.report();
  if (flags.json) process.stderr.write(auditSummary(audit));
  await writeText(undefined, flags.json ? `${JSON.stringify(audit, null, 2)}\n` : auditSummary(audit), []);
  if (audit.status === "violated") process.exitCode = EXIT.notCertified;
}

export function define(command: Command): void {
  command
    .requiredOption("-c, --certificate <file>", "the certificate to test; the exit code is 3 if it is violated")
    .option("--json", "print the result as JSON; the summary goes to stderr");
  addInputOptions(command);
  addObserveOptions(command);
  addExample(command, "covcal audit fresh-labels.jsonl --certificate certificate.json");
  command.action(run);
}
