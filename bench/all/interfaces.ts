import { once } from "node:events";
import { join } from "node:path";
import { build } from "esbuild";
import pMap from "p-map";
import { startRedis } from "../../test/support/redis.js";
import { folder, readRows } from "./inputs.js";
import { command, type Measure, peakOf, startCommand, startNode, timed } from "./measure.js";

/** Times one feature, through one interface, on a file of rows. */
export type Runner = (file: string) => Promise<Measure>;

const BATCH = 256;
const output = ["-o", join(folder, "output")];

/** Compiled first, as a loader would add its own memory. */
const libraryScript = join(folder, "library.mjs");
await build({
  entryPoints: ["bench/all/library.ts"],
  outfile: libraryScript,
  bundle: true,
  format: "esm",
  platform: "node",
  banner: { js: 'import { createRequire as _require } from "node:module"; const require = _require(import.meta.url);' },
  logLevel: "error",
});

export const library =
  (feature: string, ...args: string[]): Runner =>
  async (file) => {
    const child = startNode([libraryScript, feature, file, ...args]);
    return { seconds: Number((await child).stdout), megabytes: await peakOf(child) };
  };

export const cli =
  (name: string, ...flags: string[]): Runner =>
  (file) =>
    command([name, file, ...flags, ...(name === "evaluate" ? [] : output)]);

/** A warm server, sent two batches at a time. */
export const server =
  <T>(route: string, flags: string[], requestsOf: (row: T) => object | object[]): Runner =>
  async (file) => {
    const rows = readRows<T>(file).flatMap(requestsOf);
    const bodies = Array.from({ length: Math.ceil(rows.length / BATCH) }, (_, at) =>
      JSON.stringify(rows.slice(at * BATCH, (at + 1) * BATCH)),
    );
    const child = startCommand(["serve", "--port", "0", "--no-cache", ...flags]);
    const url = String(await once(child.stdout, "data")).trim();
    const post = async (body: string): Promise<void> => {
      const response = await fetch(url + route, { method: "POST", body });
      const reply = await response.text();
      if (!response.ok) throw new Error(reply);
    };
    const seconds = await timed(() => pMap(bodies, post, { concurrency: 2 })).finally(() => child.kill());
    return { seconds, megabytes: await peakOf(child) };
  };

/** One worker and Redis on this same machine. The memory is the submitting run's. */
export const queue =
  (...flags: string[]): Runner =>
  async (file) => {
    const redis = await startRedis(folder);
    const shared = ["--queue", redis.url, "--no-cache", ...flags];
    const worker = startCommand(["worker", ...shared]);
    await once(worker.stderr, "data");
    try {
      return await command(["observe", file, ...shared, ...output]);
    } finally {
      worker.kill();
      await worker;
      await redis.stop();
    }
  };
