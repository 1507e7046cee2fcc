// CPU time for each cache entry, beside cacache's ordinary put and get. Usage: tsx bench/store.ts [ENTRIES]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import cacache from "cacache";
import pMap from "p-map";
import { openStore } from "../src/store/index.js";

type Remember = (key: string) => Promise<unknown>;

const keys = Array.from({ length: Number(process.argv[2] ?? 3000) }, (_, index) => `key ${index}`);
const resultOf = (key: string): string => key.padEnd(1000, ".");

async function millisecondsEach(remember: Remember): Promise<string> {
  const before = process.cpuUsage();
  await pMap(keys, remember, { concurrency: 16 });
  const { user, system } = process.cpuUsage(before);
  return ((user + system) / 1000 / keys.length).toFixed(2);
}

const folder = await mkdtemp(join(tmpdir(), "covcal-bench-"));
const store = openStore(join(folder, "store"));
const plain = join(folder, "plain");
const contenders: Record<string, Remember> = {
  "covcal store": (key) => store.remember(key, async () => resultOf(key)),
  "cacache get, put": (key) => cacache.get(plain, key).catch(() => cacache.put(plain, key, resultOf(key))),
};
for (const [name, remember] of Object.entries(contenders)) {
  console.log(`${name}: ${await millisecondsEach(remember)} ms a miss, ${await millisecondsEach(remember)} ms a hit`);
}
await rm(folder, { recursive: true });
