import { approximate, nearestRational, sameScalar, scalarKey } from "../numbers/identity.js";
import { traitsOf } from "../numbers/places.js";
import { RUN_POINTS, SIZE_POINTS } from "../numbers/points.js";
import { add, equal, negate, toNumber } from "../numbers/rational.js";
import { binary, type Tree, variablesOf } from "../syntax/tree.js";
import { interpret } from "../values/interpret.js";
import { isInfinite } from "../values/intervals.js";
import { clockRatio, keyOf } from "../values/key.js";
import { scalarTree, type Value, type ValueOf } from "../values/value.js";
import type { Marker } from "./marker.js";
import { by, DIFFERENT, EXACT, every, incorrect, type Outcome, orElse, undecided } from "./outcome.js";

type Scalar = ValueOf<"rational" | "expression">;

export const ASKS_FOR_EXACT = /\bexact|common fraction|simplest|simplified|lowest terms|in terms of|radical form/i;
const ASKS_FOR_ROUNDING = /\bnearest|\bround|decimal place|significant|accurate to|precision of/i;
const MEASURES_THINGS = /\b(?:triangle|radius|radii|sides?|edges?|lengths?|height|area|volume|mass|speed|velocity)\b/i;

const hasBars = (tree: Tree): boolean => traitsOf(tree).turns;

export function compareScalars(answer: Scalar, reference: Scalar, { problem }: Marker): Outcome {
  if (answer.kind === "rational" && reference.kind === "rational") {
    if (equal(answer.value, reference.value)) return EXACT;
    return answer.places === reference.places ? DIFFERENT : compareRounded(answer, reference, problem);
  }
  const [a, b] = [scalarTree(answer) as Tree, scalarTree(reference) as Tree];
  const same = sameScalar(a, b);
  if (same) {
    // ln x agrees with ln |x| wherever it is defined, which is not everywhere.
    const isNarrower = hasBars(b) && !hasBars(a) && scalarKey(a) !== scalarKey(b);
    return isNarrower ? undecided("The answer leaves out an absolute value.") : EXACT;
  }
  if (same === null) {
    if (isInfinite(a) || isInfinite(b)) return DIFFERENT;
    return orElse(undecided("A value is too large, or cannot be evaluated."), () =>
      compareRounded(answer, reference, problem),
    );
  }
  if (answer.kind === "expression" && reference.kind === "expression") {
    const both = binary("+", a, b);
    const agrees =
      traitsOf(both).stepwise &&
      variablesOf(both).every((name) => "nmkN".includes(name)) &&
      sameScalar(a, b, RUN_POINTS);
    if (agrees) return by("They agree at whole numbers.");
    const areSizes = variablesOf(b).some((name) => !"xyzt".includes(name)) && MEASURES_THINGS.test(problem);
    const agreesOnSizes = areSizes && !hasBars(a) && !hasBars(b) && sameScalar(a, b, SIZE_POINTS);
    return agreesOnSizes ? by("They agree where the letters, which are sizes, are positive.") : DIFFERENT;
  }
  return compareRounded(answer, reference, problem);
}

const placesOf = (value: Scalar): number | undefined => (value.kind === "rational" ? value.places : undefined);

/** One side must be a decimal, with enough digits that agreeing in all of them is no accident. */
function compareRounded(answer: Scalar, reference: Scalar, problem: string): Outcome {
  const [answerPlaces = Number.POSITIVE_INFINITY, referencePlaces = Number.POSITIVE_INFINITY] = [
    placesOf(answer),
    placesOf(reference),
  ];
  if (answerPlaces === referencePlaces) return DIFFERENT;
  const answerIsRounded = answerPlaces < referencePlaces;
  const [coarse, fine] = answerIsRounded ? [answer, reference] : [reference, answer];
  const places = Math.min(answerPlaces, referencePlaces);
  const extraPlaces = Math.abs(answerPlaces - referencePlaces);
  const bothDecimal = Number.isFinite(extraPlaces);
  const [rounded, value] = [approximate(scalarTree(coarse) as Tree), approximate(scalarTree(fine) as Tree)];
  if (!rounded || !value || !Number.isFinite(value)) return DIFFERENT;

  // 12.0 is how a program prints 12, and an integer is never rounded to a decimal.
  const isWhole = (side: Scalar): boolean => side.kind === "rational" && side.value.denominator === 1n;
  if (places > 0 ? isWhole(coarse) || isWhole(fine) : answerIsRounded && !bothDecimal) return DIFFERENT;
  const digits = Math.floor(Math.log10(Math.abs(rounded)) + 1e-12) + 1 + places;
  const step = 10 ** -places;
  const isNear = Math.abs(value - rounded) <= 2 * step + Math.abs(value) * 1e-9;
  const precise = isNear ? nearestRational(scalarTree(fine) as Tree) : null;
  if (!precise || coarse.kind !== "rational") return DIFFERENT;
  // How far the value lies beyond the decimal, away from zero, in units of the last place.
  const gap = (Math.sign(rounded) * toNumber(add(precise, negate(coarse.value)))) / step;
  const isPrintedDouble =
    (digits === 16 || digits === 17) && !bothDecimal && Math.abs(gap * step) < Math.abs(value) * 1e-15;
  const rounds = gap >= -0.5 - 1e-9 && gap < 0.5 - 1e-9;
  const truncates = !answerIsRounded && !bothDecimal && digits >= 3 && places >= 2 && gap > 0 && gap < 1 - 1e-9;
  if (!rounds && !truncates && !isPrintedDouble) return DIFFERENT;

  if (answerIsRounded) {
    if (digits < 3) return incorrect("The answer is rounded to fewer than three significant digits.");
    const asked = bothDecimal ? ASKS_FOR_ROUNDING : ASKS_FOR_EXACT;
    if (asked.test(problem)) return incorrect("The problem asks for more precision than the answer has.");
    return by("The answer is the reference, rounded.", EXACT, "rounded");
  }
  // A short reference such as 2.5 or 0.25 is more likely exact than rounded.
  const runsOn = extraPlaces >= 3 && (bothDecimal || !endsAsDecimal(fine));
  const isRounded =
    digits >= 3 ? places !== 1 || runsOn : digits === 2 && places >= 2 && runsOn && !Number.isInteger(rounded * 4);
  return isRounded || ASKS_FOR_ROUNDING.test(problem)
    ? by("The reference is the answer, rounded.", EXACT, "rounded")
    : DIFFERENT;
}

