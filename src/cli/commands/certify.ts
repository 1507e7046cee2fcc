import { type Command, Option } from "commander";
import { Calibrator, type CertifyOptions, DEFAULT_SETTINGS, REGIMES, RULES } from "../../certify/index.js";
import { checkOutput, writeText } from "../../formats/index.js";
import { certificateSummary } from "../certify/certificate-summary.js";
import { feed } from "../certify/feed.js";
import { EXIT } from "../exit.js";
import { addInputOptions } from "../input-options.js";
import { addObserveOptions, inputsOf, type ObserveFlags } from "../observing.js";
import { addExample, finiteNumber } from "../options.js";

interface Flags extends ObserveFlags, Pick<CertifyOptions, "epsilon" | "delta" | "regime" | "rule"> {
  dev?: string;
  splitSeed?: number;
  plan?: boolean;
  json?: boolean;
  output?: string;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { epsilon, delta, regime, rule, splitSeed, dev } = flags;
  const [output, json] = flags.output === "-" ? [undefined, true] : [flags.output, flags.json];
  const calibrator = new Calibrator({ epsilon, delta, regime, rule, seed: splitSeed });
  const inputs = [...inputsOf(files, flags), dev];
  await checkOutput(output, inputs);
  await feed(files, flags, (row) => calibrator.add(row));
  if (dev !== undefined) {
    await feed([dev], flags, (observation, row) => {
      // Two files with no ids are both numbered from 1; there only the problems' texts can show an overlap.
      const numbered = row.kind === "problem" && row.idByPosition;
      calibrator.add(numbered ? { ...observation, id: `dev-${observation.id}` } : observation, "dev");
    });
  }

  const certificate = calibrator.certificate();
  const text = `${JSON.stringify(certificate, null, 2)}\n`;
  const summary = certificateSummary(certificate, { plan: flags.plan === true });
  if (output !== undefined) await writeText(output, text, inputs);
  if (json) process.stderr.write(summary);
  await writeText(undefined, json ? text : summary, inputs);
  if (!certificate.certified) process.exitCode = EXIT.notCertified;
}

export function define(command: Command): void {
  const { epsilon, delta, regime, rule } = DEFAULT_SETTINGS;
  command
    .option("--epsilon <share>", "the largest share of accepted answers that may be wrong", finiteNumber, epsilon)
    .option("--delta <chance>", "the largest chance that the certificate is false", finiteNumber, delta)
    .addOption(new Option("--rule <rule>", "how an answer is picked and scored").choices(RULES).default(rule))
    .addOption(new Option("--regime <regime>", "how thresholds are tested").choices(REGIMES).default(regime))
    .option("--dev <file>", "other labelled rows, to choose thresholds on (bonferroni has no use for them)")
    .option("--split-seed <number>", "seeds the split that dev-then-cal makes without --dev (default: 0)", finiteNumber)
    .option("--plan", "estimate the smallest epsilon and the labels needed, even on success")
    .option("--json", "print the certificate itself; the summary goes to stderr")
    .option("-o, --output <file>", "write the certificate to this file");
  addInputOptions(command);
  addObserveOptions(command);
  addExample(command, "covcal certify labelled.jsonl --epsilon 0.1 -o certificate.json");
  command.action(run);
}
