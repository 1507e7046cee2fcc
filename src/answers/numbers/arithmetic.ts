import { type BigNumber, type Complex, createBigNumberClass, createComplexClass } from "mathjs";
import { refuse } from "../limits.js";
import * as fixed from "./elementary.js";
import { fromDecimal, type Rational, toNumber } from "./rational.js";

/** Inexact complex arithmetic. The trigonometric functions and `floor` take real arguments. */
export interface Arithmetic<T> {
  /** Steps of the budget that one call of `exp`, `ln` or a trigonometric function uses. */
  readonly functionCost: number;
  from(value: Rational): T;
  constant(name: "pi" | "e" | "i"): T;
  add(a: T, b: T): T;
  multiply(a: T, b: T): T;
  divide(a: T, b: T): T;
  sqrt(a: T): T;
  abs(a: T): T;
  exp(a: T): T;
  ln(a: T): T;
  sin(a: T): T;
  cos(a: T): T;
  arctan(a: T): T;
  floor(a: T): Rational;
  /** The sign of a real number; `null` for any other. */
  sign(a: T): number | null;
}

/** mathjs exports these two factories without declaring them. They bring in its number types and nothing else. */
declare module "mathjs" {
  type Unary = "sqrt" | "exp" | "log" | "sin" | "cos" | "atan";
  type ComplexNumber = Complex & { abs(): number } & Record<Unary, () => ComplexNumber> &
    Record<"add" | "mul" | "div", (other: ComplexNumber) => ComplexNumber>;
  function createComplexClass(dependencies: object): new (re: number, im: number) => ComplexNumber;
  function createBigNumberClass(dependencies: { config: { precision: number } }): {
    new (value: string | number): BigNumber;
    atan2(y: BigNumber, x: BigNumber): BigNumber;
  };
}

let ComplexClass: ReturnType<typeof createComplexClass> | undefined;
type Double = InstanceType<ReturnType<typeof createComplexClass>>;

/** Double precision: quick, and good for telling values apart. It notes when it has lost too many digits. */
export class QuickArithmetic implements Arithmetic<Double> {
  readonly functionCost = 2;
  unsure = false;

  private make(re: number, im = 0): Double {
    ComplexClass ??= createComplexClass({});
    return this.finite(new ComplexClass(re, im));
  }
  private finite(value: Double): Double {
    return Number.isFinite(value.re) && Number.isFinite(value.im) ? value : refuse();
  }
  private against(scale: number, value: Double): Double {
    if (value.abs() < scale * 1e-5) this.unsure = true;
    return this.finite(value);
  }

  from(value: Rational): Double {
    return this.make(toNumber(value));
  }
  constant(name: "pi" | "e" | "i"): Double {
    return name === "i" ? this.make(0, 1) : this.make(name === "pi" ? Math.PI : Math.E);
  }
  add(a: Double, b: Double): Double {
    return this.against(a.abs(), a.add(b));
  }
  multiply(a: Double, b: Double): Double {
    return this.finite(a.mul(b));
  }
  divide(a: Double, b: Double): Double {
    return this.finite(a.div(b));
  }
  sqrt(a: Double): Double {
    return a.sqrt();
  }
  abs(a: Double): Double {
    return this.make(a.abs());
  }
  exp(a: Double): Double {
    return this.finite(a.exp());
  }
  ln(a: Double): Double {
    return this.against(1, a.log());
  }
  sin(a: Double): Double {
    return this.against(a.abs(), a.sin());
  }
  cos(a: Double): Double {
    return this.against(a.abs(), a.cos());
  }
  arctan(a: Double): Double {
    return this.make(Math.atan(a.re));
  }
  floor(a: Double): Rational {
    if (Math.abs(a.re - Math.round(a.re)) <= 1e-9 * Math.max(1, Math.abs(a.re))) this.unsure = true;
    return { numerator: BigInt(Math.floor(a.re)), denominator: 1n };
  }
  sign(a: Complex): number | null {
    if (a.im !== 0 && Math.abs(a.im) < 1e-9 * Math.abs(a.re)) this.unsure = true;
    return a.im === 0 ? Math.sign(a.re) : null;
  }
}

const WORKING_DIGITS = 64;
/** Digits that two inexact values must share to be equal. */
export const COMPARED_DIGITS = 40;
/** What is this many orders of magnitude below its inputs is rounding noise around zero. */
const NOISE = 56;
/** A term this many orders below another would vanish from the compared digits. */
const ABSORBED = 30;
/** A sum that cancels this many digits has too few left to compare. */
const CANCELLED = 20;

export interface BigComplex {
  re: BigNumber;
  im: BigNumber;
}

/** `x` × 10^`shift` in fixed point. */
function toFixedPoint(x: BigNumber, shift = 0): bigint {
  if (!x.isFinite()) refuse();
  const digits = x.toExponential(fixed.PLACES).replace(".", "");
  const scaled = BigInt(digits.slice(0, digits.indexOf("e")));
  const order = x.e + shift;
  return order < 0 ? scaled / 10n ** BigInt(-order) : scaled * 10n ** BigInt(order);
}

/** 64 digits. It refuses where lost digits could make two different values look equal. */
class PreciseArithmetic implements Arithmetic<BigComplex> {
  readonly functionCost = 400;
  private readonly Big = createBigNumberClass({ config: { precision: WORKING_DIGITS } });
  private readonly zero = new this.Big(0);
  private readonly one = new this.Big(1);

