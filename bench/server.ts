// Grading through `covcal serve` from Python, in batches of 256, against Math-Verify in the same Python process.
// Usage: npx tsx bench/server.ts DATA PYTHON [ROUNDS], after `npm run build`. PYTHON must have math-verify.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { median } from "simple-statistics";
import { fromJsonl, root } from "../test/support/cli.js";
import { startServer } from "../test/support/server.js";

type Timing = Record<"wall" | "cpu" | "right", number>;
type Round = Record<"server" | "peer", Timing>;

const [data, python, rounds = "3"] = process.argv.slice(2);
if (!data || !python) throw new Error("Usage: npx tsx bench/server.ts DATA PYTHON [ROUNDS]");

const read = (name: string): object[] => fromJsonl(readFileSync(join(data, "pairs", `${name}.jsonl`), "utf8"));
const pairs = read("hardverify-math");

/** Both processes are new, so neither side has the timed pairs in a cache. */
async function round(interpreter: string, warmUp: object[]): Promise<Round> {
  const server = await startServer(["--no-lean"]);
  try {
    const { stdout } = await execa(interpreter, [join(root, "bench/peers/server_peer.py")], {
      input: JSON.stringify({ pairs, warmUp, pid: server.pid }),
      env: { COVCAL_URL: server.url, PYTHONPATH: join(root, "examples/harnesses") },
    });
    return JSON.parse(stdout);
  } finally {
    await server.stop();
  }
}

const table: object[] = [];
for (const [start, warmUp] of Object.entries({ cold: [], "after other pairs": read("math-verify-tests") })) {
  const results: Round[] = [];
  for (let count = 0; count < Number(rounds); count++) results.push(await round(python, warmUp));
  for (const clock of ["wall", "cpu"] as const) {
    const ms = (side: keyof Round): number => Math.round(1000 * median(results.map((result) => result[side][clock])));
    const ratios = results.map(({ server, peer }) => peer[clock] / server[clock]);
    table.push({
      start,
      clock,
      "server ms": ms("server"),
      "Math-Verify ms": ms("peer"),
      "median ratio": Math.round(median(ratios)),
      "least ratio": Math.round(Math.min(...ratios)),
      [`right of ${pairs.length}`]: `${results[0]?.server.right} against ${results[0]?.peer.right}`,
    });
  }
}
console.table(table);
