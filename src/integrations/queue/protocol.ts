import { createHash } from "node:crypto";
import type { Redis } from "ioredis";
import type { Pipeline } from "../../evidence/index.js";
import type { Observer } from "../../judge/index.js";

/** A sorted set of the pipelines that runs are waiting on, scored by when each last said so. */
const WANTED = "covcal:wanted";

export const HEARTBEAT_MS = 500;
const LIVE_MS = 4 * HEARTBEAT_MS;

/** What a run and its workers must agree on: the pipeline, and how many candidates to draw, which it does not hold. */
export const pipelineOf = ({ pipeline, sample }: Observer): Pipeline => ({ ...(pipeline as object), sample });

/** Each pipeline has a queue of its own, so a worker can never take a job that was meant for another. */
export function queueName(pipeline: Pipeline): string {
  return `covcal-${createHash("sha256").update(JSON.stringify(pipeline)).digest("hex").slice(0, 32)}`;
}

/** Redis's clock, as the machines' own may differ. */
async function now(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) * 1000 + Number(microseconds) / 1000;
}

export async function announce(redis: Redis, pipeline: Pipeline): Promise<void> {
  const time = await now(redis);
  await redis.zadd(WANTED, time, JSON.stringify(pipeline));
  await redis.zremrangebyscore(WANTED, "-inf", time - LIVE_MS);
}

export async function withdraw(redis: Redis, pipeline: Pipeline): Promise<void> {
  await redis.zrem(WANTED, JSON.stringify(pipeline));
}

export async function wantedPipelines(redis: Redis): Promise<Pipeline[]> {
  const live = await redis.zrangebyscore(WANTED, (await now(redis)) - LIVE_MS, "+inf");
  return live.map((text) => JSON.parse(text));
}
