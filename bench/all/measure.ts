import { execa, type ResultPromise } from "execa";

export interface Measure {
  seconds: number;
  /** Of the Node process; Lean workers are apart. */
  megabytes: number;
}

const MARK = "peak-kilobytes:";
/** Linux's own high-water mark, since `maxRSS` starts from the parent's. */
const REPORT = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync } from "node:fs";
  process.on("exit", () => console.error("${MARK}" + readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]));
`)}`;

export type Child = ResultPromise<{ stdout: "pipe"; stderr: "pipe" }>;

/** A Node process that reports its peak memory as it exits. */
export const startNode = (args: string[]): Child =>
  execa(process.execPath, ["--import", REPORT, ...args], { stdout: "pipe", stderr: "pipe" });

export const startCommand = (args: string[]): Child => startNode(["dist/cli.js", ...args]);

export async function peakOf(child: Child): Promise<number> {
  return (Number((await child).stderr.split(MARK)[1]) * 1024) / 1e6;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Wall time from process start to exit. */
export async function command(args: string[]): Promise<Measure> {
  const child = startCommand(args);
  return { seconds: await timed(() => child), megabytes: await peakOf(child) };
}
