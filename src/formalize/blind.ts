import type { ModelClient } from "../models/types.js";
import { CORE_LEAN, codeBlocks, draftAndRepair, identityOf } from "./replies.js";
import type { Draft, Formalizer } from "./types.js";

const FORM = `Reply with the predicate in a \`\`\`lean fence. If you can, add a second fence that starts with \`by\` and proves the predicate at the right answer, without naming that answer. If the problem cannot be stated, reply NONE.`;

function instructions(hasMathlib: boolean): string {
  return `State a math problem in Lean 4 as one predicate, \`fun answer : T => …\`, that holds for the right answer and for no other.
Translate the problem; do not solve it. A predicate that only names a value is thrown away.

${hasMathlib ? "Mathlib is imported." : CORE_LEAN}

T is one of:
- ℚ for a number, even a whole one${hasMathlib ? " (ℝ where it may be irrational)" : ""}. Subtraction in ℕ and division in ℕ or ℤ round, so cast to ℚ first.
- ℚ for a square root too. Then use only the answer's sign and square: \`0 < answer ∧ answer ^ 2 = 3 ^ 2 + 5 ^ 2\`.
- ℚ for a numeral in another base, with its digits read as a decimal number: \`answer = (ofDigits 10 (digits 8 (6 * 7)) : ℕ)\`.
- ℚ × ℚ, ℚ × ℚ × ℚ and so on for a point or a vector.
- List ℚ for all solutions: \`∀ x : ℚ, x ∈ answer ↔ x ^ 2 = 9\`.
- ℚ → ℚ for an expression in a variable: \`∀ x : ℚ, answer x = (x + 1) * (x - 1)\`.

Example. Five pens and a 2 dollar pad cost 17 dollars. What do three pens cost?
\`\`\`lean
fun answer : ℚ => ∀ pen : ℚ, 5 * pen + 2 = 17 → answer = 3 * pen
\`\`\`

${FORM}`;
}

/** The last predicate in a reply, with the proof that follows it. */
export function readDraft(reply: string): Draft | null {
  const blocks = codeBlocks(reply);
  const start = /(?<=^[ \t]{0,20}|:=\s{0,20}|`)(?:fun|λ) ?\(? ?answer\b/m;
  const index = blocks.findLastIndex((block) => start.test(block));
  const block = blocks[index];
  if (block === undefined) return null;
  const [code = ""] = block.slice(block.search(start)).split(/`|^(?:theorem|lemma|example|#\w+)\b/m);
  const [predicate = "", ownProof] = code.split(/^(?=by\b)/m);
  const proof = ownProof ?? blocks.slice(index + 1).find((later) => /^\s*by\b/.test(later));
  return { predicate: predicate.trim(), ...(proof && { proof: proof.trim() }) };
}

/** A model that sees the problem, never a candidate, and writes `statements` predicates (1 by default). */
export function blindFormalizer(model: ModelClient, { statements = 1 }: { statements?: number } = {}): Formalizer {
  return {
    identity: identityOf("blind", 1, model, statements),
    async formalize(task) {
      return draftAndRepair({
        model,
        task,
        statements,
        messages: [
          { role: "system", content: instructions(await task.hasMathlib()) },
          { role: "user", content: task.problem },
        ],
        read: readDraft,
        reminder: `That held no predicate \`fun answer : T => …\`. ${FORM}`,
      });
    },
  };
}
