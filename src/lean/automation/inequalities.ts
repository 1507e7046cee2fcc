import { divide, equal, negate, ONE, type Rational, rational, toNumber } from "../../answers/numbers/rational.js";
import { withFuel } from "./fuel.js";
import { type Basis, firstRelation, reduce } from "./ideal.js";
import {
  addInto,
  combine,
  constant,
  constantValue,
  degree,
  divides,
  keyOf,
  leading,
  type Monomial,
  minus,
  monic,
  monomialOf,
  over,
  type Polynomial,
  plus,
  scale,
  term,
  times,
  unknown,
  unknownsOf,
  valueAt,
} from "./polynomial.js";
import { type Constraint, NEGATIVE, NONZERO, POSITIVE, type Ring, ZERO_SIGN } from "./ring.js";
import { feasibleSupport } from "./simplex.js";
import { type Point, solutions } from "./solve.js";

/** Gives the name of a hypothesis that states `claim`, which `tactic` proves. */
type Cite = (claim: string, tactic: string) => string;

/** A polynomial known to be positive, or with `strict` false at least zero, and a Lean term that proves it. */
export interface Bound {
  polynomial: Polynomial;
  strict: boolean;
  proof(cite: Cite): string;
}

/** Bounds and positive weights whose sum is zero, although one bound is strict. */
export type Contradiction = { weight: Rational; bound: Bound }[];

const positiveConstant = (value: Rational, ring: Ring): Bound => ({
  polynomial: constant(value),
  strict: true,
  proof: () => `(by decide +kernel : 0 < ${ring.print(constant(value))})`,
});

const weakly = ({ strict, proof }: Bound, cite: Cite): string =>
  strict ? `(Rat.le_of_lt ${proof(cite)})` : proof(cite);

const product = (a: Bound, b: Bound): Bound => ({
  polynomial: times(a.polynomial, b.polynomial),
  strict: a.strict && b.strict,
  proof: (cite) =>
    a.strict && b.strict
      ? `(Rat.mul_pos ${a.proof(cite)} ${b.proof(cite)})`
      : `(Rat.mul_nonneg ${weakly(a, cite)} ${weakly(b, cite)})`,
});

const square = (base: Polynomial, ring: Ring): Bound => ({
  polynomial: times(base, base),
  strict: false,
  proof: () => `(Lean.Grind.OrderedRing.sq_nonneg : 0 ≤ ${ring.print(base)} ^ 2)`,
});

/** The inequalities among the constraints, each restated by `tactic`, and the signs of the inverses that they give. */
export function boundsOf(constraints: Constraint[], ring: Ring, tactic: string): Bound[] {
  const stated = constraints.flatMap(({ polynomial: p, signs }): Bound[] => {
    if (signs === ZERO_SIGN || signs === NONZERO) return [];
    const polynomial = signs & NEGATIVE ? scale(p, negate(ONE)) : p;
    const strict = !(signs & ZERO_SIGN);
    return [{ polynomial, strict, proof: (cite) => cite(`0 ${strict ? "<" : "≤"} ${ring.print(polynomial)}`, tactic) }];
  });
  const inverses = ring.inverses().flatMap(({ index, of }): Bound[] => {
    const known = constraints.find(({ polynomial }) => keyOf(monic(polynomial)) === keyOf(monic(of)));
    if (known?.signs !== (leading(of)[1].numerator > 0n ? POSITIVE : NEGATIVE)) return [];
    const proof = (cite: Cite): string => `(Rat.inv_pos.mpr ${cite(`0 < ${ring.print(of)}`, tactic)})`;
    return [{ polynomial: unknown(index), strict: true, proof }];
  });
  return [...stated, ...inverses];
}

/** A contradiction that is linear in the bounds, given the equations of the basis. */
export function combineBounds(given: Bound[], basis: Basis, ring: Ring): Contradiction | undefined {
  const bounds = [positiveConstant(ONE, ring), ...given];
  const forms = bounds.map(({ polynomial }) => reduce(polynomial, basis));
  const rows = new Map<Monomial, Float64Array>();
  for (const [column, form] of forms.entries()) {
    const size = Math.max(...[...form.values()].map((value) => Math.abs(toNumber(value))));
    for (const [monomial, value] of form) {
      const row = rows.get(monomial) ?? new Float64Array(bounds.length);
      row[column] = toNumber(value) / size;
      rows.set(monomial, row);
    }
  }
  const support = feasibleSupport([...rows.values(), Float64Array.from(bounds, ({ strict }) => Number(strict))]);
  const weights = support && firstRelation(support.map((column) => forms[column] as Polynomial));
  if (!support || !weights?.every(({ numerator }) => numerator >= 0n)) return undefined;
  const used = weights
    .map((weight, index) => ({ weight, bound: bounds[support[index] as number] as Bound }))
    .filter(({ weight }) => weight.numerator > 0n);
  return used.some(({ bound }) => bound.strict) ? used : undefined;
}

const halve = (monomial: Monomial): Monomial => combine(monomial, "", (a) => a >> 1);

