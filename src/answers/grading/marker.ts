import type { Value } from "../values/value.js";
import type { Outcome } from "./outcome.js";

/** What each rule needs: the problem's text, and a way to compare the parts of a value. */
export interface Marker {
  /** Empty when the caller gave none. */
  readonly problem: string;
  compare(answer: Value, reference: Value): Outcome;
}

/** The answer or the reference, as written and as read. */
export interface Side {
  text: string;
  value: Value;
}
