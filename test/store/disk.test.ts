import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterEach, expect, test, vi } from "vitest";
import { cacheFolder, noStore, openStore } from "../../src/store/index.js";
import { root, scratch } from "../support/cli.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const filesIn = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

const never = () => Promise.reject(new Error("computed again"));

/** Another process that remembers keys 0 to `count` - 1, each as its digits repeated `size` times. */
function otherRun(dir, { count, size, shell = "" }) {
  const code = `
    import { openStore } from "./src/store/index.ts";
    const store = openStore(${JSON.stringify(dir)});
    const right = async (key) => (await store.remember(key, async () => String(key).repeat(${size}))) === String(key).repeat(${size});
    console.log((await Promise.all(Array.from({ length: ${count} }, (_, key) => right(key)))).every(Boolean));`;
  const node = [process.execPath, "--import=tsx", "--input-type=module", "--eval", code];
  return execa("sh", ["-c", `${shell} exec "$@"`, "sh", ...node], { cwd: root, env: { TSX_DISABLE_CACHE: "1" } });
}

test.each([[{ proof: "by decide\n\t∀ \ud800" }], [null], [0], [false], [""], [undefined]])(
  "a later run finds the result %j",
  async (result) => {
    const { dir } = scratch();
    await openStore(dir).remember({ a: 1 }, async () => result);
    expect(await openStore(dir).remember({ a: 1 }, never)).toEqual(result);
  },
);

test("different keys have different entries, and no key is written down", async () => {
  const { dir } = scratch();
  const keys = ["1", 1, [1], { 1: 1 }, "a private prompt"];
  const store = openStore(dir);
  for (const [index, key] of keys.entries()) expect(await store.remember(key, async () => index)).toBe(index);
  expect(filesIn(dir).map((file) => readFileSync(file, "utf8").includes("private"))).toEqual(keys.map(() => false));
});

test("neither a failure nor a result that `keep` refuses is stored", async () => {
  const store = openStore(scratch().dir);
  await expect(store.remember("k", never)).rejects.toThrow("computed again");
  const keep = (result) => result !== "deadline";
  expect(await store.remember("k", async () => "deadline", keep)).toBe("deadline");
  expect(await store.remember("k", async () => "proved", keep)).toBe("proved");
  expect(await store.remember("k", never)).toBe("proved");
});

test("identical requests at the same time share one computation", async () => {
  const store = openStore(scratch().dir);
  let runs = 0;
  expect(await Promise.all([1, 2, 3].map(() => store.remember("k", async () => ++runs)))).toEqual([1, 1, 1]);
});

test.each([
  ["emptied", () => ""],
  ["cut short", (text) => text.slice(0, -9)],
  ["changed into other valid JSON", (text) => text.replace("refuted", "proved")],
  ["overwritten with zeros", (text) => Buffer.alloc(text.length)],
])("an entry that was %s is computed again and mended", async (_, damage) => {
  const { dir } = scratch();
  await openStore(dir).remember("k", async () => "refuted");
  for (const file of filesIn(dir)) writeFileSync(file, damage(readFileSync(file, "utf8")));
  expect(await openStore(dir).remember("k", async () => "fresh")).toBe("fresh");
  expect(await openStore(dir).remember("k", never)).toBe("fresh");
});

test("an entry that cannot be read or written warns once and still gives results", async () => {
  const { dir } = scratch();
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const store = openStore(dir);
  await store.remember("k", async () => 1);
  for (const file of filesIn(dir)) {
    rmSync(file);
    mkdirSync(file);
  }
  expect(await store.remember("k", async () => 2)).toBe(2);
  expect(warn.mock.calls).toEqual([[expect.stringContaining(`Cannot use the cache in ${dir}`)]]);
});

test("two runs that share a cache both finish, and leave every entry whole", async () => {
  const { dir } = scratch();
  const runs = await Promise.all([1, 2].map(() => otherRun(dir, { count: 200, size: 2000 })));
  expect(runs.map(({ stdout, stderr }) => stdout + stderr)).toEqual(["true", "true"]);
  const store = openStore(dir);
  for (let key = 0; key < 200; key++) expect(await store.remember(key, never)).toBe(String(key).repeat(2000));
});

test("a disk that fills in mid-write loses no result, and the half entry is never read", async () => {
  const { dir } = scratch();
  const { stdout, stderr } = await otherRun(dir, { count: 3, size: 5000, shell: "ulimit -f 1;" });
  expect(stdout).toBe("true");
  expect(stderr.match(/Cannot use the cache.*EFBIG/g)).toHaveLength(1);
  expect(filesIn(dir)).toHaveLength(3);
  expect(await openStore(dir).remember(1, async () => "fresh")).toBe("fresh");
  expect(await openStore(dir).remember(1, never)).toBe("fresh");
});

test("COVCAL_CACHE_DIR moves the cache, and nothing is created before its first use", async () => {
  const { dir } = scratch();
  vi.stubEnv("COVCAL_CACHE_DIR", dir);
  const store = openStore();
  expect(await cacheFolder()).toBe(dir);
  expect(readdirSync(dir)).toEqual([]);
  await store.remember("k", async () => 1);
  expect(readdirSync(dir)).toEqual(["results"]);
  vi.stubEnv("COVCAL_CACHE_DIR", "");
  expect(await cacheFolder()).toMatch(/[\\/]covcal([\\/]Cache)?$/);
});

test("noStore computes every time", async () => {
  await noStore.remember("k", async () => 1);
  expect(await noStore.remember("k", async () => 2)).toBe(2);
});
