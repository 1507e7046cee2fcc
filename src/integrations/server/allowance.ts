import { HTTPException } from "hono/http-exception";

/** Something scarce, lent to each request for as long as it runs. */
export class Allowance {
  #used = 0;

  constructor(
    private readonly size: number,
    private readonly unit: string,
  ) {}

  get used(): number {
    return this.#used;
  }

  /** @throws {HTTPException} 429, if there is no room now. */
  async lend<T>(amount: number, work: () => Promise<T>): Promise<T> {
    if (this.#used + amount > this.size) {
      const message = `The server is busy: it holds ${this.#used} ${this.unit}, and its limit is ${this.size}. Try again.`;
      throw new HTTPException(429, { message });
    }
    this.#used += amount;
    try {
      return await work();
    } finally {
      this.#used -= amount;
    }
  }
}
