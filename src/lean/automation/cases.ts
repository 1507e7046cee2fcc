import { ONE, type Rational } from "../../answers/numbers/rational.js";
import { evaluate, truthOf } from "./evaluate.js";
import { type Formula, findPart, numeral, print, substitute } from "./formula.js";
import { spend, withFuel } from "./fuel.js";
import { type Basis, eliminant, groebner, isContradictory, reduce } from "./ideal.js";
import { boundsOf, combineBounds, contradictionScript, multiplyBounds } from "./inequalities.js";
import { constant, constantValue, degree, keyOf, minus, type Polynomial, times, unknown } from "./polynomial.js";
import {
  ANY_SIGN,
  all,
  any,
  type Clause,
  type Constraint,
  constrain,
  NONZERO,
  POSITIVE,
  Ring,
  TRUE,
  ZERO_SIGN,
} from "./ring.js";
import { rationalRoots } from "./roots.js";

/** Lines of tactics. */
export type Script = string[];

/** A hypothesis, with its name in Lean. */
export interface Fact {
  formula: Formula;
  name: string;
}

export const EVALUATE = "decide +kernel";

export const bullet = (script: Script): Script => script.map((line, index) => `${index === 0 ? "·" : " "} ${line}`);

type Known = Map<string, Constraint>;

/** By the set of signs. */
const RELATIONS = ["", "<", "=", "≤", ">", "≠", "≥"];
const GROEBNER_STEPS = 30_000;
const MAX_DEPTH = 10;

const BEYOND_ALGEBRA = new Set(["opaque", "numerator", "denominator", "floor", "ceil"]);

export const isBeyondAlgebra = ({ formula }: Pick<Fact, "formula">): boolean =>
  findPart(formula, ({ op, args }) => BEYOND_ALGEBRA.has(op) || (op === "^" && !evaluate(args[1] as Formula))) !==
  undefined;

function simplify(clause: Clause, known: Known): Clause {
  spend();
  if ("all" in clause) return all(clause.all.map((part) => simplify(part, known)));
  if ("any" in clause) return any(clause.any.map((part) => simplify(part, known)));
  const signs = known.get(keyOf(clause.polynomial))?.signs ?? ANY_SIGN;
  return (signs & clause.signs) === signs ? TRUE : signs & clause.signs ? clause : any([]);
}

/** Moves the constraints that `clause` forces into what is known. */
function propagate(given: Clause, before: Known): { clause: Clause; known: Known } {
  const known = new Map(before);
  for (let clause = simplify(given, known); ; clause = simplify(clause, known)) {
    const forced = ("all" in clause ? clause.all : [clause]).filter((part) => "signs" in part);
    if (forced.length === 0) return { clause, known };
    for (const { polynomial, signs } of forced) {
      const both = signs & (known.get(keyOf(polynomial))?.signs ?? ANY_SIGN);
      if (both === 0) return { clause: any([]), known };
      known.set(keyOf(polynomial), { polynomial, signs: both });
    }
  }
}

const constraintsOf = (clause: Clause): Constraint[] =>
  "signs" in clause ? [clause] : ("all" in clause ? clause.all : clause.any).flatMap(constraintsOf);

const withSigns = (constraints: Constraint[], wanted: (signs: number) => boolean): Polynomial[] =>
  constraints.filter(({ signs }) => wanted(signs)).map(({ polynomial }) => polynomial);

/**
 * Derives a contradiction from facts without quantifiers, where `tactic` alone would not: it splits cases, picks roots,
 * multiplies inequalities and evaluates. `tactic` is left the linear and ring reasoning.
 */
