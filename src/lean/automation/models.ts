import { type Rational, rational, ZERO } from "../../answers/numbers/rational.js";
import { evaluate, type Truth, truthOf } from "./evaluate.js";
import {
  binding,
  type Formula,
  findPart,
  freeVariables,
  instantiate,
  isNumeric,
  isQuantifier,
  isRelation,
  node,
  not,
  numeral,
  operands,
  parts,
  print,
  substitute,
  type Values,
  type Variable,
  variable,
} from "./formula.js";
import { spend, withFuel } from "./fuel.js";
import { degree, unknown, unknownsOf } from "./polynomial.js";
import { all, type Clause, type Constraint, constrain, POSITIVE, Ring, ZERO_SIGN } from "./ring.js";
import { distinct, rationalRoots } from "./roots.js";
import { solutions, univariate } from "./solve.js";

/** Each round guesses more widely, with more steps. */
const ROUNDS = [
  { width: 2, steps: 40_000 },
  { width: 8, steps: 40_000 },
  { width: 30, steps: 40_000 },
];
const FUNCTION_DEGREE = 2;

/** A chain `∀ x, guard → ∀ y, … → conclusion`. Each link is a bound variable or a guard. */
export function telescope(formula: Formula): { links: Formula[]; conclusion: Formula } {
  const links = [];
  let conclusion = formula;
  for (; conclusion.op === "forall" || conclusion.op === "implies"; conclusion = operands(conclusion)[1]) {
    links.push(operands(conclusion)[0]);
  }
  return { links, conclusion };
}

export const boundIn = (links: Formula[]): Variable[] => links.filter(({ op }) => op === "variable") as Variable[];

/** The roots of those comparisons in `formula` that have a single variable. */
export function landmarksOf(formula: Formula): Rational[] {
  const roots = [...parts(formula)].filter(isRelation).flatMap((relation) => {
    const difference = new Ring().polynomial(node("-", ...relation.args));
    const unknowns = difference ? unknownsOf(difference) : [];
    if (!difference || unknowns.length !== 1 || degree(difference) > 4) return [];
    return rationalRoots(univariate(difference, unknowns[0] as number));
  });
  return distinct(roots).slice(0, 6);
}

/** Enough values of a universal statement's variables to pin down its unknowns, if it is an identity in them. */
export function samplesOf(universal: Formula): Values[] {
  const { links, conclusion } = telescope(universal);
  const bound = boundIn(links);
  if (!bound.every(isNumeric) || !findPart(conclusion, ({ op }) => op === "=")) return [];
  const names = new Set(bound.map(({ name }) => name));
  const guards = links.filter(
    (link) => link.op !== "variable" && freeVariables(link).every(({ name }) => names.has(name)),
  );
  const unknowns = freeVariables(universal).reduce((sum, free) => sum + (isNumeric(free) ? 1 : FUNCTION_DEGREE + 1), 0);
  const dividesByZero = (part: Formula): boolean => part.op === "/" && evaluate(operands(part)[1])?.numerator === 0n;
  const samples = new Map<string, Values>();
  for (let seed = 0; seed < 30 && samples.size < unknowns + 2; seed++) {
    const values = withFuel(5000, () => search(bound, node("and", ...guards), { width: 30, seed }));
    if (!values || findPart(substitute(conclusion, values), dividesByZero)) continue;
    samples.set([...values.values()].map(print).join(), values);
  }
  return [...samples.values()];
}

function* branches(clauses: Clause[], chosen: Constraint[] = []): Generator<Constraint[]> {
  spend(clauses.length);
  const [first, ...rest] = clauses;
  if (!first) yield chosen;
  else if ("all" in first) yield* branches([...first.all, ...rest], chosen);
  else if ("any" in first) for (const option of first.any) yield* branches([option, ...rest], chosen);
  else yield* branches(rest, [...chosen, first]);
}

