import { isConstant } from "../syntax/tree.js";
import { CONDITION_WORDS, wordSet } from "../syntax/vocabulary.js";
import { bareValue } from "../values/parse.js";
import type { Value, ValueOf } from "../values/value.js";
import type { Marker } from "./marker.js";
import { by, isCorrect, type Outcome, undecided } from "./outcome.js";
import { isLetterName } from "./problem.js";

type Qualified = ValueOf<"qualified">;

/** A condition made only of these, and of letters, says what the letters range over and no more. */
const DOMAIN_WORDS = wordSet(`
  for where with all any some every each an is are being and in arbitrary constant constants integer integers real reals
  number numbers positive natural nonnegative whole value values of the parameter fixed ∀ ∈ ℤ ℕ ℝ ℚ ^ _ + *
`);

interface Domain {
  /** `null` where the condition does not say. */
  whole: boolean | null;
  signed: boolean;
  /** It holds an inequality on a parameter, which the other side may not leave out. */
  bounded: boolean;
}

function domainOf(condition: string[], problem: string): Domain | null {
  const written = condition
    .join(" ")
    .replace(/non (?:- )?negative/, "nonnegative")
    .replace("ℕ ∪ \\{ 0 \\}", "ℕ")
    // Where the problem is about primes, saying so again adds nothing.
    .replace(/primes?|\\mathbb\{P\}/, (word) =>
      /\bprimes?\b/i.test(problem) && condition.includes("p") ? "natural" : word,
    );
  const text = written.replace(/(?:≥ [01]|> 0)(?= |$)/g, "positive");
  if (!text.split(" ").every((word) => DOMAIN_WORDS.has(word) || isLetterName(word))) return null;
  return {
    whole: /integer|natural|whole|[ℤℕ]|∈ [ZN]/.test(text) ? true : /real|ℝ|∈ R/.test(text) ? false : null,
    signed: /positive|natural|nonnegative|ℕ|∈ N|\+/.test(text),
    bounded: /\b[^nk_ ] [≥>]/.test(written),
  };
}

function conflict(a: Domain, b: Domain): boolean {
  if ([a, b].some(({ whole, signed }) => whole === null && !signed)) return a.bounded || b.bounded;
  return a.signed !== b.signed || (a.whole !== null && b.whole !== null && a.whole !== b.whole);
}

/** "3, when x = 2" and "5 (approximately)" state one number, while "1 if n is odd" states a case. */
function isRemark({ value, condition }: Qualified, problem: string): boolean {
  const bare = bareValue(value);
  const [first = ""] = condition;
  if (bare.kind !== "rational" && bare.kind !== "ratio" && !(bare.kind === "expression" && isConstant(bare.tree)))
    return false;
  if (first === "\\mod") return /mod|remainder|residue/i.test(problem);
  if (first === "and" || (CONDITION_WORDS.has(first) && first !== "when" && first !== "with")) return false;
  const branches =
    /^(?:or|also|if|odd|even|not|no|otherwise|unless|except|maybe|perhaps|possibly|least|most|more|less|wrong|incorrect|rejected|extraneous|remainder|[<>≤≥≠])$/;
  return !condition.some((word, index) => branches.test(word) || (index > 0 && word === "when"));
}

function mayBeLeftOut(side: Qualified, problem: string): boolean {
  const domain = domainOf(side.condition, problem);
  if (!domain || domain.bounded) return isRemark(side, problem);
  // The integers above 2 are not the x above 2.
  const isRealRange =
    side.value.kind === "named" && side.value.value.kind === "intervals" && !/^[nmkNL]$/.test(side.value.name);
  return !(domain.whole && isRealRange) || /integer|natural|whole|mathbb\{[ZN]/i.test(problem);
}

/** "if n is odd" and "for odd n" say the same. */
const essence = (condition: string[]): string =>
  condition
    .filter((word) => /^(?:except|unless)$/.test(word) || !(CONDITION_WORDS.has(word) || word === "is"))
    .join(" ")
    .replace(/\b(odd|even) ([a-z])\b/g, "$2 $1");

function conditionsAgree(sides: Qualified[], problem: string): boolean {
  const [a, b] = sides.map(({ condition }) => domainOf(condition, problem));
  if (!a || !b) return sides.every((side) => mayBeLeftOut(side, problem));
  // As bounds, c > 0 and c ≥ 0 differ.
  const bounds = sides.map(({ condition }) => /[≥>] \d/.exec(condition.join(" "))?.[0]);
  return !conflict(a, b) && !(a.bounded && b.bounded && bounds[0] !== bounds[1]);
}

/** At least one side has a condition. */
export function compareQualified(answer: Value, reference: Value, marker: Marker): Outcome {
  const [a = answer, b = reference] = [answer, reference].map((side) =>
    side.kind === "qualified" ? side.value : side,
  );
  const values = marker.compare(a, b);
  if (!isCorrect(values)) return values;
  const sides = [answer, reference].filter((side) => side.kind === "qualified");
  const [first, second] = sides.map(({ condition }) => essence(condition));
  if (first === second) return values;
  return conditionsAgree(sides, marker.problem)
    ? by("A remark on the value is left out.", values)
    : undecided("The conditions on the value differ.");
}
