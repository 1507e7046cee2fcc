export interface Limits {
  /** Megabytes in one request. */
  maxBody: number;
  /** Rows in one request. */
  maxBatch: number;
  /** Rows that one route has taken and not yet answered. */
  maxQueue: number;
}

export const DEFAULT_LIMITS: Limits = { maxBody: 64, maxBatch: 10_000, maxQueue: 50_000 };

/** Few rows can be many bytes, so the bodies held at once are limited too, to this many of the largest. */
export const BODIES_HELD = 8;
