import { decimalSum, integerSum } from "../answers/numbers/weights.js";

export { sumWeights } from "../answers/numbers/weights.js";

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
