import type { Value, ValueOf } from "../values/value.js";
import { spreadNames } from "./collections.js";
import type { Marker } from "./marker.js";
import { by, incorrect, isCorrect, type Outcome, orElse } from "./outcome.js";
import { isLetterName, usesLetter } from "./problem.js";
import { asRelation, sameRelation } from "./relations.js";

type Named = ValueOf<"named">;

/** Whether two different names can be for the same thing. */
function areAliases(answer: Named, reference: Named, problem: string): boolean {
  const [a, b] = [answer.name, reference.name];
  const extreme = (name: string): string | undefined =>
    /max|min|larg|small|great|least/
      .exec(name)?.[0]
      .replace(/larg|great/, "max")
      .replace(/small|least/, "min");
  if (extreme(a) && extreme(b)) return extreme(a) === extreme(b);
  if (!answer.target && !reference.target) return ` ${a} `.includes(` ${b} `) || ` ${b} `.includes(` ${a} `);
  if (!answer.target || !reference.target) return true;
  if ((answer.target.kind === "apply") !== (reference.target.kind === "apply")) {
    return [a, b].every((name) => !name.includes("(")) && (a === "y" || b === "y" || a.charAt(0) === b.charAt(0));
  }
  // S and S_max, A and ∠A, ∠ABC and ∠CBA.
  const [first, second] = [a.replace("∠", ""), b.replace("∠", "")];
  if (first === second || first.startsWith(`${second}_`) || second.startsWith(`${first}_`)) return true;
  if (a.startsWith("∠") && b.startsWith("∠"))
    return [...first].reverse().join("") === second || first === second[1] || second === first[1];
  // A name that the problem does not use was made up by whoever wrote it.
  if (problem === "" || !isLetterName(a) || !isLetterName(b) || /^[xyz]{2}$/.test(a + b)) return false;
  return !(usesLetter(problem, a) && usesLetter(problem, b));
}

/** At least one side is named. */
export function compareNamed(answer: Value, reference: Value, marker: Marker): Outcome {
  if (answer.kind === "named" && reference.kind === "named") {
    const values = marker.compare(answer.value, reference.value);
    if (answer.name === reference.name) return values;
    const [spread, otherSpread] = [spreadNames(answer), spreadNames(reference)];
    if (spread && otherSpread) return marker.compare(spread, otherSpread);
    if (isCorrect(values) && areAliases(answer, reference, marker.problem)) return by("The names differ.", values);
    const [a, b] = [asRelation(answer), asRelation(reference)];
    const failure = isCorrect(values) ? incorrect("The value is given to another name.") : values;
    return a && b ? orElse(failure, () => sameRelation(a, b)) : failure;
  }
  const named = (answer.kind === "named" ? answer : reference) as Named;
  const other = named === answer ? reference : answer;
  const inner = (other.kind === "list" && other.items.length > 1 && spreadNames(named)) || named.value;
  const outcome = named === answer ? marker.compare(inner, reference) : marker.compare(answer, inner);
  return by("The name is left out on one side.", outcome);
}
