import { divide } from "../numbers/rational.js";
import { binary, contains, literal, type Tree } from "../syntax/tree.js";
import { canonicalUnitWord, isKnownUnit, measureOf } from "../syntax/units.js";
import { interpret } from "../values/interpret.js";
import { scalarTree, type Value, type ValueOf } from "../values/value.js";
import type { Marker } from "./marker.js";
import { by, DIFFERENT, incorrect, isCorrect, type Outcome, orElse, undecided } from "./outcome.js";

type Quantity = ValueOf<"quantity">;

/** A percentage as a share and degrees as radians, keeping track of a decimal's last place. */
function asNumber({ value, unit }: Quantity): Value | null {
  const amount = scalarTree(value);
  if (unit === "rad") return value;
  if (!amount || (unit !== "percent" && unit !== "degree")) return null;
  const number = interpret(
    binary("+", { kind: "quantity", amount, unit }, literal({ numerator: 0n, denominator: 1n })),
  );
  if (number.kind !== "rational" || value.kind !== "rational" || value.places === undefined) return number;
  return { ...number, places: value.places + 2 };
}

const mentionsPi = (tree: Tree | null): boolean =>
  tree !== null && contains(tree, (node) => node.kind === "constant" && node.name === "pi");

export function compareQuantities(answer: Value, reference: Value, marker: Marker): Outcome {
  if (answer.kind === "quantity" && reference.kind === "quantity") return compareUnits(answer, reference, marker);
  const quantity = (answer.kind === "quantity" ? answer : reference) as Quantity;
  const bare = quantity === answer ? reference : answer;
  const against = (value: Value): Outcome =>
    quantity === answer ? marker.compare(value, reference) : marker.compare(answer, value);
  const amount = scalarTree(quantity.value);

  const number = asNumber(quantity);
  const converted = number && against(number);
  if (converted && isCorrect(converted)) {
    return by(
      quantity.unit === "percent" ? "A percentage is read as a share of 1." : "The angle is in radians.",
      converted,
    );
  }
  // In `2 m` the letter may have been a variable after all.
  if (amount && quantity.unit.length === 1 && bare.kind === "expression") {
    const product = against(interpret(binary("*", amount, { kind: "symbol", name: quantity.unit })));
    if (isCorrect(product)) return product;
  }
  if (quantity.unit === "degree" && quantity === answer && mentionsPi(amount)) return DIFFERENT;
  const dropped = against(quantity.value);
  if (!isCorrect(dropped)) {
    // A bare number is in the unit that the problem asks for.
    const asked = measureOf(quantity.unit) && convert(quantity, unitAskedFor(marker.problem) ?? "");
    return asked ? orElse(dropped, () => by("The units are converted.", against(asked))) : dropped;
  }
  const isShare =
    bare.kind === "rational" && bare.value.numerator > 0n && bare.value.numerator < bare.value.denominator;
  const mayBePercent = /percent|%/i.test(marker.problem) || (bare === answer && marker.problem === "");
  if (quantity.unit === "percent" && isShare && !mayBePercent) {
    return incorrect("One side is a percentage, and the other a share of 1.");
  }
  if (quantity === answer && contradictsProblem(quantity.unit, marker.problem)) {
    return undecided("The answer's unit is not one that the problem uses.");
  }
  return by("The unit is left out on one side.", dropped);
}

function unitAskedFor(problem: string): string | undefined {
  const asked = /\b(?:in|how many|number of) (?:square |cubic )?([a-z]+)[^.?]*[.?]?\s*$/i.exec(
    problem.slice(-200),
  )?.[1];
  return asked && canonicalUnitWord(asked);
}

/** The amount in another unit of the same kind. */
function convert({ value, unit }: Quantity, target: string): Value | null {
  const [from, to, amount] = [measureOf(unit), measureOf(target), scalarTree(value)];
  if (!from || !to || !amount || from.dimension !== to.dimension) return null;
  return interpret(binary("*", amount, literal(divide(from.size, to.size))));
}

/** Whether the problem measures this kind of thing, but never in this unit. */
function contradictsProblem(unit: string, problem: string): boolean {
  const base = unit.replace(/\^\d$/, "");
  const dimension = measureOf(base)?.dimension;
  if (!dimension || !problem) return false;
  const used = [...problem.matchAll(/(?<=\d[\s$]{0,3})(?!in\b)[a-z]+|[a-z]{3,}|\\\$|\$(?=\d)/gi)].flatMap(
    ([word]) => canonicalUnitWord(word.endsWith("$") ? "dollar" : word) ?? [],
  );
  const askedUnit = unitAskedFor(problem);
  if (askedUnit && measureOf(askedUnit)?.dimension === dimension) return askedUnit !== base;
  return (
    dimension === "length" && !used.includes(base) && used.some((other) => measureOf(other)?.dimension === dimension)
  );
}

function compareUnits(answer: Quantity, reference: Quantity, marker: Marker): Outcome {
  const amounts = marker.compare(answer.value, reference.value);
  if (answer.unit === reference.unit) return amounts;
  const converted = convert(answer, reference.unit);
  if (converted) return by("The units are converted.", marker.compare(converted, reference.value));
  const [a, b] = [asNumber(answer), asNumber(reference)];
  if (a && b && answer.unit !== "percent" && reference.unit !== "percent") {
    return by("The angle is in radians.", marker.compare(a, b));
  }
  if (!isCorrect(amounts)) return amounts;
  const [words, otherWords] = [answer.unit.split(/[ /]/), reference.unit.split(/[ /]/)];
  const bothKnown = isKnownUnit(answer.unit) && isKnownUnit(reference.unit);
  const [shorter, longer] = words.length < otherWords.length ? [words, otherWords] : [otherWords, words];
  const powerOf = (unit: string): string => unit.split("^")[1] ?? "";
  const isGeneric = [answer, reference].some(
    ({ unit }) => unit === "unit" || (unit.startsWith("unit^") && powerOf(answer.unit) === powerOf(reference.unit)),
  );
  // "18 dollars a day" for "$18", "degrees Celsius" for "°", "red pens" for "pens".
  const elaborates =
    shorter.length < longer.length &&
    (bothKnown
      ? shorter.length === 1 && /^(?:dollar|degree)$/.test(shorter[0] ?? "") && shorter[0] === longer[0]
      : (shorter.length === 1 && shorter[0] === longer[0]) || shorter.join() === longer.slice(-shorter.length).join());
  // A description that the problem never uses is its writer's own word for the thing.
  const isReworded =
    marker.problem !== "" &&
    words.at(-1) === otherWords.at(-1) &&
    ![...words, ...otherWords].some(isKnownUnit) &&
    !marker.problem.toLowerCase().includes(otherWords[0] ?? "");
  const overlaps = elaborates || isReworded;
  const failure = bothKnown ? incorrect("The units differ.") : undecided("The same number counts different things.");
  return orElse(failure, () => (overlaps || isGeneric ? by("The unit is worded differently.", amounts) : failure));
}
