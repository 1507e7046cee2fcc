import type { Redis } from "ioredis";
import { InputError, messageOf, ServiceError } from "../../errors.js";

const RECONNECT_MS = 250;

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** Host and port only: the URL may hold a password. */
  address: string;
}

/** Commands wait while Redis is away, for up to `patienceMs`. It must be there at the start. */
export async function connect(url: string, patienceMs: number): Promise<Connection> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new InputError("Expected the queue's address as redis://host:port or rediss://host:port.");
  }
  const [bullmq, ioredis] = await Promise.all([import("bullmq"), import("ioredis")]).catch((cause: unknown) => {
    throw new ServiceError("A queue needs two optional packages: npm install bullmq ioredis", { cause });
  });
  const address = new URL(url).host;
  const redis = new ioredis.Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (attempts) => (attempts * RECONNECT_MS > patienceMs ? null : RECONNECT_MS),
  });
  let fault: unknown;
  redis.on("error", (error) => {
    fault = error;
  });
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw new ServiceError(`Cannot reach Redis at ${address}: ${messageOf(fault ?? error)}.`);
  }
  return { bullmq, redis, address };
}
