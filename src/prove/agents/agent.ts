import type { Reply, Tool } from "../../models/types.js";
import type { Round } from "../records.js";
import type { Target } from "../target.js";
import type { Verification } from "../verify.js";

export type Prompt = Round["prompt"];

/** One rollout's view of the world. `ask` throws when a cap is reached, which ends the rollout. */
export interface Session {
  target: Target;
  retrieved: string[];
  /** The refused attempts so far, oldest first. */
  rounds: readonly Round[];
  ask(prompt: Prompt, tools?: Tool[]): Promise<Reply>;
}

/** The parts of the loop in which the designs differ. An agent is made anew for each rollout. */
export interface Agent {
  propose(): Promise<{ prompt: Prompt; reply: Reply }>;
  explain(refusal: Verification): string;
  /** An objection to code that the kernel accepted. It can refuse a proof, never make one. */
  review?(code: string): Promise<string | undefined>;
}
