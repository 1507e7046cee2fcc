import { rm } from "node:fs/promises";
import { join } from "node:path";
import { ServiceError } from "../errors.js";
import { compileWorker } from "./compile.js";
import {
  ELAN_TOOLCHAIN,
  elanRoot,
  findToolchain,
  LEAN_SERIES,
  leanFolder,
  rememberToolchain,
  suitableAt,
  type Toolchain,
} from "./toolchain.js";

type Log = (line: string) => void;

export const INSTALLERS = ["elan", "micromamba", "mamba", "conda"] as const;

export async function hasProgram(program: string): Promise<boolean> {
  const { execa } = await import("execa");
  return !(await execa(program, ["--version"], { reject: false })).failed;
}

async function install(log: Log): Promise<Toolchain> {
  const { execa } = await import("execa");
  const prefix = join(await leanFolder(), `lean-${LEAN_SERIES}`);
  const channel = ["--override-channels", "--channel", "conda-forge"];
  for (const program of INSTALLERS) {
    if (!(await hasProgram(program))) continue;
    log(`Installing Lean ${LEAN_SERIES} with ${program} (about 4 GB on disk)…`);
    const [root, args] =
      program === "elan"
        ? [elanRoot(), ["toolchain", "install", ELAN_TOOLCHAIN]]
        : [prefix, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, `lean4=${LEAN_SERIES}`]];
    // An interrupted install may have left part of a prefix.
    await rm(prefix, { recursive: true, force: true });
    const result = await execa(program, args, { reject: false, all: true, stdin: "ignore" });
    const toolchain = result.failed ? undefined : await suitableAt(root);
    if (toolchain) return toolchain;
    log(`${program} failed: ${result.all.trim().split("\n").slice(-3).join("\n")}`);
  }
  await rm(prefix, { recursive: true, force: true });
  throw new ServiceError(
    `Lean ${LEAN_SERIES} was not found, and could not be installed.\nInstall elan (https://lean-lang.org/install) or micromamba (https://mamba.readthedocs.io), then run \`covcal setup\` again.`,
  );
}

/** Finds or installs Lean, remembers where it is, and compiles the worker. Safe to repeat. */
export async function setUpLean(log: Log = () => {}): Promise<Toolchain> {
  const toolchain = (await findToolchain()) ?? (await install(log));
  await rememberToolchain(toolchain);
  log(`Using Lean ${toolchain.version} in ${toolchain.root}.`);
  await compileWorker(toolchain, () => log("Compiling the worker…"));
  return toolchain;
}
