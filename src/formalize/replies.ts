import { PRELUDE_SUMMARY } from "../lean/prelude.js";
import type { Message, ModelClient } from "../models/types.js";
import type { Draft, FormalizeTask } from "./types.js";

/** What the prelude offers in place of Mathlib, in a model's terms. */
export const CORE_LEAN = `Only core Lean 4 is there: no Mathlib, ℝ, Set, Finset, ∑ or |x|. There are ℕ, ℤ, ℚ, List, Nat.gcd, Nat.lcm, Rat.abs, Rat.floor, Rat.ceil, q.num, q.den, and:
${PRELUDE_SUMMARY}`;

/** The contents of each code fence, one left open included. A reply with none is all code. */
export function codeBlocks(reply: string): string[] {
  const blocks = [...reply.matchAll(/```[\w ]*\r?\n([\s\S]*?)(?:```|$)/g)].map(([, code = ""]) => code);
  return blocks.length > 0 ? blocks : [reply];
}

const MAX_ERROR_LENGTH = 2000;
/** As in the paper: a first try stays close to the likeliest statement, and a repair must move away from it. */
const TEMPERATURE = { first: 0.2, repair: 0.7 };

interface Conversation {
  model: ModelClient;
  task: FormalizeTask;
  messages: Message[];
  statements: number;
  read(reply: string): Draft | null;
  /** What to tell a model whose reply held no statement. */
  reminder: string;
}

/** Draws statements, and gives each ill-typed one a single repair, with Lean's message. */
export async function draftAndRepair({
  model,
  task,
  messages,
  statements,
  read,
  reminder,
}: Conversation): Promise<Draft[]> {
  const replies = await model.complete({ messages, n: statements, temperature: TEMPERATURE.first });
  const drafts = await Promise.all(
    replies.map(async ({ text, truncated }, index) => {
      if (/^\W*NONE\W*$/.test(text)) return null;
      // A statement that was cut short may be well typed and lack a condition.
      const draft = truncated ? null : read(text);
      const error = draft ? await task.typeError(draft.predicate) : reminder;
      if (error === undefined) return draft;
      const complaint = draft
        ? `Lean rejects that:\n\n${error.slice(0, MAX_ERROR_LENGTH)}\n\nMend it, and reply in the same form.`
        : error;
      const [repair] = await model.complete({
        messages: [...messages, { role: "assistant", content: text }, { role: "user", content: complaint }],
        first: index,
        temperature: TEMPERATURE.repair,
      });
      return (repair && !repair.truncated ? read(repair.text) : null) ?? draft;
    }),
  );
  return drafts.filter((draft) => draft !== null);
}

export function identityOf(
  kind: string,
  version: number,
  model: ModelClient,
  statements: number,
): Record<string, unknown> {
  return { kind, version, statements, ...model.identity, temperature: TEMPERATURE };
}
