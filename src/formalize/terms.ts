import { add, format, multiply, negate, type Rational, rational } from "../answers/numbers/rational.js";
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

/**
 * Other answers near `term`, the first of them always of the same shape. `numerals` are further values to try, and
 * `fine` adds very close ones.
 */
export function perturb(term: Term, { numerals, fine }: { numerals: string[]; fine: boolean }): Term[] {
  const others = neighbours(term);
  if (term.kind === "number") {
    const { value, type } = term;
    const named = numerals.map((text) => rational(BigInt(text)));
    const close = fine ? [1n, -1n].map((sign) => add(value, rational(sign, 100_000n * value.denominator))) : [];
    others.push(...[...close, ...named].flatMap((other) => numberTerm(other, type) ?? []));
  }
  const distinct = new Map(others.map((other) => [spell(other), other]));
  distinct.delete(spell(term));
  return [...distinct.values()];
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
    case "tuple":
      return term.items.flatMap((item, index) =>
        neighbours(item)
          .slice(0, 1)
          .map((other) => ({ ...term, items: term.items.with(index, other) })),
      );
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