  private real(re: BigNumber): BigComplex {
    return re.isFinite() ? { re, im: this.zero } : refuse();
  }
  /** A fixed-point result × 10^`shift`. */
  private rounded(value: bigint, shift = 0): BigNumber {
    return new this.Big(`${value}e${shift - fixed.PLACES}`).toSignificantDigits(WORKING_DIGITS);
  }
  private root(x: BigNumber): BigNumber {
    const half = Math.floor(x.e / 2);
    return x.isZero() ? this.zero : this.rounded(fixed.sqrt(toFixedPoint(x, -2 * half)), half);
  }
  private sum(a: BigNumber, b: BigNumber): BigNumber {
    if (a.isZero() || b.isZero()) return a.isZero() ? b : a;
    if (!(Math.abs(a.e - b.e) <= ABSORBED)) refuse();
    return this.settle(a.plus(b), a.e);
  }
  private settle(result: BigNumber, order: number): BigNumber {
    if (result.isZero() || result.e < order - NOISE) return this.zero;
    return result.e >= order - CANCELLED ? result : refuse();
  }
  /** Near zero, cos x and exp x look like 1, and sin x like x; far from it, an angle has lost its digits. */
  private moderate(x: BigNumber): BigNumber {
    return x.isZero() || Math.abs(x.e) <= 14 ? x : refuse();
  }
  private wave(shape: (x: bigint) => bigint, angle: BigNumber): BigNumber {
    return this.settle(this.rounded(shape(toFixedPoint(this.moderate(angle)))), Math.max(0, angle.e));
  }
  private times(a: BigNumber, b: BigNumber): BigNumber {
    if (a.isZero() || b.isZero()) return this.zero;
    const result = a.times(b);
    return result.isFinite() && !result.isZero() ? result : refuse();
  }

  from({ numerator, denominator }: Rational): BigComplex {
    const top = new this.Big(numerator.toString());
    return this.real(denominator === 1n ? top : top.div(denominator.toString()));
  }
  constant(name: "pi" | "e" | "i"): BigComplex {
    if (name === "i") return { re: this.zero, im: this.one };
    return name === "e" ? this.exp(this.real(this.one)) : this.real(this.rounded(fixed.pi()));
  }
  add(a: BigComplex, b: BigComplex): BigComplex {
    return { re: this.sum(a.re, b.re), im: this.sum(a.im, b.im) };
  }
  multiply(a: BigComplex, b: BigComplex): BigComplex {
    return {
      re: this.sum(this.times(a.re, b.re), this.times(a.im, b.im).neg()),
      im: this.sum(this.times(a.re, b.im), this.times(a.im, b.re)),
    };
  }
  divide(a: BigComplex, b: BigComplex): BigComplex {
    if (b.im.isZero()) return { re: this.real(a.re.div(b.re)).re, im: a.im.isZero() ? a.im : a.im.div(b.re) };
    const conjugate = { re: b.re, im: b.im.neg() };
    return this.divide(this.multiply(a, conjugate), this.multiply(b, conjugate));
  }
  sqrt(a: BigComplex): BigComplex {
    if (a.im.isZero()) return a.re.isNeg() ? { re: this.zero, im: this.root(a.re.neg()) } : this.real(this.root(a.re));
    const re = this.root(this.sum(this.abs(a).re, a.re).div(2));
    return { re, im: a.im.div(re).div(2) };
  }
  abs(a: BigComplex): BigComplex {
    return a.im.isZero() ? this.real(a.re.abs()) : this.sqrt(this.multiply(a, { re: a.re, im: a.im.neg() }));
  }
  exp(a: BigComplex): BigComplex {
    const { digits, exponent } = fixed.exp(toFixedPoint(this.moderate(a.re)));
    const size = this.real(this.rounded(digits, exponent));
    return a.im.isZero()
      ? size
      : this.multiply(size, { re: this.wave(fixed.cos, a.im), im: this.wave(fixed.sin, a.im) });
  }
  ln(a: BigComplex): BigComplex {
    const size = this.abs(a).re;
    if (size.isZero()) refuse();
    const re = this.settle(this.rounded(fixed.ln(toFixedPoint(size, -size.e), size.e)), 0);
    return { re, im: this.sign(a) === 1 ? this.zero : this.Big.atan2(a.im.isZero() ? this.zero : a.im, a.re) };
  }
  sin(a: BigComplex): BigComplex {
    return this.real(this.wave(fixed.sin, a.re));
  }
  cos(a: BigComplex): BigComplex {
    return this.real(this.wave(fixed.cos, a.re));
  }
  arctan(a: BigComplex): BigComplex {
    return this.real(this.rounded(fixed.arctan(toFixedPoint(this.moderate(a.re)))));
  }
  floor(a: BigComplex): Rational {
    if (a.re.e > ABSORBED) refuse();
    return fromDecimal(a.re.toSignificantDigits(NOISE).floor().toFixed());
  }
  sign(a: BigComplex): number | null {
    return a.im.isZero() ? a.re.comparedTo(0) : null;
  }
}

let precise: PreciseArithmetic | undefined;

export function preciseArithmetic(): Arithmetic<BigComplex> {
  precise ??= new PreciseArithmetic();
  return precise;
}
