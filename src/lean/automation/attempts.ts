import type { Description } from "../protocol.js";
import { EVALUATE, isBeyondAlgebra, type Script } from "./cases.js";
import { node, readFormula } from "./formula.js";
import { withFuel } from "./fuel.js";
import { guessTruth } from "./models.js";
import { Planner } from "./planner.js";

/** Tactics that may prove a goal, or with `negated` its negation. */
export interface Attempt {
  negated: boolean;
  script: Script;
}

const PLAN_STEPS = 1_500_000;

/** How the paper's tactics are used, where the imports have them. */
const MATHLIB: Record<string, Attempt[]> = {
  norm_num: [false, true].map((negated) => ({ negated, script: ["intros", "norm_num"] })),
  linarith: [{ negated: false, script: ["intros", "linarith"] }],
  nlinarith: [{ negated: false, script: ["intros", "nlinarith"] }],
  ring_nf: [{ negated: false, script: ["intros", "ring_nf"] }],
  aesop: [{ negated: false, script: ["aesop"] }],
};

/** `grind`'s library of lemmas is slow to search, and plain arithmetic needs none of it. */
function tacticFor(description: string): string {
  const has = (operators: string): boolean => new RegExp(`"(${operators})"`).test(description);
  const splits = has("abs|if|or|iff|contains|min|max") ? " (splits := 40)" : "";
  const only = has("opaque|contains|min|max|cast|tuple|cons|nil|apply|Nat|Int") ? "" : " only";
  return `grind${splits}${only}${has("abs") ? " [Rat.abs]" : ""}`;
}

/** Returns whether `grind` has had its chance: it was given the goal itself, with every lemma that could help. */
function* planned({ formula: described, equations, restated }: Description): Generator<Attempt, boolean> {
  const formula = withFuel(PLAN_STEPS, () => readFormula(described));
  if (!formula) return false;
  const negated = withFuel(PLAN_STEPS, () => guessTruth(formula)) === false;
  const text = JSON.stringify(described);
  const tactic = tacticFor(text);
  const opening = [
    ...(restated ? [`change ${negated ? `¬(${restated})` : restated}`] : []),
    ...equations.map((equation) => `have : ${equation} := by ${EVALUATE}`),
  ];
  let written = false;
  for (const guided of [true, false]) {
    const script = withFuel(PLAN_STEPS, () =>
      new Planner(tactic, guided).prove(negated ? node("not", formula) : formula),
    );
    if (script) yield { negated, script: [...opening, ...script] };
    written = script !== undefined;
  }
  return written && !negated && withFuel(PLAN_STEPS, () => isBeyondAlgebra({ formula })) === false;
}

/** What to try on a goal, best first. Each is worked out only when those before it have failed. */
export function* attempts(description: Description | null, tactics: string[]): Generator<Attempt> {
  const triedGrind = description !== null && (yield* planned(description));
  yield* tactics.flatMap((tactic) => MATHLIB[tactic] ?? []);
  if (!triedGrind) yield { negated: false, script: ["grind"] };
}

export const asProof = (script: Script): string =>
  script.length === 1 ? `by ${script[0]}` : ["by", ...script].join("\n  ");
