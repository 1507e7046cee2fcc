import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { InputError, ServiceError } from "../errors.js";
import { cacheFolder } from "../store/index.js";

/** The worker uses Lean's internals, which change between minor versions. */
export const LEAN_SERIES = "4.33";
export const ELAN_TOOLCHAIN = `leanprover/lean4:v${LEAN_SERIES}.0`;

export interface Toolchain {
  /** The folder that holds `bin/lean` and `lib/lean`. */
  root: string;
  version: string;
  /** Where a Lake project's modules are. */
  searchPath?: string;
}

export const leanProgram = (root: string): string => join(root, "bin", "lean");

/** Toolchains and compiled workers, apart from cached results. */
export const leanFolder = async (): Promise<string> => join(await cacheFolder(), "lean");

const rememberedFile = async (): Promise<string> => join(await leanFolder(), "toolchain.txt");

async function toolchainAt(root: string): Promise<Toolchain | undefined> {
  const { execa } = await import("execa");
  const { stdout } = await execa(leanProgram(root), ["--short-version"], { reject: false });
  return stdout ? { root, version: stdout } : undefined;
}

export async function suitableAt(root: string): Promise<Toolchain | undefined> {
  const toolchain = await toolchainAt(root);
  return toolchain?.version.startsWith(`${LEAN_SERIES}.`) ? toolchain : undefined;
}

export function elanRoot(): string {
  const folder = ELAN_TOOLCHAIN.replace("/", "--").replace(":", "---");
  return join(process.env.ELAN_HOME ?? join(homedir(), ".elan"), "toolchains", folder);
}

async function* candidateRoots(): AsyncGenerator<string | undefined> {
  yield await readFile(await rememberedFile(), "utf8").catch(() => undefined);
  yield elanRoot();
  const { execa } = await import("execa");
  yield (await execa("lean", ["--print-prefix"], { reject: false, timeout: 20_000 })).stdout;
}

/** The Lean that `COVCAL_LEAN` names, else the first suitable one among `setup`'s, elan's and the one on the PATH. */
export async function findToolchain(): Promise<Toolchain | undefined> {
  const chosen = process.env.COVCAL_LEAN;
  if (chosen) {
    const toolchain = await suitableAt(resolve(chosen));
    if (toolchain) return toolchain;
    throw new ServiceError(
      `COVCAL_LEAN is ${chosen}, which has no bin/lean of version ${LEAN_SERIES}. Mend it, or unset it and run \`covcal setup\`, or pass --no-lean.`,
    );
  }
  for await (const root of candidateRoots()) {
    const toolchain = root && (await suitableAt(root));
    if (toolchain) return toolchain;
  }
  return undefined;
}

export async function rememberToolchain({ root }: Toolchain): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await mkdir(await leanFolder(), { recursive: true });
  await writeFileAtomic(await rememberedFile(), root);
}

/** The project's own Lean and search path, as Lake gives them. The `lake` on the PATH comes first: it may be elan's. */
async function projectToolchain(project: string): Promise<Toolchain> {
  const { execa } = await import("execa");
  if (!["lakefile.toml", "lakefile.lean"].some((file) => existsSync(join(project, file)))) {
    throw new InputError(`${project} is not a Lake project: it has no lakefile.toml or lakefile.lean.`);
  }
  const ask = (lake: string) => execa(lake, ["env"], { cwd: project, reject: false });
  let lake = await ask("lake");
  if (lake.code === "ENOENT") lake = await ask(join((await requireToolchain()).root, "bin", "lake"));
  const variable = (name: string): string | undefined => lake.stdout?.match(new RegExp(`^${name}=(.+)$`, "m"))?.[1];
  const root = variable("LEAN_SYSROOT");
  const toolchain = root && (await toolchainAt(root));
  if (!toolchain) throw new ServiceError(`\`lake env\` failed in ${project}: ${lake.stderr || lake.shortMessage}`);
  return { ...toolchain, searchPath: variable("LEAN_PATH") };
}

export async function requireToolchain(project?: string): Promise<Toolchain> {
  const toolchain = await (project === undefined ? findToolchain() : projectToolchain(resolve(project)));
  if (toolchain) return toolchain;
  throw new ServiceError(
    `Lean ${LEAN_SERIES} was not found. Run \`covcal setup\` to install it, or pass --no-lean to go without proofs.`,
  );
}

/**
 * Changes when an imported module, or one that it imports, is rebuilt with other contents: Lake records a hash of all
 * that beside the module. Lean's own modules have none, and change only with its version.
 */
export async function modulesHash({ root, searchPath = "" }: Toolchain, imports: string[]): Promise<string> {
  const folders = [...searchPath.split(delimiter).filter(Boolean), join(root, "lib", "lean")];
  const hash = createHash("sha256");
  for (const name of imports) {
    const stem = folders.map((folder) => join(folder, ...name.split("."))).find((path) => existsSync(`${path}.olean`));
    if (!stem)
      throw new InputError(
        `The Lean module ${name} was not found. Check its name, and run \`lake build\` in its project.`,
      );
    const trace = await readFile(`${stem}.trace`, "utf8").catch(() => "");
    hash.update(trace.match(/"depHash":\s*"?(\w+)/)?.[1] ?? trace);
  }
  return hash.digest("hex").slice(0, 16);
}
