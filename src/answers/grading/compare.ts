import { spend } from "../limits.js";
import type { Value } from "../values/value.js";
import { compareChoices } from "./choices.js";
import { compareLists, inOrder } from "./collections.js";
import { compareQualified } from "./conditions.js";
import type { Marker } from "./marker.js";
import { compareNamed } from "./names.js";
import { compareNumerals, compareRatios, compareScalars, compareTimes } from "./numbers.js";
import { by, DIFFERENT, every, incorrect, isCorrect, type Outcome } from "./outcome.js";
import { compareQuantities } from "./quantities.js";
import { compareIntervals, compareRelations } from "./relations.js";
import { compareLetterLists, compareWords, deniesExistence } from "./words.js";

/** Picks the rule for two values, peeling decorations from the outside in. */
function dispatch(answer: Value, reference: Value, marker: Marker): Outcome {
  if (answer.kind === "rational" && reference.kind === "rational") return compareScalars(answer, reference, marker);
  if (answer.kind === "tuple" && reference.kind === "tuple") return inOrder(answer.items, reference.items, marker);
  const kinds = [answer.kind, reference.kind];
  if (kinds.includes("qualified")) return compareQualified(answer, reference, marker);
  if (reference.kind === "list" && reference.alternatives && answer.kind !== "list") {
    const restated = every(reference.items, (item) => marker.compare(answer, item));
    if (isCorrect(restated)) return by("The reference says one thing in two ways.", restated);
  }
  const lettered = compareChoices(answer, reference, marker) ?? compareLetterLists(answer, reference);
  if (lettered) return lettered;
  if (deniesExistence(answer, reference, marker.problem)) return by("That there is none is read as no.");
  if (kinds.includes("relation")) return compareRelations(answer, reference, marker);
  if (kinds.includes("named")) return compareNamed(answer, reference, marker);
  if (kinds.includes("intervals")) return compareIntervals(answer, reference, marker);
  if (kinds.includes("list")) return compareLists(answer, reference, marker);
  if (kinds.includes("quantity")) return compareQuantities(answer, reference, marker);
  if (kinds.includes("numeral")) return compareNumerals(answer, reference);
  if (kinds.includes("words")) return compareWords(answer, reference);
  if (answer.kind === "time") return compareTimes(answer, reference);
  if (reference.kind === "time") return compareTimes(reference, answer);
  if (kinds.includes("ratio")) return compareRatios(answer, reference, marker);
  if (answer.kind === "matrix" && reference.kind === "matrix") {
    if (answer.rows.length !== reference.rows.length) return incorrect("The matrices differ in shape.");
    return inOrder(answer.rows.flat(), reference.rows.flat(), marker);
  }
  const isScalar = (value: Value) => value.kind === "rational" || value.kind === "expression";
  return isScalar(answer) && isScalar(reference) ? compareScalars(answer, reference, marker) : DIFFERENT;
}

export function compareValues(answer: Value, reference: Value, problem: string): Outcome {
  const marker: Marker = {
    problem,
    compare(first, second) {
      spend(10);
      return dispatch(first, second, marker);
    },
  };
  return marker.compare(answer, reference);
}
