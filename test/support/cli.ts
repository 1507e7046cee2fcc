import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cli = join(root, "dist/cli.js");

/** Runs the built command; a failure is a result, not an exception. */
export const covcal = (args, options = {}) => execa(process.execPath, [cli, ...args], { reject: false, ...options });

export const toJsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const fromJsonl = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A folder that lasts for one test. `write` takes text, bytes or rows, and returns the file's path. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), "covcal-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name) => join(dir, name);
  const write = (name, content) => {
    writeFileSync(path(name), Array.isArray(content) ? toJsonl(content) : content);
    return path(name);
  };
  return { dir, path, write };
}
