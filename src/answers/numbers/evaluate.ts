import { attempt, LIMITS, refuse, spend } from "../limits.js";
import type { BinaryOperator, FunctionName, Tree, TreeOf } from "../syntax/tree.js";
import type { Arithmetic } from "./arithmetic.js";
import { integerFunction, numeralValue } from "./integers.js";
import { hash } from "./points.js";
import * as Q from "./rational.js";
import { LONG, ONE, type Rational, rational, ZERO } from "./rational.js";

export const isExact = <T extends object>(value: Rational | T): value is Rational => "numerator" in value;

const whole = (n: number): Rational => rational(BigInt(n));
const MINUS_ONE = whole(-1);
const TWO = whole(2);
const HALF = rational(1n, 2n);

export interface Setting<T> {
  /** `null` allows exact results only. */
  arithmetic: Arithmetic<T> | null;
  variable: (name: string) => Rational;
  /** Whether a root or a logarithm may leave the real line. */
  complex: boolean;
}

/** Works in exact rationals for as long as it can, and in the given arithmetic from there on. */
class Evaluator<T extends object> {
  private steps = 0;
  private readonly variables = new Map<string, Rational>();
  private readonly indices = new Map<string, Rational>();

  constructor(private readonly setting: Setting<T>) {}

  evaluate(tree: Tree): Rational | T {
    const value = tree.kind === "number" ? tree.value : this.node(tree);
    this.spend(isExact(value) && (Q.magnitude(value.numerator) > LONG || value.denominator > LONG) ? 800 : 1);
    return value;
  }

  private spend(steps: number): void {
    spend(steps);
    this.steps += steps;
    if (this.steps > LIMITS.steps) refuse();
  }

  private variable(name: string): Rational {
    const value = this.variables.get(name) ?? this.setting.variable(name);
    this.variables.set(name, value);
    return value;
  }

  private get inexact(): Arithmetic<T> {
    return this.setting.arithmetic ?? refuse();
  }

  private lift(value: Rational | T): T {
    this.spend(this.inexact.functionCost / 100);
    return isExact(value) ? this.inexact.from(value) : value;
  }

  private node(tree: Tree): Rational | T {
    switch (tree.kind) {
      case "numeral":
        return numeralValue(tree) ?? refuse();
      case "symbol":
        return this.indices.get(tree.name) ?? this.variable(tree.name);
      case "constant":
        return tree.name === "infinity" ? refuse() : this.inexact.constant(tree.name);
      case "negate":
        return this.negate(this.evaluate(tree.operand));
      case "binary":
        if (tree.operator === "^" && tree.left.kind === "constant" && tree.left.name === "e") {
          return this.call("exp", [this.evaluate(tree.right)]);
        }
        return this.binary(tree.operator, this.evaluate(tree.left), this.evaluate(tree.right));
      case "call":
        return this.call(
          tree.name,
          tree.args.map((argument) => this.evaluate(argument)),
        );
      case "apply":
        return this.unknownFunction(tree);
      case "series":
        return this.series(tree);
      case "quantity":
        if (tree.unit === "percent") return this.divide(this.evaluate(tree.amount), whole(100));
        if (tree.unit !== "degree") refuse();
        return this.multiply(this.divide(this.evaluate(tree.amount), whole(180)), this.inexact.constant("pi"));
      default:
        return refuse();
    }
  }

  private add(a: Rational | T, b: Rational | T): Rational | T {
    return isExact(a) && isExact(b) ? Q.add(a, b) : this.inexact.add(this.lift(a), this.lift(b));
  }
  private negate(a: Rational | T): Rational | T {
    return isExact(a) ? Q.negate(a) : this.multiply(a, MINUS_ONE);
  }
  private subtract(a: Rational | T, b: Rational | T): Rational | T {
    return this.add(a, this.negate(b));
  }
  private multiply(a: Rational | T, b: Rational | T): Rational | T {
    return isExact(a) && isExact(b) ? Q.multiply(a, b) : this.inexact.multiply(this.lift(a), this.lift(b));
  }
  private divide(a: Rational | T, b: Rational | T): Rational | T {
    return isExact(a) && isExact(b) ? Q.divide(a, b) : this.inexact.divide(this.lift(a), this.lift(b));
  }
  private sign(a: Rational | T): number | null {
    return isExact(a) ? Math.sign(Number(a.numerator)) : this.inexact.sign(a);
  }
  private realSign(a: Rational | T): number {
    return this.sign(a) ?? refuse();
  }
  private floor(a: Rational | T): Rational {
    this.realSign(a);
    return isExact(a) ? rational(Q.floor(a)) : this.inexact.floor(a);
  }

