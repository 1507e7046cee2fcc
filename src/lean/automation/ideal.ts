import { divide, negate, ONE, type Rational, ZERO } from "../../answers/numbers/rational.js";
import { spend } from "./fuel.js";
import {
  addInto,
  combine,
  constant,
  divides,
  leading,
  type Monomial,
  monic,
  monomialDegree,
  monomialOf,
  over,
  type Polynomial,
  scale,
  term,
  times,
  unknown,
} from "./polynomial.js";

/** A reduced Gröbner basis: monic polynomials, each with its leading monomial. */
export type Basis = { lead: Monomial; polynomial: Polynomial }[];

/** The normal form: zero exactly when the equations of the basis imply `p = 0` by ring algebra. */
export function reduce(p: Polynomial, basis: Basis): Polynomial {
  if (basis.length === 0) return p;
  const [rest, result]: [Polynomial, Polynomial] = [new Map(p), new Map()];
  while (rest.size > 0) {
    spend(1 + (rest.size >> 3));
    const [monomial, coefficient] = leading(rest);
    const divisor = basis.find(({ lead }) => divides(lead, monomial));
    if (divisor) addInto(rest, divisor.polynomial, negate(coefficient), over(monomial, divisor.lead));
    else if (rest.delete(monomial)) result.set(monomial, coefficient);
  }
  return result;
}

export const isContradictory = (basis: Basis): boolean => basis.some(({ lead }) => lead === "");

/** Buchberger's algorithm, lowest degrees first. */
export function groebner(equations: Polynomial[]): Basis {
  let basis: Basis = [];
  type Pending = { size: number; make(): Polynomial | undefined };
  const queue: Pending[] = [];
  const enqueue = (p: Polynomial): void => {
    if (p.size > 0) queue.push({ size: monomialDegree(leading(p)[0]), make: () => p });
  };
  equations.forEach(enqueue);
  while (queue.length > 0 && !isContradictory(basis)) {
    spend(1 + (queue.length >> 3));
    const rest = reduce(
      queue
        .sort((a, b) => a.size - b.size)
        .shift()
        ?.make() ?? new Map(),
      basis,
    );
    if (rest.size === 0) continue;
    const added = { lead: leading(rest)[0], polynomial: monic(rest) };
    for (const old of basis) if (divides(added.lead, old.lead)) enqueue(old.polynomial);
    basis = basis.filter((old) => !divides(added.lead, old.lead));
    for (const old of basis) {
      const common = combine(old.lead, added.lead, Math.max);
      const size = monomialDegree(common);
      if (size === monomialDegree(old.lead) + monomialDegree(added.lead)) continue;
      const make = (): Polynomial | undefined => {
        if (!basis.includes(old) || !basis.includes(added)) return undefined;
        const first = addInto(new Map(), old.polynomial, ONE, over(common, old.lead));
        return addInto(first, added.polynomial, negate(ONE), over(common, added.lead));
      };
      queue.push({ size, make });
    }
    basis.push(added);
  }
  return basis.map((own) => ({
    lead: own.lead,
    polynomial: reduce(
      own.polynomial,
      basis.filter((other) => other !== own),
    ),
  }));
}

/** Coefficients, the last of them 1, with which the shortest dependent run of the polynomials sums to zero. */
export function firstRelation(polynomials: Iterable<Polynomial>): Rational[] | undefined {
  // A recipe is a polynomial only for its arithmetic: the power of its unknown is a position in the run.
  const rows: { pivot: Monomial; row: Polynomial; recipe: Polynomial }[] = [];
  for (const p of polynomials) {
    const [row, recipe] = [new Map(p), term(monomialOf(0, rows.length))];
    for (const earlier of rows) {
      const factor = negate(row.get(earlier.pivot) ?? ZERO);
      addInto(row, earlier.row, factor);
      addInto(recipe, earlier.recipe, factor);
    }
    if (row.size === 0) return Array.from({ length: rows.length + 1 }, (_, k) => recipe.get(monomialOf(0, k)) ?? ZERO);
    const [pivot, size] = leading(row);
    rows.push({ pivot, row: scale(row, divide(ONE, size)), recipe: scale(recipe, divide(ONE, size)) });
  }
  return undefined;
}

const MAX_DEGREE = 8;

/** The least polynomial equation in one unknown that the basis implies, lowest coefficient first. */
export function eliminant(index: number, basis: Basis): Rational[] | undefined {
  // Its leading term would be a power of the unknown, and so a multiple of some leading monomial.
  if (!basis.some(({ lead }) => lead === monomialOf(index, monomialDegree(lead)))) return undefined;
  function* powers(): Generator<Polynomial> {
    for (let k = 0, p = constant(ONE); k <= MAX_DEGREE; k++, p = reduce(times(p, unknown(index)), basis)) yield p;
  }
  return firstRelation(powers());
}
