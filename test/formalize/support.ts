import { afterAll, beforeAll } from "vitest";
import type { Evidence } from "../../src/evidence/observation.js";
import { createLeanPool, type LeanPool } from "../../src/lean/index.js";

/** One real Lean worker for the tests of a file. */
export function useLean(): () => LeanPool {
  let lean: LeanPool;
  beforeAll(async () => {
    lean = await createLeanPool({ jobs: 1 });
  });
  afterAll(() => lean.close());
  return () => lean;
}

/** Each class's status, or the reason where it was set aside. */
export function outcomes(evidence: Evidence[]): string[] {
  return evidence.map(({ status, setAside }) => setAside ?? status);
}
