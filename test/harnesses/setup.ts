// Installs the real harnesses into .tools/harnesses. What is there already is kept. Usage: tsx test/harnesses/setup.ts
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const TOOLS = here("../../.tools/harnesses");

/** Each brings its program for this platform as an optional dependency. */
const NATIVE = ["libsql", "esbuild", "rolldown"];

/** Runs `install` in an empty folder, unless the folder was made from the same `file`. */
async function installed(name, file, install) {
  const folder = join(TOOLS, name);
  const content = await readFile(here(file));
  const stamp = join(folder, `ready-${createHash("sha256").update(content).digest("hex").slice(0, 16)}`);
  if (existsSync(stamp)) return folder;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await install(folder);
  await writeFile(stamp, "");
  return folder;
}

export const npm = (cwd, ...args) =>
  execa("npm", [...args, "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], { cwd });

/**
 * promptfoo's optional dependencies are gigabytes of providers, so all optional ones are left out. The few programs that
 * are needed go in the folder above, where Node also looks. Gives the folder under which the harnesses resolve.
 */
export async function javascriptHarnesses() {
  const folder = await installed("javascript", "package-lock.json", async (outer) => {
    const inner = join(outer, "harnesses");
    await mkdir(inner);
    for (const file of ["package.json", "package-lock.json"]) await copyFile(here(file), join(inner, file));
    const { packages } = JSON.parse(await readFile(here("package-lock.json"), "utf8"));
    const natives = NATIVE.map((name) => `${name}@${packages[`node_modules/${name}`].version}`);
    await Promise.all([npm(inner, "ci", "--omit=optional"), npm(outer, "install", "--no-save", ...natives)]);
  });
  return join(folder, "harnesses");
}

const pythonIn = (folder) => join(folder, "bin/python");

/** uv installs many times faster than pip. */
async function installRequirements(folder, file) {
  const python = pythonIn(folder);
  await execa(python, ["-m", "pip", "install", "uv==0.14.0"]);
  await execa(python, ["-m", "uv", "pip", "install", "--python", python, "-r", here(file)]);
}

/** Gives an interpreter that has Inspect and lm-eval. */
export const pythonHarnesses = () =>
  installed("python", "requirements.txt", async (folder) => {
    await execa("python3", ["-m", "venv", folder]);
    await installRequirements(folder, "requirements.txt");
  }).then(pythonIn);

/** Gives an interpreter that has TRL, for the slow tests. PyPI's torch would bring gigabytes of CUDA. */
export const pythonWithTrl = () =>
  installed("trl", "requirements-trl.txt", async (folder) => {
    const packages = ["python=3.12", "pip", "pytorch-cpu=2.13"];
    await rm(folder, { recursive: true });
    await execa("micromamba", ["create", "--yes", "--prefix", folder, "--channel", "conda-forge", ...packages]);
    await installRequirements(folder, "requirements-trl.txt");
  }).then(pythonIn);

if (process.argv[1] === here("setup.ts")) await Promise.all([javascriptHarnesses(), pythonHarnesses()]);
