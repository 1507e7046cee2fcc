import { InputError } from "../errors.js";
import { settleTarget } from "./automation/settle.js";
import { verifyGiven } from "./checks.js";
import type { Ask } from "./protocol.js";
import type { CheckRequest, CheckResult, FileContext, FileReport, LeanFile, TextRange } from "./types.js";
import { stoppedAs } from "./worker.js";

/** Lean reads CRLF as LF. */
const asLeanReads = (text: string): string => text.replaceAll("\r\n", "\n");

export async function readTargets(ask: Ask, { text }: LeanFile): Promise<FileReport> {
  const { targets, ...rest } = await ask("load", { text: asLeanReads(text) });
  const bytes = Buffer.from(asLeanReads(text));
  const lines = text.split("\n");
  const offset = (byte: number): number => {
    const before = bytes.toString("utf8", 0, byte).split("\n");
    const whole = lines.slice(0, before.length - 1).reduce((sum, line) => sum + line.length + 1, 0);
    return whole + (before.at(-1)?.length ?? 0);
  };
  const range = ([start, end]: [number, number]): TextRange => ({ start: offset(start), end: offset(end) });
  return {
    targets: targets.map((target, index) => ({
      ...target,
      index,
      declaration: range(target.declaration),
      body: range(target.body),
    })),
    ...rest,
  };
}

export async function loadContext(ask: Ask, { text, target }: FileContext): Promise<void> {
  const { targets } = await ask("load", { text: asLeanReads(text) });
  if (!targets[target])
    throw new InputError(`The file has ${targets.length} targets, so none has the index ${target}.`);
}

export async function checkInFile(ask: Ask, request: CheckRequest, context: FileContext): Promise<CheckResult> {
  const { statement, proof, lemmas } = request;
  await loadContext(ask, context);
  const check =
    proof === undefined ? settleTarget(ask, context.target) : verifyGiven(ask, proof, lemmas, context.target);
  return { ...(await check.catch((error) => stoppedAs("timeout", error))), statement };
}
