import type { Agent, Prompt, Session } from "./agent.js";
import { fenced, paragraphs, showAttempt, showFile, showTheorem } from "./wording.js";

/** OProver's round state: the retrieved proofs, the statement, the last attempt and Lean's errors on it. */
export function oproverAgent({ target, retrieved, rounds, ask }: Session): Agent {
  return {
    async propose() {
      const last = rounds.at(-1);
      const content = paragraphs(
        retrieved.length > 0 && `Verified proofs:\n${retrieved.map((code) => fenced(code)).join("\n")}`,
        showFile(target),
        `Prove:\n${showTheorem(target)}`,
        last && showAttempt("Last attempt", last),
        "Reply with the whole theorem and its proof in a lean4 block.",
      );
      const prompt: Prompt = [{ role: "user", content }];
      return { prompt, reply: await ask(prompt) };
    },
    explain: ({ errors }) => errors,
  };
}
