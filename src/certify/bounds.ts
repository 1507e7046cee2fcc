import { ibeta, ibetainv } from "jstat";
import { InputError } from "../errors.js";
import { checkProbability } from "./options.js";

/** Far below this level jstat's inverse stops short, on the unsafe side. Its distribution function stays accurate. */
const SMALLEST_INVERTED = 1e-20;

function betaQuantile(level: number, a: number, b: number): number {
  if (level >= SMALLEST_INVERTED) return ibetainv(level, a, b);
  let below = 0;
  for (let step = 0.5; step > Number.EPSILON; step /= 2) {
    if (Number(ibeta(below + step, a, b)) <= level) below += step;
  }
  return below;
}

/** The bound without its checks. Counts may be fractional, as they are in a projection. */
export function upperBound(errors: number, accepted: number, alpha: number): number {
  // The mirrored quantile keeps a tiny alpha, which 1 - alpha would round away.
  return errors >= accepted ? 1 : 1 - betaQuantile(alpha, accepted - errors, errors + 1);
}

/**
 * The one-sided Clopper-Pearson bound: the error rate at which so few errors have probability `alpha`.
 * @throws {InputError} Unless the counts are whole, 0 <= errors <= accepted, and 0 < alpha < 1.
 * @example clopperPearsonUpper(0, 59, 0.05); // => 0.0495…
 */
export function clopperPearsonUpper(errors: number, accepted: number, alpha: number): number {
  checkProbability("alpha", alpha);
  if (!(Number.isSafeInteger(errors) && Number.isSafeInteger(accepted) && errors >= 0 && errors <= accepted)) {
    throw new InputError(`Expected whole counts with 0 <= errors <= accepted, got ${errors} and ${accepted}.`);
  }
  return upperBound(errors, accepted, alpha);
}

/** The chance of `errors` or more among `accepted`, when each is wrong with probability `risk`. */
export function chanceOfAtLeast(errors: number, accepted: number, risk: number): number {
  return errors === 0 ? 1 : Number(ibeta(risk, errors, accepted - errors + 1));
}

/**
 * Fewest accepted answers, none of them wrong, that certify risk <= `epsilon` at level `alpha`.
 * With no errors the bound is 1 - alpha^(1/n); this solves it for n.
 * @example minimumAccepted({ epsilon: 0.05, alpha: 0.05 }); // => 59
 */
export function minimumAccepted({ epsilon, alpha }: { epsilon: number; alpha: number }): number {
  checkProbability("epsilon", epsilon);
  checkProbability("alpha", alpha);
  return Math.ceil(Math.log(alpha) / Math.log1p(-epsilon));
}
