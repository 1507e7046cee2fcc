import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { JobsOptions } from "bullmq";
import { messageOf, ServiceError } from "../../errors.js";
import type { Observed, Observer, ProblemInput } from "../../judge/index.js";
import { connect } from "./connection.js";
import { announce, HEARTBEAT_MS, pipelineOf, queueName, withdraw } from "./protocol.js";

/** Problems in the queue at once: enough for some hundred cores. */
const WINDOW = 1024;
const POLL_MS = 20;
const REDIS_PATIENCE_MS = 120_000;
const WORKER_PATIENCE_MS = 5000;

/** A run removes its results as it collects them; these ages clear what a killed run leaves. */
const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: "fixed", delay: 500 },
  removeOnComplete: { age: 86_400 },
  removeOnFail: { age: 86_400 },
};

interface Pending {
  problem: ProblemInput;
  resolve(result: Observed): void;
  reject(error: unknown): void;
}

/**
 * `local`, with its observing done by queue workers of the same pipeline. The run, not Redis, is the record of what is
 * outstanding: a job that Redis forgets is sent again, and each result is collected once.
 */
export async function dispatchTo(url: string, local: Observer, notify: (message: string) => void): Promise<Observer> {
  const { bullmq, redis, address } = await connect(url, REDIS_PATIENCE_MS);
  const pipeline = pipelineOf(local);
  const queue = new bullmq.Queue<ProblemInput, Observed>(queueName(pipeline), { connection: redis });
  // A lost connection shows in the commands that fail.
  queue.on("error", () => {});
  const pending = new Map<string, Pending>();
  let stopped: Error | undefined;

  function stop(error: unknown): void {
    stopped ??= new ServiceError(`The queue at ${address} failed: ${messageOf(error)}`, { cause: error });
    for (const { reject } of pending.values()) reject(stopped);
    pending.clear();
  }

  /** Sending a job that is still there does nothing. */
  const send = (jobId: string, problem: ProblemInput): Promise<unknown> =>
    queue.add("observe", problem, { ...JOB_OPTIONS, jobId });

  async function collect(id: string): Promise<"done" | "waiting" | "lost"> {
    const state = await queue.getJobState(id);
    if (state === "unknown") return "lost";
    const job = state === "completed" || state === "failed" ? await queue.getJob(id) : undefined;
    // Redis may have restarted from an older snapshot between the two calls.
    if (!job?.finishedOn) return "waiting";
    if (job.returnvalue) pending.get(id)?.resolve(job.returnvalue);
    else pending.get(id)?.reject(new ServiceError(`A queue worker failed: ${job.failedReason}`));
    pending.delete(id);
    await queue.remove(id);
    return "done";
  }

  /** Rows leave in input order, so only the oldest are asked about: more of them while they keep being ready. */
  async function collectAll(): Promise<void> {
    for (let width = 1; !stopped; ) {
      const outcomes = await Promise.all([...pending.keys()].slice(0, width).map(collect));
      if (outcomes.includes("lost")) await Promise.all([...pending].map(([id, { problem }]) => send(id, problem)));
      const ready = outcomes.length > 0 && outcomes.every((outcome) => outcome === "done");
      width = ready ? Math.min(2 * width, WINDOW) : 1;
      if (!ready) await sleep(POLL_MS);
    }
  }

  async function keepAnnouncing(): Promise<void> {
    for (let lonelyMs = 0; !stopped; await sleep(HEARTBEAT_MS, undefined, { ref: false })) {
      await announce(redis, pipeline);
      lonelyMs = (await queue.getWorkersCount()) > 0 ? 0 : lonelyMs + HEARTBEAT_MS;
      if (lonelyMs === WORKER_PATIENCE_MS) notify("waiting for a `covcal worker` with this run's pipeline settings");
    }
  }

  collectAll().catch(stop);
  keepAnnouncing().catch(stop);
  return {
    ...local,
    concurrency: WINDOW,
    observe: (problem) =>
      new Promise((resolve, reject) => {
        if (stopped) throw stopped;
        const id = randomUUID();
        pending.set(id, { problem, resolve, reject });
        send(id, problem).catch(stop);
      }),
    async close() {
      const abandoned = [...pending.keys()];
      stop("it was closed");
      if (redis.status === "ready") {
        await Promise.allSettled([withdraw(redis, pipeline), ...abandoned.map((id) => queue.remove(id))]);
      }
      await queue.close();
      redis.disconnect();
      await local.close();
    },
  };
}
