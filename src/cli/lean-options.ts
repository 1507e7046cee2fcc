import type { Command } from "commander";
import { checkSettings, openServices, type Settings } from "../judge/index.js";
import type { LeanPool } from "../lean/index.js";
import { given, positiveInteger, repeatable } from "./options.js";

export interface LeanFlags {
  jobs?: number;
  cache?: boolean;
  leanProject?: string;
  leanImport?: string[];
}

export function addLeanOptions(command: Command): void {
  command
    .optionsGroup("Lean and the cache:")
    .option("-j, --jobs <n>", "Lean workers (default: one a core)", positiveInteger)
    .option("--no-cache", "neither read nor write cached results")
    .option("--lean-project <dir>", "work inside this Lake project")
    .option("--lean-import <module>", "import this module, such as Mathlib; may be repeated", repeatable)
    .optionsGroup("Options:");
}

/** `base` with the flags that were given laid over it. */
export function withLeanFlags({ jobs, cache, leanProject, leanImport }: LeanFlags, base: Settings = {}): Settings {
  const place = given({ project: leanProject, imports: leanImport });
  const lean =
    Object.keys(place).length > 0 ? { ...(typeof base.lean === "object" && base.lean), ...place } : undefined;
  return { ...base, ...given({ jobs, lean, cache: cache === false ? false : undefined }) };
}

export async function openLean(flags: LeanFlags): Promise<LeanPool> {
  return openServices(checkSettings(withLeanFlags(flags), "the flags")).lean();
}
