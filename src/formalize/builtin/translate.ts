import { exactValue, numeralValue, type Tree, variablesOf } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { equal, magnitude, power, type Rational, rational, toNumber, ZERO } from "../../answers/numbers/rational.js";
import { binary, call, integer, substitute, type TreeOf } from "../../answers/syntax/tree.js";
import { APPLICATION, ATOM, arithmetic, atom, type Code, infix } from "../arithmetic.js";

/** What the prelude lacks. Each is exact only where the result is rational, which its caller makes sure of. */
const HELPERS = {
  floorRoot:
    "ℕ → ℕ → ℕ := fun k n => (List.range (n.log2 / k + 1)).foldr (fun i r => if (r + 2 ^ i) ^ k ≤ n then r + 2 ^ i else r) 0",
  root: "ℕ → ℚ → ℚ := fun k q => (q.num.sign : ℚ) * (floorRoot k q.num.natAbs : ℚ) / (floorRoot k q.den : ℚ)",
};

const RELATIONS = new Set(["=", "≠", "<", "≤", ">", "≥"]);
const MAX_NODES = 3000;
const MAX_TERMS = 3000;
/** Of a power that Lean is asked to write out. */
const MAX_EXPONENT = 100_000n;

const applied = (text: string): Code => ({ text, precedence: APPLICATION });

/** Writes syntax trees as Lean terms in `ℚ`, and refuses what has no exact meaning there. */
export class Translator {
  /** Conditions on the variables under which the terms written so far mean what the problem means. */
  guards: string[] = [];
  readonly #helpers = new Set<keyof typeof HELPERS>();
  readonly #names = new Map<string, string>();
  readonly #computed = new Map<string, { isWhole: boolean }>();
  #nodes = 0;

  /** Makes a variable known, and gives its name in Lean. */
  bind(variable: string, code: string = variable): string {
    if (code === variable && !/^[A-Za-z](_\w+)?$/.test(variable)) refuse();
    this.#names.set(variable, code);
    return code;
  }

  /** A tree that stands for a closed Lean term of the given type. */
  computed(text: string, type: "ℕ" | "ℤ" | "ℚ"): Tree {
    const name = `#${this.#computed.size}`;
    this.#computed.set(name, { isWhole: type !== "ℚ" });
    this.#names.set(name, type === "ℚ" ? `(${text})` : `((${text} : ${type}) : ℚ)`);
    return { kind: "symbol", name };
  }

