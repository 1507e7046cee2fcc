/**
 * The chance that `k` of a theorem's rollouts, drawn without replacement, hold a proof: 1 - C(n - c, k) / C(n, k).
 * Its mean over theorems estimates pass@k without bias.
 * @example passAtK({ rollouts: 4, proved: 1, k: 2 }); // => 0.5
 */
export function passAtK({ rollouts, proved, k }: { rollouts: number; proved: number; k: number }): number {
  if (!(k >= 1 && k <= rollouts && proved >= 0 && proved <= rollouts)) {
    throw new RangeError(
      `Expected 1 <= k <= rollouts and 0 <= proved <= rollouts, got ${k}, ${rollouts} and ${proved}.`,
    );
  }
  let allFail = 1;
  for (let drawn = 0; drawn < k; drawn++) allFail *= Math.max(0, rollouts - proved - drawn) / (rollouts - drawn);
  return 1 - allFail;
}
