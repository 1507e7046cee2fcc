import { rational } from "../../answers/numbers/rational.js";
import { EVALUATE, type Fact } from "./cases.js";
import { evaluate, truthOf } from "./evaluate.js";
import {
  binding,
  type Formula,
  findPart,
  freeVariables,
  instantiate,
  isNumeric,
  node,
  numeral,
  operands,
  parts,
  print,
  type Values,
} from "./formula.js";
import { boundIn, landmarksOf, samplesOf, telescope } from "./models.js";

const MAX_INSTANCES = 16;

const isCall = ({ op }: Formula): boolean => op === "apply";

/** Numbers and variables near which an inequality in one variable may change, and the points halfway between them. */
function turningPoints(universal: Formula): Formula[] {
  const points = [
    ...freeVariables(universal).filter(({ sort }) => sort === "Rat"),
    ...landmarksOf(universal).map(numeral),
  ];
  const halfway = points.flatMap((a, index) =>
    points.slice(0, index).map((b) => node("/", node("+", a, b), numeral(rational(2n)))),
  );
  return [...points, ...halfway];
}

/** The arguments at which the other facts call a function. */
const argumentsIn = (facts: Fact[]): Formula[] =>
  facts.flatMap(({ formula }) => [...parts(formula)].filter(isCall).map((call) => operands(call)[1]));

function pointsFor(universal: Formula, facts: Fact[]): Values[] {
  const bound = boundIn(telescope(universal).links);
  const samples = samplesOf(universal);
  const calls = findPart(universal, isCall) !== undefined;
  if (!bound.every(isNumeric) || (samples.length > 0 && !calls)) return samples;
  const points = calls ? [...argumentsIn(facts), numeral(rational(0n))] : turningPoints(universal);
  const fits = (sort: string, point: Formula): boolean => {
    const value = evaluate(point);
    if (sort === "Rat") return true;
    if (!value) return freeVariables(point).every((free) => free.sort === sort);
    return value.denominator === 1n && (sort === "Int" || value.numerator >= 0n);
  };
  const different = [...new Map(points.map((point) => [print(point), point])).values()];
  const tuples = bound.reduce(
    (partial: Values[], { name, sort }) =>
      partial
        .flatMap((values) =>
          different.filter((point) => fits(sort, point)).map((point) => new Map(values).set(name, point)),
        )
        .slice(0, MAX_INSTANCES),
    [new Map()],
  );
  return [...tuples, ...samples];
}

/** Useful instances of the universal hypothesis `name`, each with the Lean term that proves it. */
export function instancesOf(universal: Formula, name: string, facts: Fact[]): { formula: Formula; proof: string }[] {
  return pointsFor(universal, facts)
    .flatMap((values) => {
      let [formula, proof] = [universal, name];
      for (;;) {
        if (formula.op === "forall") {
          const value = values.get(binding(formula)[0].name) as Formula;
          [formula, proof] = [instantiate(formula, value), `${proof} ${print(value)}`];
          continue;
        }
        const guard = formula.op === "implies" ? truthOf(operands(formula)[0]) : undefined;
        if (guard === undefined) return [{ formula, proof }];
        if (!guard) return [];
        [formula, proof] = [operands(formula)[1], `${proof} (by ${EVALUATE})`];
      }
    })
    .slice(0, MAX_INSTANCES);
}