/** A function is looked for among the polynomials of low degree. */
function shapeOf(wanted: Variable): Formula {
  const [domain, range] = wanted.sort.split(" → ");
  if (!domain || !range) return wanted;
  const input = variable("t", domain);
  const coefficient = (k: number): Formula => variable(`${wanted.name}_${k}`, range);
  let body = coefficient(0);
  for (let k = 1; k <= FUNCTION_DEGREE; k++) {
    body = node("+", body, node("*", coefficient(k), node("^", input, numeral(rational(BigInt(k))))));
  }
  return node("lambda", input, body);
}

function search(wanted: Variable[], given: Formula, guessing: { width: number; seed: number }): Values | undefined {
  const shapes = new Map(wanted.map((each) => [each.name, shapeOf(each)]));
  const formula = substitute(given, shapes);
  const unknowns = [...shapes.values()].flatMap(freeVariables);
  if (!unknowns.every(isNumeric)) return undefined;
  let hidden = 0;
  let sampled = false;
  const ring = new Ring((quantifier, asserted) => {
    const [bound, body] = binding(quantifier);
    if ((quantifier.op === "exists") === asserted) {
      return instantiate(quantifier, shapeOf(variable(`${bound.name}h${hidden++}`, bound.sort)));
    }
    sampled = true;
    const universal = asserted ? quantifier : node("forall", bound, not(body));
    const { links, conclusion } = telescope(universal);
    const guarded = node("or", conclusion, ...links.filter(({ op }) => op !== "variable").map(not));
    const instances = node("and", ...samplesOf(universal).map((values) => substitute(guarded, values)));
    return asserted ? instances : node("not", instances);
  });
  for (const each of unknowns) ring.polynomial(each);
  const stated = ring.clause(formula);
  const naturals = ring.atoms.flatMap((atom, index) =>
    atom.variable?.sort === "Nat" ? [constrain(unknown(index), POSITIVE | ZERO_SIGN)] : [],
  );
  const clause = all([stated, ...naturals, ...ring.inverses().map(({ product }) => product)]);
  const landmarks = sampled ? landmarksOf(formula) : [];
  for (const constraints of branches([clause])) {
    for (const point of solutions(constraints, ring.atoms, { ...guessing, landmarks })) {
      const values = new Map(unknowns.map(({ name }, index) => [name, numeral(point.get(index) ?? ZERO)]));
      if (guessTruth(substitute(formula, values)) === false) continue;
      return new Map([...shapes].map(([name, shape]) => [name, substitute(shape, values)]));
    }
  }
  return undefined;
}

/** Values of `wanted`, the only free variables of `formula`, for which it seems to hold. */
export function findModel(wanted: Variable[], formula: Formula): Values | undefined {
  for (const { width, steps } of ROUNDS) {
    const values = withFuel(steps, () => search(wanted, formula, { width, seed: 0 }));
    if (values) return values;
  }
  return undefined;
}

/**
 * The variables that a statement asks for, and what they must satisfy: for `∃` to hold, or for `∀` to fail.
 * Guards between the variables of a `∀` are among the conditions.
 */
export function demands(quantifier: Formula): { wanted: Variable[]; condition: Formula } {
  if (quantifier.op === "forall") {
    const { links, conclusion } = telescope(quantifier);
    const guards = links.filter(({ op }) => op !== "variable");
    return { wanted: boundIn(links), condition: node("and", ...guards, not(conclusion)) };
  }
  const wanted = [];
  let condition = quantifier;
  for (; condition.op === "exists"; condition = binding(condition)[1]) wanted.push(binding(condition)[0]);
  return { wanted, condition };
}

const witnesses = new WeakMap<Formula, Values | undefined>();

/** An example for a closed `∃`, or a counterexample to a closed `∀`. */
export function witnessOf(quantifier: Formula): Values | undefined {
  if (!witnesses.has(quantifier)) {
    const { wanted, condition } = demands(quantifier);
    witnesses.set(quantifier, findModel(wanted, condition));
  }
  return witnesses.get(quantifier);
}

/** The likely truth of a closed formula: a quantifier is judged by whether a witness turns up. */
export const guessTruth = (formula: Formula): Truth =>
  truthOf(formula, (quantifier) => (witnessOf(quantifier) !== undefined) === (quantifier.op === "exists"));

export const isQuantified = (formula: Formula): boolean => findPart(formula, isQuantifier) !== undefined;
