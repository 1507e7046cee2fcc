import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import { messageOf } from "../errors.js";
import type { Store } from "./store.js";

/** Well under the 256 open files that macOS allows a process by default. */
const OPEN_FILES = 32;

/**
 * A result lives in its cacache index line, which is checksummed and appended in one write. That spares each entry a
 * content file, and a damaged line reads as absent. The index still wants a content digest: this is the empty text's.
 */
const NO_CONTENT = "sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=";

interface Entry<T> {
  result: T;
}

interface Entries {
  read<T>(digest: string): Promise<Entry<T> | undefined>;
  write<T>(digest: string, entry: Entry<T>): Promise<void>;
}

/** Where covcal keeps results and toolchains: `COVCAL_CACHE_DIR`, else the platform's cache folder. */
export async function cacheFolder(): Promise<string> {
  const chosen = process.env.COVCAL_CACHE_DIR;
  if (chosen) return resolve(chosen);
  const { default: envPaths } = await import("env-paths");
  return envPaths("covcal", { suffix: "" }).cache;
}

/** A store on disk, which any number of runs may share. Nothing is loaded or created until its first use. */
export function openStore(folder?: string): Store {
  const running = new Map<string, Promise<unknown>>();
  let opening: Promise<Entries> | undefined;

  async function readOrCompute<T>(digest: string, compute: () => Promise<T>, keep: (result: T) => boolean): Promise<T> {
    opening ??= openEntries(folder);
    const entries = await opening;
    const stored = await entries.read<T>(digest);
    if (stored) return stored.result;
    const result = await compute();
    if (keep(result)) await entries.write(digest, { result });
    return result;
  }

  return {
    remember<T>(key: unknown, compute: () => Promise<T>, keep: (result: T) => boolean = () => true): Promise<T> {
      const digest = createHash("sha256")
        .update(JSON.stringify([key]))
        .digest("base64url");
      const result = running.get(digest) ?? readOrCompute(digest, compute, keep).finally(() => running.delete(digest));
      running.set(digest, result);
      return result as Promise<T>;
    },
  };
}

async function openEntries(folder: string | undefined): Promise<Entries> {
  const [{ default: cacache }, { default: pLimit }] = await Promise.all([import("cacache"), import("p-limit")]);
  const cache = folder ?? join(await cacheFolder(), "results");
  const limit = pLimit(OPEN_FILES);
  let warned = false;

  // A full or read-only disk must not cost the run a result that it already has.
  function warnOnce(error: unknown): undefined {
    if (!warned)
      process.emitWarning(`Cannot use the cache in ${cache}, so a rerun will repeat work: ${messageOf(error)}`);
    warned = true;
  }

  return {
    async read(digest) {
      const found = await limit(() => cacache.get.info(cache, digest)).catch(warnOnce);
      return found?.metadata;
    },
    async write(digest, metadata) {
      await limit(() => cacache.index.insert(cache, digest, NO_CONTENT, { metadata })).catch(warnOnce);
    },
  };
}