const endsAsDecimal = (value: Scalar): boolean => value.kind === "rational" && 10_000n % value.value.denominator === 0n;

export function compareNumerals(answer: Value, reference: Value): Outcome {
  const [a, b] = [keyOf(answer), keyOf(reference)];
  const digitsOf = (value: Value, core: string): string => {
    if (value.kind === "rational" && value.places)
      return (approximate(scalarTree(value) as Tree) ?? 0).toFixed(Math.min(value.places, 20));
    return value.kind === "words" ? value.words.join("").toUpperCase() : core;
  };
  if (digitsOf(answer, a.core) !== digitsOf(reference, b.core)) return DIFFERENT;
  if (a.unit === b.unit) return EXACT;
  return a.unit && b.unit ? incorrect("The bases differ.") : by("The base is left out on one side.");
}

function looksLikeClock({ terms }: ValueOf<"ratio">): boolean {
  const [hour, minute] = terms.map((term) => (term.kind === "number" ? Number(term.value.numerator) : Number.NaN));
  return hour !== undefined && minute !== undefined && hour <= 24 && minute < 60 && (minute >= 10 || minute === 0);
}

export function compareRatios(answer: Value, reference: Value, marker: Marker): Outcome {
  if (answer.kind === "ratio" && reference.kind === "ratio") {
    const [a, b] = [answer.terms, reference.terms];
    if (a.length !== b.length) return DIFFERENT;
    const termwise = every(a, (term, index) => marker.compare(interpret(term), interpret(b[index] as Tree)));
    const areTimes = looksLikeClock(answer) && looksLikeClock(reference) && !/\bratio/i.test(marker.problem);
    if (termwise.verdict !== "incorrect" || areTimes) return termwise;
    const proportional = a.every((term, index) =>
      sameScalar(binary("/", term, a.at(-1) as Tree), binary("/", b[index] as Tree, b.at(-1) as Tree)),
    );
    return proportional ? by("The ratios are proportional.") : DIFFERENT;
  }
  const quotient = (value: Value): Value | null => {
    if (value.kind !== "ratio") return scalarTree(value) && value;
    if (looksLikeClock(value) && /what time|clock|\b[ap]\.m\b/i.test(marker.problem)) return null;
    const [top, bottom, extra] = value.terms;
    return top && bottom && !extra ? interpret(binary("/", top, bottom)) : null;
  };
  const [a, b] = [quotient(answer), quotient(reference)];
  return a && b ? by("A ratio is read as its quotient.", marker.compare(a, b)) : DIFFERENT;
}

export function compareTimes(time: ValueOf<"time">, other: Value): Outcome {
  if (other.kind === "time") return time.clock === other.clock && time.half === other.half ? EXACT : DIFFERENT;
  const [hour = "", minute] = time.clock.split(":");
  const fullDay = `${(Number(hour) % 12) + (time.half === "pm" ? 12 : 0)}:${minute}`;
  const spellings = [time.clock, fullDay].map((clock) => keyOf(clockRatio(clock)).core);
  if (minute === "00") spellings.push(hour);
  return spellings.includes(keyOf(other).core) ? by("a.m. or p.m. is left out on one side.") : DIFFERENT;
}
