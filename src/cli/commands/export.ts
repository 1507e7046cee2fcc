import type { Command } from "commander";
import * as z from "zod";
import { evidenceSchema, observationSchema } from "../../evidence/observation.js";
import { idSchema } from "../../evidence/problem.js";
import { checkOutput, readRecords, writeText } from "../../formats/index.js";
import { exportProofs, type KeptProof } from "../../lean/index.js";
import { addOutputOptions, type OutputFlags } from "../input-options.js";
import { addLeanOptions, type LeanFlags, openLean } from "../lean-options.js";
import { addExample } from "../options.js";

const rowSchema = z.union(
  [observationSchema.pick({ id: true, classes: true }).strip(), evidenceSchema.extend({ id: idSchema })],
  "expected an observation, or a result of `covcal check`",
);

export function define(command: Command): void {
  command.argument("[files...]", "observations, or the results of `covcal check`; none or - reads stdin");
  addOutputOptions(command, { csv: false });
  addLeanOptions(command);
  addExample(command, "covcal export observations.jsonl -o Proofs.lean && lean Proofs.lean");
  command.action(exportFile);
}

async function exportFile(files: string[], flags: LeanFlags & OutputFlags): Promise<void> {
  await checkOutput(flags.output, files);
  const kept: KeptProof[] = [];
  for await (const { value, where } of readRecords(files, rowSchema)) {
    if (!("classes" in value)) kept.push({ label: String(value.id), where, evidence: value });
    else
      for (const each of value.classes)
        kept.push({ label: `${value.id}, answer ${each.answer}`, where, evidence: each });
  }
  const pool = await openLean(flags);
  const { text, theorems } = await exportProofs(kept, pool).finally(() => pool.close());
  if (await writeText(flags.output, text, files)) process.stderr.write(`Exported ${theorems} theorems.\n`);
}
