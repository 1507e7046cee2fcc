import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Where `npm test` installs the programs that the machine lacks. */
export const tools = fileURLToPath(new URL("../../.tools", import.meta.url));

/** The first of these programs that is on the PATH or among the installed tools. */
export function findProgram(...names) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(tools, "conda/bin")];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function program(...names) {
  const found = findProgram(...names);
  if (!found) throw new Error(`The tests need ${names[0]}, which \`npm test\` installs.`);
  return found;
}