export function refuteByCases(facts: Fact[], tactic: string): Script | undefined {
  const ring = new Ring();
  const stated = all(facts.map(({ formula }) => ring.clause(formula)));
  const inverses = ring.inverses().map(({ index, of, product }) => {
    const bothZero = all([constrain(of, ZERO_SIGN), constrain(unknown(index), ZERO_SIGN)]);
    return any([bothZero, all([constrain(of, NONZERO), product])]);
  });
  const rational = ring.atoms.every(({ integer }) => !integer);
  const plain = [tactic];

  /** Substitutes the variables that the equations fix, so that facts beyond algebra can be evaluated. */
  function byEvaluation(basis: Basis): Script | undefined {
    const fixed = ring.atoms.flatMap(({ variable }, index): [string, Formula][] => {
      const value = variable && constantValue(reduce(unknown(index), basis));
      return value && !(variable.sort !== "Rat" && value.denominator !== 1n) ? [[print(variable), numeral(value)]] : [];
    });
    if (fixed.length === 0) return undefined;
    const truth = ({ formula }: Fact): boolean | undefined => truthOf(substitute(formula, new Map(fixed)));
    const failing = facts.find((fact) => (!rational || isBeyondAlgebra(fact)) && truth(fact) === false);
    const opaque = ({ formula }: Fact): boolean => findPart(formula, ({ op }) => op === "opaque") !== undefined;
    const hopes = failing ? [failing] : facts.filter(opaque);
    if (hopes.length === 0) return undefined;
    const closers = hopes.map(({ name }) => `exact absurd ${name} (by ${EVALUATE})`);
    return [
      ...fixed.map(([name, value]) => `obtain rfl : ${name} = ${print(value)} := by ${tactic}`),
      `first | ${closers.join(" | ")}`,
    ];
  }

  function split(on: Clause, clause: Clause, known: Known, depth: number): Script | undefined {
    if (!("signs" in on) || depth >= MAX_DEPTH) return undefined;
    const { polynomial, signs } = on;
    const yes = search(all([clause, on]), known, depth + 1);
    const no = yes && search(all([clause, { polynomial, signs: ANY_SIGN ^ signs }]), known, depth + 1);
    if (!yes || !no) return undefined;
    return [`by_cases c${depth} : ${ring.print(polynomial)} ${RELATIONS[signs]} 0`, ...bullet(yes), ...bullet(no)];
  }

  function search(given: Clause, before: Known, depth: number): Script | undefined {
    const { clause, known } = propagate(given, before);
    if ("any" in clause && clause.any.length === 0) return plain;
    const constraints = [...known.values()];
    const equations = withSigns(constraints, (signs) => signs === ZERO_SIGN);
    const nonzero = withSigns(constraints, (signs) => !(signs & ZERO_SIGN));
    const linear = equations.every((p) => degree(p) <= 1);
    let basis = withFuel(GROEBNER_STEPS, () => groebner(equations)) ?? [];
    const different = withSigns(constraints, (signs) => signs === NONZERO);
    if (isContradictory(basis) || different.some((p) => reduce(p, basis).size === 0)) {
      return rational ? plain : (byEvaluation(basis) ?? plain);
    }
    const bounds = boundsOf(constraints, ring, tactic);
    const direct = combineBounds(bounds, basis, ring);
    if (direct) {
      const easy =
        !rational || (linear && bounds.every(({ polynomial }) => degree(polynomial) <= 1) && inverses.length === 0);
      return easy ? plain : contradictionScript(direct, ring, tactic);
    }
    const [pending] = constraintsOf(clause);
    if (pending) return split(pending, clause, known, depth);

    // What is not zero may be cancelled: it gets an inverse among the equations.
    const cancelled = nonzero.map((p, k) => minus(times(p, unknown(ring.atoms.length + k)), constant(ONE)));
    const saturated = linear ? undefined : withFuel(GROEBNER_STEPS, () => groebner([...equations, ...cancelled]));
    const strict = saturated ? nonzero.filter((p) => !different.includes(p)) : [];
    const after = (script: Script | undefined): Script | undefined =>
      script && [...strict.map((p) => `have : ${ring.print(p)} ≠ 0 := by ${tactic}`), ...script];
    basis = saturated ?? basis;
    if (isContradictory(basis)) return after(plain);
    const evaluated = byEvaluation(basis);
    if (evaluated) return after(evaluated);
    const fixed = saturated && rational ? combineBounds(bounds, basis, ring) : undefined;
    if (fixed) return after(contradictionScript(fixed, ring, tactic));
    for (const index of ring.atoms.keys()) {
      const relation = withFuel(GROEBNER_STEPS, () => eliminant(index, basis)) ?? [];
      const [root]: Rational[] = relation.length > 2 ? rationalRoots(relation) : [];
      const on = root && simplify(constrain(minus(unknown(index), constant(root)), ZERO_SIGN), known);
      if (on && "signs" in on) return split(on, clause, known, depth);
    }
    if (!rational) return undefined;
    const contradiction = multiplyBounds(constraints, bounds, basis, ring);
    if (contradiction) return after(contradictionScript(contradiction, ring, tactic));
    // The signs of denominators first, then the denied goal, which is last.
    const denominators = ring.inverses().map(({ of }) => simplify(constrain(of, POSITIVE), known));
    const unsigned =
      denominators.find((each) => "signs" in each) ??
      (different.at(-1) && constrain(different.at(-1) as Polynomial, POSITIVE));
    return unsigned && split(unsigned, clause, known, depth);
  }

  const clause = all([...inverses, stated]);
  if (
    !facts.some(isBeyondAlgebra) &&
    rational &&
    constraintsOf(clause).every(({ polynomial }) => degree(polynomial) <= 1)
  )
    return plain;
  return search(clause, new Map(), 0);
}
