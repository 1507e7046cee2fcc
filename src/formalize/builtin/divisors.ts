import { refuse } from "../../answers/limits.js";

const LARGEST = 10n ** 7n;

/** In no order, and with the root of a square twice. */
export function divisorsOf(n: bigint): bigint[] {
  if (n > LARGEST) refuse();
  const divisors: bigint[] = [];
  for (let d = 1n; d * d <= n; d++) if (n % d === 0n) divisors.push(d, n / d);
  return divisors;
}
