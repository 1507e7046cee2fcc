import type { CheckResult, FileContext, LeanPool } from "../lean/types.js";
import type { Proof } from "./records.js";
import { openedBy, splitCommands } from "./source.js";

/** A theorem to prove. Every proof goes through `check`, which holds the statement fixed. */
export interface Target {
  name: string;
  /** The proposition, with its binders quantified. */
  statement: string;
  /** What stands between the name and `:=`. */
  signature: string;
  /** The declaration as a model is shown it. */
  declaration: string;
  /** Namespaces that its proof may take as open. */
  opens: string[];
  /** The names that its file declares, and the compacted text of the file's other commands. */
  declared: ReadonlySet<string>;
  /** Present for a theorem in a user's file, with the text that precedes it. */
  file?: { context: FileContext; before: string };
  /** With no proof, the tactics are tried. */
  check(proof?: Proof): Promise<CheckResult>;
}

const ROW_NAME = "goal";

export function renderProof(statement: string, { proof, lemmas }: Proof, name: string = ROW_NAME): string {
  return `${lemmas ? `${lemmas}\n\n` : ""}theorem ${name} : ${statement} := ${proof}`;
}

export const withOpens = (opens: string[], term: string): string =>
  opens.length === 0 ? term : `open ${opens.join(" ")} in\n${term}`;

/** Benchmarks give a whole unfinished theorem under a header, where we expect a proposition. */
function readStatement(text: string): Pick<Target, "statement" | "opens"> {
  const { lead, commands } = splitCommands(`${text.trim()} := sorry`);
  const theorem = commands.at(-1)?.theorem;
  const onlyHeader = commands.slice(0, -1).every(({ keyword }) => ["import", "open", "set_option"].includes(keyword));
  if (!theorem || lead.trim() || !onlyHeader) return { statement: text, opens: [] };
  const opens = openedBy(commands);
  const { binders, type } = theorem;
  return { statement: withOpens(opens, binders ? `∀ ${binders}, ${type}` : type), opens };
}

export function rowTarget(text: string, lean: LeanPool): Target {
  const { statement, opens } = readStatement(text);
  return {
    name: ROW_NAME,
    statement,
    signature: `: ${statement}`,
    declaration: renderProof(statement, { proof: "sorry" }),
    opens,
    declared: new Set(),
    check: (proof) => lean.check({ statement, ...proof }),
  };
}
