import type { ModelClient } from "../models/types.js";
import { CORE_LEAN, draftAndRepair, identityOf } from "./replies.js";
import { abstractAnswer, forCoreLean, readTheorem } from "./theorem.js";
import type { Formalizer } from "./types.js";

const FORM =
  "Give the theorem in a ```lean4 fence, ending in `:= by sorry`, with the answer alone on one side of its conclusion.";

/** The paper's way: a model sees the problem with one class's answer, and writes `statements` theorems (4 by default). */
export function perClassFormalizer(model: ModelClient, { statements = 4 }: { statements?: number } = {}): Formalizer {
  return {
    identity: identityOf("per-class", 1, model, statements),
    perClass: true,
    async formalize(task) {
      const { problem, answer = "" } = task;
      const hasMathlib = await task.hasMathlib();
      const request = [
        "Please autoformalize the following problem in Lean 4. Use the theorem name: candidate_answer.",
        `${problem} Show that it is ${answer}.`,
        ...(hasMathlib ? [] : [CORE_LEAN]),
        FORM,
      ];
      return draftAndRepair({
        model,
        task,
        statements,
        messages: [
          { role: "system", content: "You are an expert in mathematics and Lean 4." },
          { role: "user", content: request.join("\n\n") },
        ],
        read(reply) {
          const theorem = readTheorem(reply);
          return theorem ? { predicate: abstractAnswer(hasMathlib ? theorem : forCoreLean(theorem), answer) } : null;
        },
        reminder: `That held no theorem. ${FORM}`,
      });
    },
  };
}
