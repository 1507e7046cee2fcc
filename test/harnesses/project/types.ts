import type { Scorer } from "autoevals";
import { MathAnswer } from "covcal/autoevals";
import { mathAnswer } from "covcal/promptfoo";
import type { AssertionValueFunction } from "promptfoo";

export const scorer: Scorer<string, { input: string }> = MathAnswer;
export const assertion: AssertionValueFunction = mathAnswer;
