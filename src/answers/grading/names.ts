import { attempt, LIMITS } from "../limits.js";
import { tokenize } from "../syntax/lexer.js";
import { isConstant } from "../syntax/tree.js";
import { CONDITION_WORDS, wordSet } from "../syntax/vocabulary.js";
import { bareValue } from "../values/parse.js";
import type { Value, ValueOf } from "../values/value.js";
import { spreadNames } from "./collections.js";
import type { Marker } from "./marker.js";
import { by, incorrect, isCorrect, type Outcome, orElse, undecided } from "./outcome.js";
import { asRelation, sameRelation } from "./relations.js";

type Named = ValueOf<"named">;

/** The letters that a problem uses as variables. */
export function lettersOf(problem: string): Set<string> {
  const tokens = attempt(() => tokenize(problem.slice(0, LIMITS.answerLength), { lettersAreVariables: true })) ?? [];
  const isArticle = (index: number): boolean =>
    /^[aA]$/.test(tokens[index]?.text ?? "") &&
    tokens[index + 1]?.kind === "word" &&
    !/\$[aA]\b|\\\( ?[aA]\b/.test(problem);
  return new Set(tokens.filter(({ kind }, index) => kind === "letter" && !isArticle(index)).map(({ text }) => text));
}

/** Whether two different names can be for the same thing. */
function areAliases(answer: Named, reference: Named, problem: string): boolean {
  const [a, b] = [answer.name, reference.name];
  const extreme = (name: string): string | undefined =>
    /max|min|larg|small|great|least/
      .exec(name)?.[0]
      .replace(/larg|great/, "max")
      .replace(/small|least/, "min");
  if (extreme(a) && extreme(b)) return extreme(a) === extreme(b);
  if (!answer.target && !reference.target) return a.includes(b) || b.includes(a);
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
  const letters = problem && a.length === 1 && b.length === 1 ? lettersOf(problem) : null;
  return letters !== null && !(letters.has(a) && letters.has(b)) && !/^[xyz]{2}$/.test(a + b);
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

/** A condition made only of these, and of letters, says what the letters range over and no more. */
const DOMAIN_WORDS = wordSet(`
  for where with all any some every each an is are being and in arbitrary constant constants integer integers real reals
  number numbers positive natural nonnegative non negative - whole value values of the parameter fixed ∀ ∈ ℤ ℕ ℝ ℚ ℤ+ ^ _ + *
`);
const isDomain = (condition: string[]): boolean =>
  condition
    .join(" ")
    .replace(/\b([nk]) (?:≥ [01]|> 0)(?= |$)/, "$1")
    .split(" ")
    .every((word, index, words) => {
      if (word === "negative") return words[index - 1] === "non" || words[index - 1] === "-";
      return DOMAIN_WORDS.has(word) || /^[a-zA-Z]$/.test(word) || (/^[>0]$/.test(word) && condition.includes("_"));
    });

/** "3, when x = 2" and "5 (approximately)" state one number, while "1 if n is odd" states a case. */
function isRemark({ value, condition }: ValueOf<"qualified">, problem: string): boolean {
  const bare = bareValue(value);
  if (bare.kind !== "rational" && !(bare.kind === "expression" && isConstant(bare.tree))) return false;
  if (condition[0] === "\\mod") return /mod|remainder|residue/i.test(problem);
  if (CONDITION_WORDS.has(condition[0] ?? "") && !/^(?:when|with)$/.test(condition[0] ?? "")) return false;
  const branches =
    /^(?:or|if|odd|even|not|no|otherwise|unless|except|maybe|perhaps|possibly|least|most|more|less|[<>≤≥≠])$/;
  return !condition.some((word, index) => branches.test(word) || (index > 0 && word === "when"));
}

const essence = (condition: string[]): string =>
  condition.filter((word) => !CONDITION_WORDS.has(word) && word !== "is").join(" ");

/** At least one side has a condition. */
export function compareQualified(answer: Value, reference: Value, marker: Marker): Outcome {
  const sides = [answer, reference];
  const [a = answer, b = reference] = sides.map((side) => (side.kind === "qualified" ? side.value : side));
  const values = marker.compare(a, b);
  if (!isCorrect(values)) return values;
  if (answer.kind === "qualified" && reference.kind === "qualified") {
    const excepts = sides.map(
      (side) => side.kind === "qualified" && side.condition.some((word) => /^(?:except|unless)$/.test(word)),
    );
    if (essence(answer.condition) === essence(reference.condition) && excepts[0] === excepts[1]) return values;
  }
  const harmless = sides.every(
    (side) => side.kind !== "qualified" || isDomain(side.condition) || isRemark(side, marker.problem),
  );
  return harmless ? by("A remark on the value is left out.", values) : undecided("The conditions on the value differ.");
}
