import { ZERO } from "../../answers/numbers/rational.js";
import { bullet, EVALUATE, type Fact, refuteByCases, type Script } from "./cases.js";
import { truthOf } from "./evaluate.js";
import {
  binding,
  type Formula,
  findPart,
  freeVariables,
  instantiate,
  isInteger,
  node,
  not,
  numeral,
  operands,
  print,
  substitute,
  type Values,
  variable,
} from "./formula.js";
import { withFuel } from "./fuel.js";
import { instancesOf } from "./instances.js";
import { demands, findModel, guessTruth, isQuantified, landmarksOf, witnessOf } from "./models.js";

const LEAF_STEPS = 600_000;

const isOpaque = (formula: Formula): boolean => findPart(formula, ({ op }) => op === "opaque") !== undefined;
const isClosed = (formula: Formula): boolean => freeVariables(formula).length === 0;
const hasInteger = (formula: Formula): boolean => findPart(formula, isInteger) !== undefined;

const RING_OPERATORS = new Set(["=", "+", "-", "*", "^", "number", "variable"]);
const isRingEquation = (formula: Formula): boolean =>
  formula.op === "=" && findPart(formula, ({ op }) => !RING_OPERATORS.has(op)) === undefined;

const both = (opening: string, first?: Script, second?: () => Script | undefined): Script | undefined => {
  const rest = first && second?.();
  return first && rest && [opening, ...bullet(first), ...bullet(rest)];
};

const then = (opening: Script, rest: Script | undefined): Script | undefined => rest && [...opening, ...rest];

/** Writes a tactic proof that follows a formula's shape, supplying witnesses and instances, down to arithmetic. */
export class Planner {
  #names = 0;

  /** `tactic` closes goals of linear arithmetic and ring algebra. Without `guided` it is left all of the arithmetic. */
  constructor(
    private readonly tactic: string,
    private readonly guided: boolean,
  ) {}

  prove(goal: Formula, facts: Fact[] = []): Script | undefined {
    const [a, b] = operands(goal);
    if (!isQuantified(goal)) {
      const truth = truthOf(goal);
      if (truth && isClosed(goal)) return [EVALUATE];
      if (facts.length === 0 && truth === false) return undefined;
      if (goal.op !== "implies") return this.#arithmetic(goal, facts);
    }
    switch (goal.op) {
      case "forall": {
        const own = this.#variable(goal);
        return then([`intro ${print(own)}`], this.prove(instantiate(goal, own), facts));
      }
      case "implies":
        return this.#suppose(a, facts, (more) => this.prove(b, more));
      case "and":
        return both("refine ⟨?_, ?_⟩", this.prove(a, facts), () => this.prove(b, facts));
      case "iff":
        return both("refine ⟨?_, ?_⟩", this.prove(node("implies", a, b), facts), () =>
          this.prove(node("implies", b, a), facts),
        );
      case "or": {
        const side = [a, b].findIndex((part) => this.#seemsTrue(part, facts));
        if (side < 0) return this.#arithmetic(goal, facts);
        return then([`refine Or.${side === 0 ? "inl" : "inr"} ?_`], this.prove(goal.args[side] as Formula, facts));
      }
      case "exists": {
        const values = this.#witness(goal, facts);
        return values ? this.#exhibit(goal, values, facts) : this.#arithmetic(goal, facts);
      }
      case "not":
        return this.#refute(a, facts);
      default:
        return this.#arithmetic(goal, facts);
    }
  }

  #refute(claim: Formula, facts: Fact[]): Script | undefined {
    const [a, b] = operands(claim);
    const values = claim.op === "forall" ? this.#witness(claim, facts) : undefined;
    if (values) return this.#counterexample(claim, values, facts);
    if (claim.op === "implies") {
      return both("refine not_imp_of_and_not ⟨?_, ?_⟩", this.prove(a, facts), () => this.prove(node("not", b), facts));
    }
    const weaker: [string, Formula][] = [];
    if (claim.op === "and") weaker.push(["And.left", a], ["And.right", b]);
    if (claim.op === "iff") weaker.push(["Iff.mp", node("implies", a, b)], ["Iff.mpr", node("implies", b, a)]);
    // A part with a counterexample is surely false; one with no example only seems so.
    weaker.sort(([, x], [, y]) => Number(x.op === "exists") - Number(y.op === "exists"));
    for (const [projection, part] of weaker) {
      const script = this.#seemsTrue(not(part), facts) ? this.prove(node("not", part), facts) : undefined;
      if (script) return [`refine mt ${projection} ?_`, ...script];
    }
    return this.#suppose(claim, facts, (more) => this.#arithmetic(node("or"), more));
  }

