/** Weights are read as the decimals they print as, so that 0.1 + 0.2 is 0.3. */
function asDecimal(value: number): { digits: bigint; exponent: number } {
  const [mantissa = "", power = ""] = value.toExponential().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

export function decimalSum(values: readonly number[]): { digits: bigint; exponent: number } {
  const terms = values.map(asDecimal);
  const exponent = terms.reduce((least, term) => Math.min(least, term.exponent), 0);
  const digits = terms.reduce((sum, term) => sum + term.digits * 10n ** BigInt(term.exponent - exponent), 0n);
  return { digits, exponent };
}

/** The sum where floats get it exactly, as they do for counts; else null. */
export function integerSum(values: readonly number[]): number | null {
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
