import { hasProof, type ProveResult, passAtK } from "../../prove/index.js";
import { fixedPercent } from "../../words.js";

/** The figures of a run of `prove`. */
export class Tally {
  readonly #statuses = new Map<ProveResult["status"], number>();
  readonly #caps = new Map<string, number>();
  /** The sum over theorems of pass@k, for the powers of two up to the width, and the width. */
  readonly #passes = new Map<number, number>();
  readonly #width: number;
  #theorems = 0;
  #byTactics = 0;
  #tokens = 0;

  constructor(width: number) {
    this.#width = width;
    for (let k = 1; k < width; k *= 2) this.#passes.set(k, 0);
    this.#passes.set(width, 0);
  }

  add({ status, rounds, tokens, trajectories }: ProveResult): void {
    const byTactics = status === "proved" && rounds === 0;
    const proved = byTactics ? this.#width : trajectories.filter(hasProof).length;
    this.#theorems++;
    this.#byTactics += Number(byTactics);
    this.#tokens += tokens;
    increase(this.#statuses, status, 1);
    for (const { endedBy } of trajectories)
      if (endedBy !== "proof" && endedBy !== "rounds") increase(this.#caps, endedBy, 1);
    for (const k of this.#passes.keys()) increase(this.#passes, k, passAtK({ rollouts: this.#width, proved, k }));
  }

  summary(): string {
    if (this.#theorems === 0) return "There is nothing to prove.\n";
    const others = [...this.#statuses].filter(([status]) => status !== "proved");
    const counts = [
      `Proved ${this.#statuses.get("proved") ?? 0} of ${this.#theorems}, ${this.#byTactics} by the tactics alone`,
      ...others.map(([status, count]) => `${count} ${status}`),
    ];
    const rates = [...this.#passes].map(([k, sum]) => `pass@${k} ${fixedPercent(sum / this.#theorems)}`);
    const caps = [...this.#caps].map(([cap, count]) => `Rollouts ended by the limit on ${cap}: ${count}.\n`);
    return `${counts.join("; ")}.\n${rates.join(", ")}; ${this.#tokens} tokens.\n${caps.join("")}`;
  }
}

function increase<Key>(counts: Map<Key, number>, key: Key, by: number): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}