  private binary(operator: BinaryOperator, a: Rational | T, b: Rational | T): Rational | T {
    switch (operator) {
      case "+":
        return this.add(a, b);
      case "-":
        return this.subtract(a, b);
      case "*":
        return this.multiply(a, b);
      case "/":
        return this.divide(a, b);
      case "^":
        return this.power(a, b);
      case "mod":
        return this.subtract(a, this.multiply(b, this.floor(this.divide(a, b))));
      default:
        return refuse();
    }
  }

  private power(base: Rational | T, exponent: Rational | T): Rational | T {
    if (isExact(exponent)) {
      const exact = isExact(base) ? Q.power(base, exponent) : null;
      if (exact) return exact;
      const { numerator, denominator } = exponent;
      if (denominator <= 2n && Q.magnitude(numerator) < 1n << 32n) {
        const root = denominator === 1n ? this.lift(base) : this.inexact.sqrt(this.lift(this.inDomain(base)));
        return this.integerPower(root, Number(numerator));
      }
      // An odd root of a negative number is real. A sampled exponent, whose denominator is large, is no such root.
      if (denominator % 2n === 1n && denominator < 50n && this.sign(base) === -1) {
        const size = this.power(this.negate(base), exponent);
        return numerator % 2n === 0n ? size : this.negate(size);
      }
    }
    if (this.sign(base) === 0) return this.realSign(exponent) > 0 ? ZERO : refuse();
    return this.call("exp", [this.multiply(exponent, this.call("ln", [base]))]);
  }

  private integerPower(base: T, times: number): Rational | T {
    if (times < 0) return this.divide(ONE, this.integerPower(base, -times));
    if (times <= 1) return times === 0 ? ONE : base;
    const half = this.integerPower(base, Math.floor(times / 2));
    const square = this.multiply(half, half);
    return times % 2 === 0 ? square : this.multiply(square, base);
  }

  private inDomain(value: Rational | T): Rational | T {
    return this.setting.complex || this.realSign(value) >= 0 ? value : refuse();
  }

  private call(name: FunctionName, args: (Rational | T)[]): Rational | T {
    const [x = refuse(), y] = args;
    const of = (other: FunctionName, argument = x): Rational | T => this.call(other, [argument]);
    switch (name) {
      case "sqrt":
        return this.power(x, HALF);
      case "root":
        return this.power(x, this.divide(ONE, y ?? refuse()));
      case "abs":
        return isExact(x) ? { ...x, numerator: Q.magnitude(x.numerator) } : this.inexact.abs(x);
      case "floor":
        return this.floor(x);
      case "ceil":
        return Q.negate(this.floor(this.negate(x)));
      case "min":
      case "max":
        return args.reduce((a, b) => (this.realSign(this.subtract(a, b)) > 0 === (name === "max") ? a : b));
      case "log":
        return y ? this.divide(of("ln"), of("ln", y)) : of("ln");
      case "exp":
      case "ln":
      case "sin":
      case "cos":
      case "arctan":
        if (name === "ln") this.inDomain(x);
        else if (name !== "exp") this.realSign(x);
        this.spend(this.inexact.functionCost);
        return this.inexact[name](this.lift(x));
      case "tan":
        return this.divide(of("sin"), of("cos"));
      case "cot":
        return this.divide(of("cos"), of("sin"));
      case "sec":
        return this.divide(ONE, of("cos"));
      case "csc":
        return this.divide(ONE, of("sin"));
      case "sinh":
      case "cosh": {
        const growth = of("exp");
        return this.divide(this.add(growth, this.divide(name === "cosh" ? ONE : MINUS_ONE, growth)), TWO);
      }
      case "tanh":
        return this.divide(of("sinh"), of("cosh"));
      case "arcsin": {
        const cosine = of("sqrt", this.subtract(ONE, this.multiply(x, x)));
        return this.multiply(TWO, of("arctan", this.divide(x, this.add(ONE, cosine))));
      }
      case "arccos":
      case "arccot":
        return this.subtract(
          this.divide(this.inexact.constant("pi"), TWO),
          of(name === "arccos" ? "arcsin" : "arctan"),
        );
      default:
        return integerFunction(
          name,
          args.map((argument) => (isExact(argument) ? argument : refuse())),
        );
    }
  }

