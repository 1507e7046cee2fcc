import pMap from "p-map";
import { InputError } from "../errors.js";
import type { Evidence } from "../evidence/observation.js";
import { asProof } from "./automation/attempts.js";
import { EVALUATE } from "./automation/cases.js";
import { enclose } from "./checks.js";
import type { CheckRequest, CheckResult, LeanPool } from "./types.js";

export interface KeptProof {
  /** What the proof is about, for a comment above it. */
  label: string;
  /** Where it was read, for errors. */
  where: string;
  evidence: Evidence;
}

const AT_ONCE = 64;

/** What evaluation proved is evaluated again: run as a tactic, without the shortcuts, it might miss the deadline. */
async function recheck(request: CheckRequest, pool: LeanPool): Promise<CheckResult> {
  if (request.proof === asProof([EVALUATE]) && !request.lemmas) {
    const result = await pool.check({ statement: request.statement });
    if (result.status === "proved" && result.proof === request.proof) return result;
  }
  return pool.check(request);
}

/**
 * A self-contained Lean file with a theorem for each proof or refutation among `kept`; other evidence is left out.
 * Each is checked again first, so text from a file of unknown origin cannot put a command into the output.
 * @throws {InputError} If Lean does not accept one of them.
 */
export async function exportProofs(kept: KeptProof[], pool: LeanPool): Promise<{ text: string; theorems: number }> {
  const settled = kept.filter(({ evidence }) => ["proved", "refuted"].includes(evidence.status));
  const write = async ({ label, where, evidence }: KeptProof, index: number): Promise<string> => {
    const { status, statement: stated, proof, lemmas } = evidence;
    if (stated === undefined || proof === undefined) {
      throw new InputError(`${where}: ${label} is ${status}, but has no statement and proof to export.`);
    }
    const statement = `${status === "refuted" ? "¬" : ""}${enclose(stated)}`;
    const result = await recheck({ statement, proof, lemmas }, pool);
    if (result.status !== "proved") {
      throw new InputError(`${where}: Lean does not accept the proof of ${label}: ${result.message ?? result.status}`);
    }
    const name = `Proof${index + 1}`;
    // Both start a line, as they did when they were checked: Lean's parser reads columns.
    const theorem = `theorem ${status} :\n${statement} :=\n${proof}`;
    const lines = [`-- ${label.replace(/\p{Cc}/gu, " ")}`, `namespace ${name}`, result.lemmas, theorem, `end ${name}`];
    return `${lines.filter(Boolean).join("\n")}\n`;
  };
  const theorems = await pMap(settled, write, { concurrency: AT_ONCE });
  return { text: [await pool.preamble(), ...theorems].join("\n"), theorems: theorems.length };
}
