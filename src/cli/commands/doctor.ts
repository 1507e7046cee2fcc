import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { ServiceError } from "../../errors.js";
import { inspectLean } from "../../lean/index.js";
import { cacheFolder } from "../../store/index.js";
import { addLeanOptions, type LeanFlags, openLean } from "../lean-options.js";
import { addExample } from "../options.js";

export function define(command: Command): void {
  addLeanOptions(command);
  addExample(command, "covcal doctor", "covcal doctor --lean-project my-project --lean-import Mathlib");
  command.action(doctor);
}

const show = (label: string, value: string): void => void process.stdout.write(`${`${label}:`.padEnd(12)}${value}\n`);

async function doctor(flags: LeanFlags): Promise<void> {
  const { installers, lean, fault } = await inspectLean(flags.leanProject);
  show("Node", `${process.versions.node}, ${process.platform}, ${availableParallelism()} cores`);
  show("Cache", await cacheFolder());
  show("Installers", installers.join(", ") || "none");
  show("Lean", lean ? `${lean.version} in ${lean.root}` : "not found");
  if (!lean) throw fault;
  show("Worker", lean.compiled ? lean.worker : "not compiled yet; compiling it now");
  const pool = await openLean({ ...flags, cache: false });
  const { status, message } = await pool.check({ statement: "2 + 2 = 4" }).finally(() => pool.close());
  show("2 + 2 = 4", status);
  if (status !== "proved") throw new ServiceError(`Lean does not work: ${message ?? status}`);
}
