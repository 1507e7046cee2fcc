import { add, divide, format, multiply, negate, type Rational, rational } from "../answers/numbers/rational.js";
import type { AnswerType, NumberType } from "./predicate.js";

/** An answer as a value of a Lean type. */
export type Term =
  | { kind: "number"; type: NumberType; value: Rational }
  /** `±√r` in `ℝ`, given as `±r`. */
  | { kind: "root"; value: Rational }
  | { kind: "tuple"; items: Term[] }
  | { kind: "list"; items: Term[]; item: AnswerType }
  /** `body` is Lean text in the variables of `VARIABLES`, one for each parameter. */
  | { kind: "function"; parameters: NumberType[]; result: NumberType; body: string };

export const VARIABLES = ["x", "y", "z", "w"];

/** `null` when the type has no such value: Lean would read `1/2 : ℕ` as 0. */
export function numberTerm(value: Rational, type: NumberType): Term | null {
  const fits = "ℚℝ".includes(type) || (value.denominator === 1n && (type === "ℤ" || value.numerator >= 0n));
  return fits ? { kind: "number", type, value } : null;
}

/** The term with no type, as a statement would spell it. */
export function spell(term: Term): string {
  switch (term.kind) {
    case "number":
      return format(term.value);
    case "root":
      return term.value.numerator < 0n
        ? `-Real.sqrt (${format(negate(term.value))})`
        : `Real.sqrt (${format(term.value)})`;
    case "tuple":
      return `(${term.items.map(spell).join(", ")})`;
    case "list":
      return `[${term.items.map(spell).join(", ")}]`;
    case "function":
      return `fun ${term.parameters.map((type, index) => `(${VARIABLES[index]} : ${type})`).join(" ")} => ${term.body}`;
  }
}

export function render(term: Term, typeText: string): string {
  return `(${spell(term)} : ${typeText})`;
}

/** Other answers near `term`, the likeliest to tell first. `fine` adds very close ones. */
export function perturb(term: Term, fine: boolean): Term[] {
  const others = neighbours(term);
  if (term.kind === "number" && fine) {
    const close = [1n, -1n].map((sign) => add(term.value, rational(sign, 100_000n * term.value.denominator)));
    others.push(...close.flatMap((value) => numberTerm(value, term.type) ?? []));
  }
  const distinct = new Map(others.map((other) => [spell(other), other]));
  distinct.delete(spell(term));
  return [...distinct.values()];
}

/**
 * Further numbers that a predicate with these numerals may admit: the next few, the numerals, the next in a residue
 * class, and a quadratic's other root.
 */
export function fartherNumbers({ value, type }: Extract<Term, { kind: "number" }>, numerals: bigint[]): string[] {
  const steps = [2n, 3n, 4n, 5n, 6n, 7n, 8n].flatMap((step) => [step, -step]).map((step) => add(value, rational(step)));
  const related = numerals.flatMap((numeral) => {
    const n = rational(numeral);
    const quotients = value.numerator === 0n ? [] : [divide(n, value), divide(negate(n), value)];
    return [n, negate(n), add(value, n), ...quotients];
  });
  const fitting = [rational(0n), ...steps, ...related].filter((other) => numberTerm(other, type));
  return [...new Set(fitting.map(format))];
}

function neighbours(term: Term): Term[] {
  switch (term.kind) {
    case "number":
    case "root": {
      const { value } = term;
      const values = [
        add(value, rational(1n)),
        add(value, rational(-1n)),
        negate(value),
        multiply(value, rational(2n)),
      ];
      return values.flatMap((other) =>
        term.kind === "root" ? { ...term, value: other } : (numberTerm(other, term.type) ?? []),
      );
    }
    case "tuple": {
      const moved = (items: Term[], index: number, choice: number): Term[] =>
        items.map((item, place) => (place === index && neighbours(item)[choice]) || item);
      const singly = term.items.map((_, index) => moved(term.items, index, 0));
      // One condition on a sum or a difference survives these.
      const together = [0, 1].map((choice) => moved(moved(term.items, 0, 0), 1, choice));
      return [...singly, ...together].map((items) => ({ ...term, items }));
    }
    case "list": {
      // A predicate on a set may ignore order and repeats, so each of these differs as a set.
      const spelled = new Set(term.items.map(spell));
      const [first, last] = [term.items[0], term.items.at(-1) ?? simplest(term.item)];
      const extra = last && neighbours(last).find((other) => !spelled.has(spell(other)));
      const longer = extra ? [{ ...term, items: [...term.items, extra] }] : [];
      const shorter = first ? [{ ...term, items: term.items.filter((item) => spell(item) !== spell(first)) }] : [];
      return [...longer, ...shorter];
    }
    case "function": {
      const x = `(x : ${term.result})`;
      // The second agrees with the answer at the points that a lazy predicate would test.
      return ["1", `${x} * (${x} ^ 2 - 1) * (${x} - 2) * (${x} - 3)`].map((change) => ({
        ...term,
        body: `${term.body} + ${change}`,
      }));
    }
  }
}

function simplest(type: AnswerType): Term | null {
  return type.kind === "number" ? numberTerm(rational(0n), type.name) : null;
}
