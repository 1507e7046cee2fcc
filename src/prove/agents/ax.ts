import { PRELUDE_SUMMARY } from "../../lean/prelude.js";
import { ModelError } from "../../models/index.js";
import type { Reply } from "../../models/types.js";
import type { ResolvedSettings } from "../settings.js";
import { runCall, type SearchTool } from "../tools.js";
import type { Agent, Prompt, Session } from "./agent.js";
import { clip, fenced, MAX_FEEDBACK, paragraphs, showAttempt, showFile, showTheorem } from "./wording.js";

export interface AxParts {
  settings: Pick<ResolvedSettings, "memory" | "history" | "review" | "rounds">;
  tools: SearchTool[];
  /** The pool's identity, so that the prompt names the Lean that is really there. */
  lean: Record<string, string | number>;
}

const MAX_CALLS = 8;

const NOTEBOOK = `You keep the notes of someone who is proving a Lean theorem. Rewrite them to take in one more failed attempt.
Keep every lesson that still holds. Record facts only: what was tried, why it failed, which names exist and which do not.
Suggest no plan. Reply with the notes alone, in at most 15 short lines.`;

const REVIEW = `Lean's kernel has accepted this proof. Compare it with the task. Reject it only if it proves a different
statement, or leaves a step as a placeholder; style is no reason. Give your reason in a line or two, and end with
"VERDICT: APPROVE" or "VERDICT: REJECT".`;

const chat = (system: string, user: string): Prompt => [
  { role: "system", content: system },
  { role: "user", content: user },
];

function instructions({ target }: Session, { lean, settings }: AxParts): string {
  const library = lean.imports
    ? `The imports are ${lean.imports}.`
    : "Mathlib is not there; omega, simp, grind and decide are.";
  return paragraphs(
    `You prove theorems in Lean ${lean.version}. ${target.file ? "The file's imports are all that you have." : library}`,
    !target.file && `These are defined too:\n${PRELUDE_SUMMARY}`,
    "End your reply with one lean4 block that holds the whole theorem, its statement unchanged, and its proof. " +
      "Helper theorems may come before it; definitions, axioms and native_decide may not.",
    settings.rounds > 1
      ? "A proof with a hole does not count, but you will be shown the goal at each `sorry`."
      : "You have one attempt, so finish the proof.",
  );
}

/** AxProverBase's design: a proposer with one round of searches, a reviewer and a memory. */
export function axAgent(session: Session, parts: AxParts): Agent {
  const { target, rounds, ask } = session;
  const { settings } = parts;
  let { tools } = parts;
  let notes = "";

  /** The last attempt is always shown in full, so a memory covers only those before it. */
  async function recall(): Promise<string | undefined> {
    const earlier = rounds.slice(0, -1).reverse();
    if (settings.memory === "none" || !earlier[0]) return undefined;
    if (settings.memory === "history") {
      const kept = earlier.slice(0, settings.history - 1);
      return paragraphs(...kept.map((round, age) => showAttempt(`Attempt ${earlier.length - age}`, round)));
    }
    const news = paragraphs(showTheorem(target), `Notes:\n${notes || "(none)"}`, showAttempt("Attempt", earlier[0]));
    notes = clip((await ask(chat(NOTEBOOK, news))).text.trim(), MAX_FEEDBACK) || notes;
    return notes && `Your notes on earlier attempts:\n${notes}`;
  }

  async function askWithTools(prompt: Prompt): Promise<Reply> {
    if (tools.length === 0) return ask(prompt);
    try {
      return await ask(
        prompt,
        tools.map(({ run, ...tool }) => tool),
      );
    } catch (error) {
      // Servers that cannot call tools refuse the whole request, each in its own way.
      const refused =
        error instanceof ModelError && ([400, 422].includes(error.status ?? 0) || /tool/i.test(error.message));
      if (!refused) throw error;
      tools = [];
      return ask(prompt);
    }
  }

  async function review(code: string): Promise<string | undefined> {
    const task = `The task:\n${showTheorem(target)}\n\nThe proof:\n${fenced(code)}`;
    const { text } = await ask(chat(REVIEW, task));
    const verdict = [...text.matchAll(/VERDICT\W{0,9}(APPROVE|REJECT)/gi)].at(-1)?.[1];
    return verdict?.toUpperCase() === "REJECT" ? `Lean accepts this, but the reviewer does not:\n${text}` : undefined;
  }

  return {
    async propose() {
      const last = rounds.at(-1);
      const system = instructions(session, parts);
      const task = paragraphs(
        showFile(target),
        `Prove:\n${showTheorem(target)}`,
        last && showAttempt("Your last attempt", last),
        await recall(),
      );
      const prompt = chat(system, task);
      const reply = await askWithTools(prompt);
      if (reply.toolCalls.length === 0) return { prompt, reply };
      const found = await Promise.all(reply.toolCalls.slice(0, MAX_CALLS).map((call) => runCall(call, tools, target)));
      const informed = chat(
        system,
        paragraphs(task, "Your searches:", ...found, "No searches remain. Write the proof."),
      );
      return { prompt: informed, reply: await ask(informed) };
    },
    explain: ({ errors, goals }) =>
      paragraphs(errors, ...goals.map((goal, index) => `The goal at sorry ${index + 1}:\n${goal}`)),
    ...(settings.review && { review }),
  };
}
