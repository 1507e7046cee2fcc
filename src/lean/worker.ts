import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { delimiter, dirname } from "node:path";
import { createInterface } from "node:readline";
import type { execa as Execa, ResultPromise } from "execa";
import { ServiceError } from "../errors.js";
import type { Ask } from "./protocol.js";
import { leanProgram, type Toolchain } from "./toolchain.js";
import type { CheckResult } from "./types.js";

export interface Limits {
  /** Seconds a request. */
  deadline: number;
  /** Megabytes. */
  memory: number;
}

/** A request ran into the clock or the memory cap, and its worker is gone. */
export class Stopped extends Error {
  constructor(readonly by: "deadline" | "memory") {
    super(by === "deadline" ? "Lean ran past its deadline." : "Lean ran out of memory.");
  }
}

/** What to report when the clock or the memory cap ended a step. Any other error goes on up. */
export function stoppedAs(status: "illtyped" | "timeout", error: unknown): CheckResult {
  if (error instanceof Stopped) return { status, stoppedBy: error.by, message: error.message };
  throw error;
}

export class WorkerDied extends ServiceError {}

const WATCH_MS = 100;
const STACK_KB = 256 * 1024;
/**
 * conda-forge's Lean allocates with glibc's `malloc`, which by default keeps only seven freed objects of each size
 * for reuse. These settings save about 5% of the time; a far larger cache saves none. Other allocators ignore them.
 */
const MALLOC_SETTINGS = "glibc.malloc.tcache_count=100:glibc.malloc.mxfast=0:glibc.malloc.top_pad=16777216";
/** What Lean's runtime and GMP print before they abort over a number or a recursion that is too large. */
const OUT_OF_MEMORY =
  /out of memory|stack overflow|deep recursion|bad_alloc|exponent is too big|overflow in mpz|cannot allocate/i;

/** One Lean process, serving one request at a time. It keeps Node alive only during a request. */
export class Worker {
  readonly #process: ResultPromise;
  #pending?: { resolve(line: string): void; reject(error: Error): void };
  #stderr = "";
  #end?: Error;

  constructor(
    private readonly execa: typeof Execa,
    toolchain: Toolchain,
    server: string,
    private readonly limits: Limits,
  ) {
    const args = [`--tstack=${STACK_KB}`, "--threads=1", server];
    this.#process = execa(leanProgram(toolchain.root), args, {
      // Nothing else of the environment is passed on, so no API key is.
      extendEnv: false,
      env: {
        LEAN_PATH: [dirname(server), toolchain.searchPath].filter(Boolean).join(delimiter),
        GLIBC_TUNABLES: MALLOC_SETTINGS,
      },
      buffer: false,
      reject: false,
      // The worker ends itself when its input closes, which also covers a parent that is killed.
      cleanup: false,
    });
    const { stdin, stdout, stderr } = this.#process;
    createInterface({ input: stdout as Socket }).on("line", (line) => this.#pending?.resolve(line));
    stderr?.on("data", (text) => {
      this.#stderr = `${this.#stderr}${text}`.slice(-2000);
    });
    void this.#process.then(({ signal, exitCode }) => {
      const cause = `A Lean worker ended (${signal ?? `exit code ${exitCode}`}). ${this.#stderr}`.trim();
      this.#stop(OUT_OF_MEMORY.test(this.#stderr) ? new Stopped("memory") : new WorkerDied(cause));
    });
    this.#process.unref();
    for (const stream of [stdin, stdout, stderr]) (stream as Socket | null)?.unref?.();
  }

  get alive(): boolean {
    return this.#end === undefined;
  }

  readonly ask: Ask = async (op, request) => {
    if (this.#end) throw this.#end;
    // Imports and a user's own file take as long as they take.
    const timed = op !== "start" && op !== "load" && op !== "list";
    const deadline = performance.now() + this.limits.deadline * 1000;
    const watch = setInterval(async () => {
      if (timed && performance.now() > deadline) this.#stop(new Stopped("deadline"));
      else if ((await this.megabytes()) > this.limits.memory) this.#stop(new Stopped("memory"));
    }, WATCH_MS);
    try {
      this.#stderr = "";
      const line = await new Promise<string>((resolve, reject) => {
        this.#pending = { resolve, reject };
        this.#process.stdin?.write(`${JSON.stringify({ op, ...request })}\n`);
      });
      return JSON.parse(line);
    } finally {
      clearInterval(watch);
      this.#pending = undefined;
    }
  };

  /** On Linux this leaves out Lean's mapped libraries, which workers share. */
  async megabytes(): Promise<number> {
    const { pid } = this.#process;
    const kilobytes =
      process.platform === "linux"
        ? (await readFile(`/proc/${pid}/status`, "utf8").catch(() => "")).match(/RssAnon:\s*(\d+)/)?.[1]
        : (await this.execa("ps", ["-o", "rss=", "-p", String(pid)], { reject: false })).stdout;
    return Number(kilobytes ?? 0) / 1024;
  }

  async close(): Promise<void> {
    this.#stop(new ServiceError("The Lean pool was closed."));
    this.#process.ref();
    for (const stream of [this.#process.stdout, this.#process.stderr]) (stream as Socket | null)?.ref?.();
    await this.#process;
  }

  #stop(reason: Error): void {
    this.#end ??= reason;
    this.#process.kill("SIGKILL");
    this.#pending?.reject(this.#end);
  }
}
