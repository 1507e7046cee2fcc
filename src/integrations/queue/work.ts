import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../errors.js";
import { pipelineMismatch } from "../../evidence/index.js";
import type { Observed, Observer, ProblemInput } from "../../judge/index.js";
import { connect } from "./connection.js";
import { HEARTBEAT_MS, pipelineOf, queueName, wantedPipelines } from "./protocol.js";

/** A killed worker's jobs go to another within about this long. */
const LOCK_MS = 8000;
/** A problem that has been under this many dying workers is taken to be the cause. */
const MAX_STALLS = 10;
/** Without Lean a job is quicker than its trip to Redis. */
const MIN_CONCURRENCY = 8;

export interface WorkOptions {
  /** Ends the work once the jobs under way are done. */
  signal: AbortSignal;
  notify(message: string): void;
}

/**
 * Observes problems from the queue until `signal` aborts, waiting out any absence of Redis.
 * @throws {InputError} If runs are waiting and none of them has this observer's pipeline.
 */
export async function workOn(url: string, observer: Observer, { signal, notify }: WorkOptions): Promise<void> {
  const { bullmq, redis, address } = await connect(url, Number.POSITIVE_INFINITY);
  const own = pipelineOf(observer);
  const worker = new bullmq.Worker<ProblemInput, Observed>(queueName(own), ({ data }) => observer.observe(data), {
    connection: redis,
    concurrency: Math.max(MIN_CONCURRENCY, observer.concurrency),
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 4,
    maxStalledCount: MAX_STALLS,
  });
  // These are lost connections and lost locks; the run sends such jobs again.
  worker.on("error", () => {});
  worker.on("failed", (_job, error) => notify(`a job failed: ${error.message}`));
  try {
    await worker.waitUntilReady();
    notify(`waiting for problems from ${address}`);
    const aborted = new Promise<never[]>((resolve) => signal.addEventListener("abort", () => resolve([])));
    while (!signal.aborted) {
      const wanted = await Promise.race([wantedPipelines(redis), aborted]);
      const mismatches = wanted.map((pipeline) => pipelineMismatch(pipeline, own));
      if (mismatches.length > 0 && !mismatches.includes(null)) {
        throw new InputError(
          `This worker is refused, as the run on ${address} has another pipeline: ${mismatches[0]}.`,
        );
      }
      await sleep(HEARTBEAT_MS);
    }
  } finally {
    await worker.close(redis.status !== "ready");
    redis.disconnect();
  }
}
