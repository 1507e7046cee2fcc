import { hashOf } from "./hash.js";

/** A power of two, so that a hash's low bits pick a slot, and more than half of the slots stay free. */
const slotsFor = (ids: number): number => 2 ** Math.ceil(Math.log2(2 * ids + 1));

/**
 * A set of strings, by open addressing in four bytes a slot. A `Set` cannot be sized in advance, and visits the strings
 * themselves to probe and to grow; those cache misses made each row cost more as the rows grew.
 */
export class IdSet {
  readonly #ids: string[];
  #size = 0;
  /** A position in `#ids`, counted from 1, under the bits of the hash that did not pick the slot; 0 is free. */
  #slots: Int32Array;

  /** It grows past `expected` as needed. */
  constructor(expected = 0) {
    this.#ids = new Array<string>(expected);
    this.#slots = new Int32Array(slotsFor(expected));
  }

  has(id: string): boolean {
    return this.#size > 0 && this.#slots[this.#find(hashOf(id), id)] !== 0;
  }

  /** False if the id was there already. */
  add(id: string): boolean {
    if (2 * this.#size + 2 > this.#slots.length) this.#grow();
    const hash = hashOf(id);
    const at = this.#find(hash, id);
    if (this.#slots[at] !== 0) return false;
    this.#ids[this.#size++] = id;
    this.#slots[at] = (hash & -this.#slots.length) | this.#size;
    return true;
  }

  /** The id's slot, or else the free one where it would go. */
  #find(hash: number, id: string): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let at = hash & mask; ; at = (at + 1) & mask) {
      const slot = slots[at];
      if (!slot || (((slot ^ hash) & ~mask) === 0 && this.#ids[(slot & mask) - 1] === id)) return at;
    }
  }

  #grow(): void {
    const ids = this.#ids.slice(0, this.#size);
    this.#slots = new Int32Array(this.#slots.length * 4);
    this.#size = 0;
    for (const id of ids) this.add(id);
  }
}
