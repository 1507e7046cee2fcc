import { ServiceError } from "../errors.js";
import type { Ask } from "./protocol.js";
import { type Worker, WorkerDied } from "./worker.js";

/** Lends at most `size` workers, started only as they are needed, to one task each. */
export class Workers {
  readonly #all = new Set<Worker>();
  readonly #idle: Worker[] = [];
  readonly #files = new WeakMap<Worker, string>();
  #limit?: Promise<import("p-limit").LimitFunction>;
  #closed = false;

  constructor(
    private readonly size: number,
    private readonly create: () => Promise<Worker>,
    private readonly prepare: (ask: Ask) => Promise<void>,
  ) {}

  /**
   * A task whose worker dies is run once more on a new one, since the cause may lie outside it.
   * A task about a `file` goes to a worker that has already read it, if one is idle.
   */
  async run<T>(task: (ask: Ask) => Promise<T>, file?: string): Promise<T> {
    this.#limit ??= import("p-limit").then(({ default: pLimit }) => pLimit(this.size));
    return (await this.#limit)(() =>
      this.#lend(task, file).catch((error) => {
        if (error instanceof WorkerDied) return this.#lend(task, file);
        throw error;
      }),
    );
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#all].map((worker) => worker.close()));
  }

  async #lend<T>(task: (ask: Ask) => Promise<T>, file?: string): Promise<T> {
    if (file !== undefined)
      this.#idle.sort((a, b) => Number(this.#files.get(a) === file) - Number(this.#files.get(b) === file));
    const worker = await this.#take();
    if (file !== undefined) this.#files.set(worker, file);
    try {
      return await task(worker.ask);
    } finally {
      this.#idle.push(worker);
    }
  }

  async #take(): Promise<Worker> {
    for (let worker = this.#idle.pop(); worker; worker = this.#idle.pop()) {
      if (worker.alive) return worker;
      await this.#retire(worker);
    }
    this.#requireOpen();
    const worker = await this.create();
    this.#all.add(worker);
    try {
      this.#requireOpen();
      await this.prepare(worker.ask);
      return worker;
    } catch (error) {
      await this.#retire(worker);
      throw error;
    }
  }

  async #retire(worker: Worker): Promise<void> {
    await worker.close();
    this.#all.delete(worker);
  }

  #requireOpen(): void {
    if (this.#closed) throw new ServiceError("The Lean pool was closed.");
  }
}
