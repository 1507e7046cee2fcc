import type * as z from "zod";
import { grade } from "../../answers/index.js";
import type { DriftMonitor } from "../../certify/index.js";
import type { Observer, Settings } from "../../judge/index.js";
import type { LeanPool } from "../../lean/index.js";
import { proofReward } from "../../prove/index.js";
import type { CertifiedJudge } from "../certified-judge.js";
import * as schemas from "./schemas.js";

/** Takes a list of rows, and gives a result for each. */
export interface Route<Row = unknown, Result = unknown> {
  summary: string;
  row: z.ZodType<Row>;
  result: z.ZodType<Result>;
  /** How many of a request's rows to have under way. */
  concurrency: number;
  /** Or why this server cannot. */
  answer: ((row: Row) => Result | Promise<Result>) | string;
}

export interface Engine {
  settings: Settings;
  observer: Observer;
  lean?: LeanPool;
  certified?: CertifiedJudge & { drift: DriftMonitor };
}

/** Checks that the schemas fit the function, then forgets the types. */
const route = <Row, Result>(definition: Route<Row, Result>): Route => definition as Route;

const NO_LEAN = "it was started with --no-lean";

export function routesOf({ settings, observer, lean, certified }: Engine): Record<string, Route> {
  const { concurrency } = observer;
  return {
    "/grade": route({
      summary: "Grade each response against its reference",
      row: schemas.gradeRow,
      result: schemas.gradeResult,
      concurrency: 1,
      answer: ({ id, response, reference, problem, strict = settings.strict }) => ({
        id,
        ...grade(response, reference, { problem: problem ?? undefined, strict }),
      }),
    }),
    "/judge": route({
      summary: "Accept one of each problem's answers or abstain, under the server's certificate",
      row: settings.sample === undefined ? schemas.judgeRow : schemas.sampledJudgeRow,
      result: schemas.judgeResult,
      concurrency,
      answer: certified
        ? async (row) => {
            const verdict = await certified.judge(row);
            certified.drift.add(verdict);
            return verdict;
          }
        : "it was started without --certificate",
    }),
    "/check": route({
      summary: "Prove or refute each Lean statement, or verify its proof",
      row: schemas.checkRow,
      result: schemas.checkResult,
      concurrency,
      answer: lean ? async ({ id, ...request }) => ({ id, ...(await lean.check(request)) }) : NO_LEAN,
    }),
    "/reward": route({
      summary: "Reward each of a prover's replies by whether Lean accepts the proof in it",
      row: schemas.rewardRow,
      result: schemas.rewardResult,
      concurrency,
      answer: lean ? async ({ id, ...request }) => ({ id, ...(await proofReward(request, lean)) }) : NO_LEAN,
    }),
  };
}
