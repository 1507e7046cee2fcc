/** Weights are read as the decimals they print as, so that 0.1 + 0.2 is 0.3. */
function asDecimal(value: number): { digits: bigint; exponent: number } {
  const [mantissa = "", power = ""] = value.toExponential().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

function decimalSum(values: readonly number[]): { digits: bigint; exponent: number } {
  const terms = values.map(asDecimal);
  const exponent = terms.reduce((least, term) => Math.min(least, term.exponent), 0);
  const digits = terms.reduce((sum, term) => sum + term.digits * 10n ** BigInt(term.exponent - exponent), 0n);
  return { digits, exponent };
}

/** The sum where floats get it exactly, as they do for counts; else null. */
function integerSum(values: readonly number[]): number | null {
  let sum = 0;
  for (const value of values) {
    sum += value;
    if (!Number.isSafeInteger(value) || !Number.isSafeInteger(sum)) return null;
  }
  return sum;
}

/**
 * The exact sum of finite weights, rounded once.
 * @example sumWeights([0.1, 0.2]); // => 0.3
 */
export function sumWeights(weights: readonly number[]): number {
  const whole = integerSum(weights);
  if (whole !== null) return whole;
  const { digits, exponent } = decimalSum(weights);
  return Number(`${digits}e${exponent}`);
}

/** Far more than a float holds, so that only the last step rounds. */
const QUOTIENT_DIGITS = 60;

/**
 * The exact sum of `parts` (which may be negative) over that of `whole`, rounded once; 0 when the whole is 0. Rounding
 * keeps order, so a share that reaches a threshold on paper reaches it here.
 * @example shareOf([0.1, 0.2], [1]); // => 0.3
 */
export function shareOf(parts: readonly number[], whole: readonly number[]): number {
  const [top, bottom] = [integerSum(parts), integerSum(whole)];
  if (top !== null && bottom !== null) return bottom === 0 ? 0 : top / bottom;
  const [numerator, denominator] = [decimalSum(parts), decimalSum(whole)];
  if (denominator.digits === 0n) return 0;
  const places = QUOTIENT_DIGITS + denominator.digits.toString().length;
  const quotient = (numerator.digits * 10n ** BigInt(places)) / denominator.digits;
  return Number(`${quotient}e${numerator.exponent - denominator.exponent - places}`);
}
