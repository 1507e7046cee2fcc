/** Installs the real programs that the tests drive. Whatever the machine already has is used as it is. */
import { join } from "node:path";
import { execa } from "execa";
import { javascriptHarnesses, pythonHarnesses } from "../test/harnesses/setup.js";
import { findProgram, tools } from "../test/support/programs.js";

const run = execa({ stdio: "inherit", env: { DEBIAN_FRONTEND: "noninteractive" } });
const canUseApt = process.getuid?.() === 0 && findProgram("apt-get") !== undefined;

async function installRedis(): Promise<void> {
  if (findProgram("redis-server")) return;
  const conda = findProgram("micromamba", "mamba", "conda");
  if (!conda) throw new Error("The tests need redis-server: install it, or micromamba so that it can be fetched.");
  await run`${conda} create --yes --quiet --prefix ${join(tools, "conda")} --channel conda-forge redis-server`;
}

async function installFromSystem(): Promise<void> {
  const missing = [
    findProgram("chromium", "chromium-browser", "google-chrome") ? [] : ["chromium"],
    findProgram("ip") ? [] : ["iproute2"],
    findProgram("pgrep") ? [] : ["procps"],
  ].flat();
  if (missing.length > 0 && canUseApt) {
    await run`apt-get update -qq`;
    await run`apt-get install --yes -qq --no-install-recommends ${missing}`;
  } else if (missing.includes("chromium")) {
    await run`npx playwright-core install chromium-headless-shell`;
  }
}

/** One after another, as conda locks its package cache. */
async function installFromConda(): Promise<void> {
  await run`${process.execPath} dist/cli.js setup`;
  await installRedis();
}

await Promise.all([installFromConda(), installFromSystem(), javascriptHarnesses(), pythonHarnesses()]);
