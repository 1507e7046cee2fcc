import { InputError } from "../errors.js";
import type { FileReport, LeanPool, SorryTarget } from "../lean/types.js";
import { hasProof, type Proof, type ProofRow, type ProveResult } from "./records.js";
import { compact, indent, signatureOf, splitCommands } from "./source.js";
import type { Target } from "./target.js";

export interface FileResult {
  /** The file with each proof in its place. Nothing else differs. */
  text: string;
  results: ProveResult[];
  /** The lines, in the given file, of `sorry`s that do not follow a theorem's `:=`. */
  skipped: number[];
}

interface FileProver {
  lean: LeanPool;
  prove(id: string, target: Target): Promise<ProveResult>;
  learn(result: ProveResult): void;
}

const listErrors = (errors: FileReport["errors"]): string =>
  errors.map(({ line, column, text }) => `line ${line}:${column}: ${text}`).join("\n");

const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;

/** Lays a proof out for the target's place, whose declaration may be indented. */
function fitted(text: string, { declaration }: SorryTarget, proof: string): string {
  const margin = /^ */.exec(text.slice(lineStart(text, declaration.start), declaration.start))?.[0] ?? "";
  return indent(proof, margin);
}

function fill(text: string, { declaration, body }: SorryTarget, { proof, lemmas }: Proof): string {
  const asFile = (code: string): string => (text.includes("\r\n") ? code.replaceAll("\n", "\r\n") : code);
  const { start } = declaration;
  const helpers = lemmas ? `${lemmas}\n\n` : "";
  return text.slice(0, start) + asFile(helpers) + text.slice(start, body.start) + asFile(proof) + text.slice(body.end);
}

function fileTarget(text: string, found: SorryTarget, lean: LeanPool): Target {
  const { statement, declaration: range } = found;
  const context = { text, target: found.index };
  const declaration = text.slice(range.start, range.end);
  const theorem = splitCommands(declaration).commands.find((command) => command.theorem)?.theorem;
  const others = splitCommands(text.slice(0, range.start).replace(/^[ \t]+/gm, "")).commands;
  return {
    name: found.name === "example" ? `example${found.line}` : (found.name.split(".").at(-1) as string),
    statement,
    signature: theorem ? signatureOf(theorem) : `: ${statement}`,
    declaration,
    opens: [],
    declared: new Set(others.flatMap(({ name, text }) => [compact(text), ...(name ? [name] : [])])),
    file: { context, before: text.slice(0, range.start) },
    async check(given) {
      const proof = given && fitted(text, found, given.proof);
      const result = await lean.check({ statement, context, proof, lemmas: given?.lemmas });
      if (result.status !== "proved") return result;
      const accepted = { ...result, proof: proof ?? fitted(text, found, result.proof as string) };
      // What is written must build as a whole: a helper's name may clash with a later declaration.
      const { errors } = await lean.targets({ text: fill(text, found, accepted) });
      if (errors.length === 0) return accepted;
      return { status: "typechecked", message: `The proof holds, but it breaks the file:\n${listErrors(errors)}` };
    },
  };
}

/** Takes the targets from the top, so that each may use those filled before it. */
export async function proveFile(given: string, { lean, prove, learn }: FileProver): Promise<FileResult> {
  const { targets, skipped, errors } = await lean.targets({ text: given });
  if (errors.length > 0) throw new InputError(`The file has errors of its own:\n${listErrors(errors)}`);
  const results: ProveResult[] = [];
  let text = given;
  for (const { name, line } of targets) {
    const open = results.filter(({ status }) => status !== "proved").length;
    const found = (await lean.targets({ text })).targets[open] as SorryTarget;
    const outcome = await prove(name === "example" ? `example:${line}` : name, fileTarget(text, found, lean));
    const head = text.slice(found.declaration.start, found.body.start);
    const placed = <Row extends ProofRow>(row: Row): Row => ({ ...row, declaration: head + (row.proof ?? "sorry") });
    const result = { ...placed(outcome), trajectories: outcome.trajectories.map(placed) };
    if (hasProof(result)) text = fill(text, found, result);
    learn(result);
    results.push(result);
  }
  return { text, results, skipped };
}
