import { existsSync } from "node:fs";
import { workerFolder } from "./compile.js";
import { hasProgram, INSTALLERS } from "./install.js";
import { requireToolchain } from "./toolchain.js";

export interface LeanInspection {
  /** Those of the programs that `setup` can install Lean with which are on the PATH. */
  installers: string[];
  lean?: { version: string; root: string; worker: string; compiled: boolean };
  /** Why there is no `lean`. */
  fault?: Error;
}

/** What this machine, or a Lake project on it, offers. Nothing is installed or compiled. */
export async function inspectLean(project?: string): Promise<LeanInspection> {
  const present = await Promise.all(INSTALLERS.map(hasProgram));
  const installers = INSTALLERS.filter((_, index) => present[index]);
  try {
    const { version, root } = await requireToolchain(project);
    const worker = await workerFolder({ version, root });
    return { installers, lean: { version, root, worker, compiled: existsSync(worker) } };
  } catch (fault) {
    return { installers, fault: fault as Error };
  }
}