  unknownsOf(tree: Tree): string[] {
    return variablesOf(tree).filter((name) => !this.#computed.has(name));
  }

  /** The finished predicate. */
  predicate(type: string, body: string): string {
    const lets = Object.entries(HELPERS).filter(([name]) => this.#helpers.has(name as keyof typeof HELPERS));
    return `fun answer : ${type} => ${lets.map(([name, text]) => `let ${name} : ${text}; `).join("")}${body}`;
  }

  /** The guards met since the last call. */
  takeGuards(): string[] {
    return [...new Set(this.guards.splice(0))];
  }

  text(tree: Tree): string {
    return this.#code(tree).text;
  }

  /** With its type shown, for places where nothing else tells Lean that numerals are rational. */
  typed(tree: Tree): string {
    const code = this.#code(tree);
    return code.precedence === ATOM && code.text.endsWith(" : ℚ)") ? code.text : `(${code.text} : ℚ)`;
  }

  /** A term in `ℤ`, fit to be an argument. */
  whole(tree: Tree): string {
    if (!this.#isWhole(tree)) refuse();
    return tree.kind === "number" ? `(${tree.value.numerator} : ℤ)` : `${this.typed(tree)}.num`;
  }

  /** A term in `ℕ`, fit to be an argument. */
  natural(tree: Tree, limit?: bigint): string {
    const value = exactValue(tree);
    if (value ? value.numerator < 0n || value.numerator > (limit ?? value.numerator) : limit !== undefined) refuse();
    if (!value && !this.#isNatural(tree)) refuse();
    return tree.kind === "number" && this.#isWhole(tree) ? `${tree.value.numerator}` : `${this.whole(tree)}.toNat`;
  }

  proposition(tree: Tree): string {
    if (tree.kind !== "relation") return refuse();
    const links = tree.operators.map((operator, index) => {
      const [left, right] = tree.operands.slice(index) as [Tree, Tree];
      if (operator === "≡" && right.kind === "binary" && right.operator === "mod" && tree.operators.length === 1) {
        return `${this.whole(binary("-", left, right.left))} % ${this.whole(right.right)} = 0`;
      }
      return RELATIONS.has(operator) ? `${this.typed(left)} ${operator} ${this.text(right)}` : refuse();
    });
    return links.join(" ∧ ");
  }

  #code(tree: Tree): Code {
    this.#guard(tree);
    return arithmetic(tree, (node) => this.#special(node)) ?? refuse();
  }

  /** Lean's `x / 0` is 0. Also bounds the work, since inlined functions can make a short problem huge. */
  #guard(tree: Tree): void {
    if (++this.#nodes > MAX_NODES) refuse();
    if (tree.kind === "negate") this.#guard(tree.operand);
    if (tree.kind !== "binary") return;
    const exponent = tree.operator === "^" ? exactValue(tree.right) : undefined;
    if (exponent === null) return;
    if (exponent && magnitude(exponent.numerator) > this.#exponentLimit(tree.left)) refuse();
    const divisor = tree.operator === "/" ? tree.right : exponent && exponent.numerator < 0n ? tree.left : null;
    const value = divisor && exactValue(divisor);
    if (value?.numerator === 0n) refuse();
    if (divisor && !value && this.unknownsOf(divisor).length > 0) this.guards.push(`${this.typed(divisor)} ≠ 0`);
    this.#guard(tree.left);
    this.#guard(tree.right);
  }

  #exponentLimit(base: Tree): bigint {
    const size = exactValue(base);
    return size && magnitude(size.numerator) < 10n ** 6n && size.denominator < 10n ** 6n ? MAX_EXPONENT : 1000n;
  }

  #special(tree: Tree): Code {
    switch (tree.kind) {
      case "symbol":
        return atom(this.#names.get(tree.name) ?? refuse());
      case "numeral": {
        if (!/^[\dA-Z]+$/.test(tree.digits) || !numeralValue(tree)) refuse();
        const digits = [...tree.digits].map((digit) => Number.parseInt(digit, 36)).reverse();
        return atom(`((ofDigits ${tree.base} [${digits.join(", ")}] : ℕ) : ℚ)`);
      }
      case "quantity":
        return tree.unit === "percent" ? this.#code(binary("/", tree.amount, integer(100))) : refuse();
      case "series":
        return this.#series(tree);
      case "call":
        return this.#call(tree);
      case "binary":
        if (tree.operator === "^") return this.#power(tree);
        if (tree.operator !== "mod" || (exactValue(tree.right)?.numerator ?? 0n) <= 0n) return refuse();
        return atom(`((${this.whole(tree.left)} % ${this.whole(tree.right)} : ℤ) : ℚ)`);
      default:
        return refuse();
    }
  }

  #call({ name, args }: TreeOf<"call">): Code {
    const [first, second] = args as [Tree, Tree?];
    const natural = (text: string): Code => atom(`((${text} : ℕ) : ℚ)`);
    switch (name) {
      case "abs":
        return applied(`Rat.abs ${this.typed(first)}`);
      case "floor":
      case "ceil":
        return this.#rounded(name, first);
      case "factorial":
        return natural(`factorial ${this.natural(first, this.unknownsOf(first).length > 0 ? undefined : 2100n)}`);
      case "binomial":
        return natural(`choose ${this.natural(first, 2100n)} ${this.natural(second ?? refuse())}`);
      case "gcd":
      case "lcm": {
        const operands = args.map((arg) => (arg.kind === "number" ? this.natural(arg) : `${this.whole(arg)}.natAbs`));
        return args.length < 2 ? refuse() : natural(operands.reduce((left, right) => `(Nat.${name} ${left} ${right})`));
      }
      case "min":
      case "max":
        return atom(args.map((arg) => this.typed(arg)).reduce((left, right) => `(${name} ${left} ${right})`));
      case "sqrt":
      case "root":
        return this.#root(first, second ? this.natural(second, 100n) : "2", call(name, ...args));
      case "log":
        return this.#logarithm(first, second ?? refuse());
      default:
        return refuse();
    }
  }

  /** `whole` is the expression that must be rational for the root to be exact. */
  #root(radicand: Tree, degree: string, whole: Tree): Code {
    this.#helpers.add("floorRoot").add("root");
    const text = `root ${degree} ${this.typed(radicand)}`;
    if (variablesOf(whole).length > 0) {
      if (this.unknownsOf(whole).length === 0) refuse();
      this.guards.push(`${text} ^ ${degree} = ${this.text(radicand)}`);
    } else if (!exactValue(whole) || !exactValue(radicand)) refuse();
    return applied(text);
  }

  #power(tree: TreeOf<"binary">): Code {
    const { left, right } = tree;
    const base = atom(this.typed(left));
    const exponent = this.typed(right);
    const unknown = variablesOf(right).length > 0;
    // The kernel must not be sent to compute 2 ^ 1000000000 for a wild candidate.
    if (unknown) this.guards.push(`${exponent}.num.natAbs ≤ ${MAX_TERMS} ∧ ${exponent}.den ≤ 100`);
    if (this.#isWhole(right)) return infix(base, "^", atom(`${exponent}.num`));
    if (!unknown && !exactValue(right)) refuse();
    return infix(this.#root(left, `${exponent}.den`, tree), "^", atom(`${exponent}.num`));
  }

  #logarithm(argument: Tree, base: Tree): Code {
    const [x, b] = [rationalValue(argument), rationalValue(base)];
    const estimate = Math.log(toNumber(x)) / Math.log(toNumber(b));
    if (!(Math.abs(estimate) <= 200) || b.numerator <= 0n) refuse();
    const guesses = Array.from({ length: 12 }, (_, n) =>
      rational(BigInt(Math.round(estimate * (n + 1))), BigInt(n + 1)),
    );
    const { numerator, denominator } = guesses.find((guess) => equal(power(b, guess) ?? ZERO, x)) ?? refuse();
    if (magnitude(numerator) > 200n) refuse();
    const reach = magnitude(numerator) < 20n ? 20 : 200;
    const test = `fun (k : ℤ) => ${this.typed(base)} ^ k == ${this.typed(argument)} ^ ${denominator}`;
    const found = atom(`((((intRange (-${reach}) ${reach}).find? (${test})).getD 0 : ℤ) : ℚ)`);
    return denominator === 1n ? found : infix(found, "/", atom(`${denominator}`));
  }

  #rounded(name: "floor" | "ceil", operand: Tree): Code {
    const radicand = operand.kind === "call" && operand.name === "sqrt" ? operand.args[0] : undefined;
    if (!radicand || exactValue(operand)) return atom(`((Rat.${name} ${this.typed(operand)} : ℤ) : ℚ)`);
    if ((exactValue(radicand)?.numerator ?? -1n) < 0n) refuse();
    this.#helpers.add("floorRoot");
    // The root is irrational, so its ceiling is one above its floor.
    return atom(`((floorRoot 2 (Rat.floor ${this.typed(radicand)}).toNat${name === "ceil" ? " + 1" : ""} : ℕ) : ℚ)`);
  }

  #series({ operator, index, from, to, body }: TreeOf<"series">): Code {
    const [low, high] = [from, to].map((end) => wholeValue(end)) as [bigint, bigint];
    if (high < low || high - low > MAX_TERMS || this.#names.has(index)) refuse();
    // Every term must be defined and rational, as the guards inside the sum are dropped.
    for (let k = low; k <= high; k++) exactValue(substitute(body, new Map([[index, integer(Number(k))]]))) ?? refuse();
    const outer = this.guards.splice(0);
    this.bind(index, `(${index} : ℚ)`);
    const terms = `(intRange (${low}) (${high})).map fun (${index} : ℤ) => ${this.typed(body)}`;
    this.#names.delete(index);
    this.guards = outer;
    return atom(operator === "sum" ? `(${terms}).sum` : `((${terms}).foldl (· * ·) 1)`);
  }

  #isWhole(tree: Tree): boolean {
    if (tree.kind === "symbol") return this.#computed.get(tree.name)?.isWhole ?? this.#isIntegerVariable(tree.name);
    if (tree.kind === "negate") return this.#isWhole(tree.operand);
    if (tree.kind === "numeral") return !tree.digits.includes(".");
    if (tree.kind === "binary" && ["+", "-", "*", "^", "mod"].includes(tree.operator)) {
      const right = tree.operator === "^" ? this.#isNatural(tree.right) : this.#isWhole(tree.right);
      if (right && this.#isWhole(tree.left)) return true;
    }
    if (tree.kind === "call" && ["factorial", "binomial", "gcd", "lcm", "floor", "ceil"].includes(tree.name))
      return true;
    return exactValue(tree)?.denominator === 1n;
  }

  /** A variable that ranges over integers is written as a cast. */
  #isIntegerVariable(name: string): boolean {
    return this.#names.get(name)?.endsWith(" : ℚ)") ?? false;
  }

  #isNatural(tree: Tree): boolean {
    const value = exactValue(tree);
    if (value) return value.denominator === 1n && value.numerator >= 0n;
    if (tree.kind === "symbol") return this.#names.get(tree.name)?.endsWith(" : ℕ) : ℚ)") ?? false;
    if (tree.kind !== "binary") return tree.kind === "call" && tree.name === "factorial";
    return ["+", "*", "^"].includes(tree.operator) && this.#isNatural(tree.left) && this.#isNatural(tree.right);
  }
}

export function rationalValue(tree: Tree): Rational {
  return exactValue(tree) ?? refuse();
}

export function wholeValue(tree: Tree): bigint {
  const { numerator, denominator } = rationalValue(tree);
  return denominator === 1n ? numerator : refuse();
}