  /** A fixed rational function picked by the name, with no symmetry, so that f(1) + f(2) is not f(3). */
  private unknownFunction({ name, args }: TreeOf<"apply">): Rational | T {
    return args.reduce<Rational | T>((state, argument, position) => {
      const seed = hash(name, position);
      const shifted = this.add(this.evaluate(argument), rational(BigInt(seed % 9973), 1013n));
      return this.divide(this.add(shifted, state), this.add(this.multiply(shifted, shifted), whole(1 + (seed % 89))));
    }, ONE);
  }

  private series(tree: TreeOf<"series">): Rational | T {
    const bound = (end: Tree): bigint => {
      const value = this.evaluate(end);
      return isExact(value) && value.denominator === 1n ? value.numerator : refuse();
    };
    const [from, to] = [bound(tree.from), bound(tree.to)];
    if (to < from - 1n || to - from > LIMITS.steps || this.indices.has(tree.index)) refuse();
    let total: Rational | T = tree.operator === "sum" ? ZERO : ONE;
    for (let index = from; index <= to; index++) {
      this.indices.set(tree.index, rational(index));
      total = this.binary(tree.operator === "sum" ? "+" : "*", total, this.evaluate(tree.body));
      if (isExact(total) && total.denominator > LONG) refuse();
    }
    this.indices.delete(tree.index);
    return total;
  }
}

/** `null` outside the domain, for a tree that is not a number, and when the budget is spent. */
export function evaluate<T extends object>(tree: Tree, setting: Setting<T>): Rational | T | null {
  return attempt(() => new Evaluator(setting).evaluate(tree));
}

const EXACT_ONLY: Setting<never> = { arithmetic: null, variable: refuse, complex: false };

/** The value of a constant that rational arithmetic alone can reach, such as `2^10 / 4!` or `\sqrt{9}`. */
export function exactValue(tree: Tree): Rational | null {
  return tree.kind === "number" ? tree.value : evaluate(tree, EXACT_ONLY);
}

/** coefficient × √radicand. */
export interface Surd {
  coefficient: Rational;
  radicand: Rational;
}

/** Reads products and quotients of rationals and their real square roots. The radicand is not made square-free. */
export function asSurd(tree: Tree): Surd | null {
  const read = (node: Tree): Surd => {
    const exact = exactValue(node);
    if (exact) return { coefficient: exact, radicand: ONE };
    if (node.kind === "negate") {
      const { coefficient, radicand } = read(node.operand);
      return { coefficient: Q.negate(coefficient), radicand };
    }
    if (node.kind === "call" && node.name === "sqrt") {
      const radicand = exactValue(node.args[0] ?? refuse()) ?? refuse();
      return radicand.numerator < 0n ? refuse() : { coefficient: ONE, radicand };
    }
    if (node.kind !== "binary" || (node.operator !== "*" && node.operator !== "/")) refuse();
    const [left, right] = [read(node.left), read(node.right)];
    const combine = node.operator === "*" ? Q.multiply : Q.divide;
    return {
      coefficient: combine(left.coefficient, right.coefficient),
      radicand: combine(left.radicand, right.radicand),
    };
  };
  return attempt(() => read(tree));
}
