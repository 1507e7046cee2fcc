import { hashOf } from "./hash.js";

/**
 * A set of strings that keeps their hashes beside it, by open addressing. A `Set` visits the strings themselves to
 * probe and to grow, and those cache misses were half of what certifying cost, and more with every row.
 */
export class IdSet {
  readonly #ids: string[] = [];
  /** Pairs of a hash and a position in `#ids`, counted from 1; position 0 marks a free pair. */
  #table: Int32Array = new Int32Array(64);

  has(id: string): boolean {
    return this.#ids.length > 0 && this.#table[this.#find(hashOf(id), id) + 1] !== 0;
  }

  /** False if the id was there already. */
  add(id: string): boolean {
    const hash = hashOf(id);
    const at = this.#find(hash, id);
    if (this.#table[at + 1] !== 0) return false;
    this.#table[at] = hash;
    this.#table[at + 1] = this.#ids.push(id);
    if (this.#ids.length * 4 > this.#table.length) this.#grow();
    return true;
  }

  /** Where the id's pair is, or else the free one where it would go. */
  #find(hash: number, id?: string): number {
    const table = this.#table;
    const mask = table.length - 2;
    for (let at = hash & mask; ; at = (at + 2) & mask) {
      const position = table[at + 1];
      if (!position || (table[at] === hash && this.#ids[position - 1] === id)) return at;
    }
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Int32Array(old.length * 4);
    for (let from = 0; from < old.length; from += 2) {
      const position = old[from + 1];
      if (!position) continue;
      const hash = old[from] ?? 0;
      const at = this.#find(hash);
      this.#table[at] = hash;
      this.#table[at + 1] = position;
    }
  }
}