  #exhibit(goal: Formula, values: Values, facts: Fact[]): Script | undefined {
    const { wanted, condition } = demands(goal);
    const given = wanted.map(({ name }) => print(values.get(name) as Formula));
    return then([`refine ⟨${given.join(", ")}, ?_⟩`], this.prove(substitute(condition, values), facts));
  }

  /** Applies the claim to the values and to proofs of its guards, then refutes what it concludes. */
  #counterexample(claim: Formula, values: Values, facts: Fact[]): Script | undefined {
    const [given, guards]: [string[], Script] = [[], []];
    let rest = claim;
    while (rest.op === "forall" || rest.op === "implies") {
      // What is left can be evaluated whole, guards and all.
      if (!isQuantified(rest) && isClosed(rest) && truthOf(rest) === false) break;
      if (rest.op === "forall") {
        const value = values.get(binding(rest)[0].name) as Formula;
        given.push(print(value));
        rest = instantiate(rest, value);
        continue;
      }
      const script = this.prove(operands(rest)[0], facts);
      if (!script) return undefined;
      given.push("?_");
      guards.push(...bullet(script));
      rest = operands(rest)[1];
    }
    const denial = this.prove(node("not", rest), facts);
    return denial && [`refine fun h => absurd (h ${given.join(" ")}) ?_`, ...guards, ...bullet(denial)];
  }

  #seemsTrue(formula: Formula, facts: Fact[]): boolean {
    if (isClosed(formula)) return guessTruth(formula) !== false;
    const denial = node("and", ...facts.map((fact) => fact.formula), not(formula));
    return findModel(freeVariables(denial), denial) === undefined;
  }

  /** Where the statement has variables from outside, one of them or a constant may serve for all their values. */
  #witness(quantifier: Formula, facts: Fact[]): Values | undefined {
    if (isClosed(quantifier)) return witnessOf(quantifier);
    const { wanted, condition } = demands(quantifier);
    const whole = node("and", ...facts.map((fact) => fact.formula), condition);
    const sample = findModel(freeVariables(whole), whole);
    if (!sample) return undefined;
    const others = [...freeVariables(quantifier), ...landmarksOf(quantifier).map(numeral)];
    const constants: Values = new Map(wanted.map(({ name }) => [name, sample.get(name) ?? numeral(ZERO)]));
    const changed = wanted.flatMap(({ name }) => others.map((other) => new Map(constants).set(name, other)));
    return [constants, ...changed].find((values) => this.#seemsTrue(substitute(condition, values), facts));
  }

  #suppose(formula: Formula, facts: Fact[], rest: (facts: Fact[]) => Script | undefined): Script | undefined {
    const more = [...facts];
    const pattern = this.#pattern(formula, more);
    return then([`${pattern.startsWith("⟨") ? "rintro" : "intro"} ${pattern}`], rest(more));
  }

  /** A pattern that takes a hypothesis apart, whose pieces are added to `facts`. */
  #pattern(formula: Formula, facts: Fact[]): string {
    if (formula.op === "exists") {
      const own = this.#variable(formula);
      return `⟨${print(own)}, ${this.#pattern(instantiate(formula, own), facts)}⟩`;
    }
    if (formula.op === "and" && isQuantified(formula)) {
      return `⟨${formula.args.map((part) => this.#pattern(part, facts)).join(", ")}⟩`;
    }
    const name = `h${++this.#names}`;
    facts.push({ formula, name });
    return name;
  }

  #variable(quantifier: Formula): Formula {
    return variable(`x${++this.#names}`, binding(quantifier)[0].sort);
  }

  #arithmetic(goal: Formula, given: Fact[]): Script {
    const facts = given.filter(({ formula }) => formula.op !== "forall");
    const denial = { formula: not(goal), name: "denial" };
    const ground = [...facts, denial];
    const script: Script = [];
    for (const { formula: universal, name } of given.filter(({ formula }) => formula.op === "forall")) {
      const instances = withFuel(LEAF_STEPS, () => instancesOf(universal, name as string, ground)) ?? [];
      for (const { formula, proof } of instances) script.push(`obtain ${this.#pattern(formula, facts)} := ${proof}`);
    }
    facts.push(denial);
    const everything = node("and", ...facts.map(({ formula }) => formula));
    const tactic = hasInteger(everything) ? `first | omega | ${this.tactic}` : this.tactic;
    const guided = this.guided ? withFuel(LEAF_STEPS, () => refuteByCases(facts, tactic)) : undefined;
    if (guided && guided.length > 1) return [...script, "refine Classical.byContradiction fun denial => ?_", ...guided];
    // `grobner` is the ring solver of `grind` alone, at half the cost.
    if ([goal, ...given.map(({ formula }) => formula)].every(isRingEquation))
      return [`first | grobner | ${tactic.replace("first | ", "")}`];
    const unread = isOpaque(goal) || (isQuantified(goal) && hasInteger(goal));
    return [...script, unread ? `first | ${EVALUATE} | ${tactic}` : tactic];
  }
}