/** What comes out of completing squares in `p`, from its leading term down. */
function completedSquares(p: Polynomial): Polynomial[] {
  const [rest, found]: [Polynomial, Polynomial[]] = [new Map(p), []];
  while (!constantValue(rest) && found.length < 8) {
    const [lead, size] = leading(rest);
    const root = halve(lead);
    if (over(lead, root) !== root) break;
    const base = term(root);
    for (let step = 0; step < 8; step++) {
      const left = addInto(new Map(rest), times(base, base), negate(size));
      const next = new Map([...left].filter(([monomial]) => divides(root, monomial)));
      if (next.size === 0) break;
      const [monomial, coefficient] = leading(next);
      addInto(base, term(over(monomial, root), divide(divide(coefficient, size), rational(2n))));
    }
    addInto(rest, times(base, base), negate(size));
    found.push(base);
  }
  return found;
}

/** Points where the last inequalities, the denied goal among them, just hold as equations. */
function tightPoints(constraints: Constraint[], ring: Ring): Point[] {
  const inequalities = constraints.filter(({ signs }) => signs !== ZERO_SIGN && signs !== NONZERO);
  return inequalities.slice(-2).flatMap((chosen) => {
    const tight = constraints.map((each) => (each === chosen ? { ...each, signs: ZERO_SIGN } : each));
    const guessing = { width: 8, seed: 0, landmarks: [] };
    return withFuel(20_000, () => solutions(tight, ring.atoms, guessing).next().value as Point | undefined) ?? [];
  });
}

const pairsOf = <T>(items: T[]): [T, T][] => items.flatMap((a, i) => items.slice(i + 1).map((b): [T, T] => [a, b]));

/** Polynomials whose squares may help: a sharp inequality can only use those that vanish where it is tight. */
function squareBases(constraints: Constraint[], basis: Basis, ring: Ring): Polynomial[] {
  const polynomials = [
    ...constraints.map(({ polynomial }) => reduce(polynomial, basis)),
    ...basis.map((b) => b.polynomial),
  ];
  const plain = (p: Polynomial): boolean => unknownsOf(p).every((index) => ring.atoms[index]?.inverseOf === undefined);
  const stated = constraints.map(({ polynomial }) => polynomial);
  const halves = stated.flatMap((p) => [...p.keys()].map(halve));
  const unknowns = unknownsOf(...stated).map((index) => monomialOf(index));
  const monomials = [...new Set(["", ...unknowns, ...halves])].map((monomial) => term(monomial)).filter(plain);
  const points = tightPoints(constraints, ring);
  const differences = pairsOf(monomials).flatMap(([a, b]) =>
    points.length === 0
      ? [minus(a, b), plus(a, b)]
      : points.map((point) => minus(scale(a, valueAt(b, point)), scale(b, valueAt(a, point)))),
  );
  const bases = [...[...polynomials, ...stated].flatMap(completedSquares), ...monomials, ...differences];
  // The basis may hold unknowns that Lean has no name for.
  const usable = bases.filter((p) => degree(p) > 0 && unknownsOf(p).every((index) => index < ring.atoms.length));
  return [...new Map(usable.map((p) => [keyOf(monic(p)), p])).values()];
}

/** A contradiction among products of the bounds and squares, trying longer products in turn. */
export function multiplyBounds(
  constraints: Constraint[],
  bounds: Bound[],
  basis: Basis,
  ring: Ring,
): Contradiction | undefined {
  const squares = squareBases(constraints, basis, ring).map((base) => square(base, ring));
  const pairs = bounds.flatMap((a, index) => bounds.slice(index).map((b) => product(a, b)));
  const across = (left: Bound[], right: Bound[]): Bound[] => left.flatMap((a) => right.map((b) => product(a, b)));
  const rounds = [
    () => [...bounds, ...squares, ...pairs],
    () => across(bounds, squares),
    () => across(pairs, [...bounds, ...squares]),
  ];
  let columns: Bound[] = [];
  for (const round of rounds) {
    const found = withFuel(150_000, () => {
      columns = [...columns, ...round()];
      return combineBounds(columns, basis, ring);
    });
    if (found) return found;
  }
  return undefined;
}

/** Tactics that close any goal: the sum is positive term by term, and zero by `tactic`. */
export function contradictionScript(contradiction: Contradiction, ring: Ring, tactic: string): string[] {
  const [first, ...rest] = contradiction
    .map(({ weight, bound }) => (equal(weight, ONE) ? bound : product(positiveConstant(weight, ring), bound)))
    .sort((a, b) => Number(b.strict) - Number(a.strict));
  // A bound is a factor of many products, and is proved once for them all.
  const cited: string[] = [];
  const cite: Cite = (claim, by) => {
    const line = `${claim} := by ${by}`;
    return `b${cited.indexOf(line) + 1 || cited.push(line)}`;
  };
  const sum = rest.reduce((proof, bound) => `(add_pos ${proof} ${weakly(bound, cite)})`, (first as Bound).proof(cite));
  const names = cited.map((_, index) => `b${index + 1}`);
  return [
    ...cited.map((line, index) => `have ${names[index]} : ${line}`),
    "have add_pos {a b : Rat} (ha : 0 < a) (hb : 0 ≤ b) : 0 < a + b :=",
    "  Std.lt_of_lt_of_le ha (by simpa only [Rat.add_zero] using (Rat.add_le_add_left (c := a)).mpr hb)",
    `refine absurd ?_ (Rat.ne_of_gt ${sum})`,
    ["clear add_pos", ...names].join(" "),
    tactic,
  ];
}
