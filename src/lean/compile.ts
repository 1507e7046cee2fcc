import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ServiceError } from "../errors.js";
import { LEAN_SERIES, leanFolder, leanProgram, type Toolchain } from "./toolchain.js";

/** Each imports only those before it. */
const MODULES = [
  "Prelude",
  "Shortcuts",
  "Numbers",
  "Imports",
  "Guard",
  "Check",
  "Evaluate",
  "Describe",
  "Session",
  "File",
  "Library",
  "Arithmetic",
  "Worker",
];

export const sourcePath = (file: string): string => fileURLToPath(new URL(`./sources/${file}`, import.meta.url));

export async function sourcesHash(): Promise<string> {
  const texts = await Promise.all(MODULES.map((name) => readFile(sourcePath(`Covcal/${name}.lean`), "utf8")));
  return createHash("sha256").update(JSON.stringify(texts)).digest("hex").slice(0, 16);
}

/** Two builds of one version of Lean may not read each other's files, so the toolchain's place is part of the name. */
export async function workerFolder({ root, version }: Toolchain): Promise<string> {
  const build = createHash("sha256").update(root).digest("hex").slice(0, 8);
  return join(await leanFolder(), `worker-${version}-${build}-${await sourcesHash()}`);
}

/**
 * The folder of the compiled worker, made first if it is absent. It appears whole, by a rename, so processes may race.
 * Lean's interpreter runs it: no C compiler is needed.
 */
export async function compileWorker(toolchain: Toolchain, onCompile?: () => void): Promise<string> {
  const folder = await workerFolder(toolchain);
  if (existsSync(folder)) return folder;
  onCompile?.();
  const { execa } = await import("execa");
  await mkdir(await leanFolder(), { recursive: true });
  const draft = await mkdtemp(`${folder}.draft-`);
  try {
    await mkdir(join(draft, "Covcal"));
    for (const name of MODULES) {
      const args = ["-o", join(draft, "Covcal", `${name}.olean`), join("Covcal", `${name}.lean`)];
      const options = { cwd: sourcePath(""), env: { LEAN_PATH: draft }, reject: false, all: true } as const;
      const result = await execa(leanProgram(toolchain.root), args, options);
      if (result.failed) {
        throw new ServiceError(
          `The worker, written for Lean ${LEAN_SERIES}, did not compile with Lean ${toolchain.version}:\n${(result.all || result.shortMessage)?.slice(0, 2000)}`,
        );
      }
    }
    await rename(draft, folder).catch((error) => {
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** A file that serves requests when `lean` runs it, with the modules in scope. */
export async function serverFile(compiled: string, imports: string[]): Promise<string> {
  const text = [...[...imports, "Covcal.Worker"].map((name) => `import ${name}`), "#covcal_serve"].join("\n");
  const file = join(compiled, `Serve-${createHash("sha256").update(text).digest("hex").slice(0, 16)}.lean`);
  if (!existsSync(file)) await (await import("write-file-atomic")).default(file, text);
  return file;
}
