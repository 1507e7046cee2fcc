import { chmod, cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type Metafile } from "esbuild";
import manifest from "../package.json" with { type: "json" };

const entryPoints: Record<string, string> = {
  index: "src/index.ts",
  answers: "src/entries/answers.ts",
  core: "src/entries/core.ts",
  evaluate: "src/evaluate/index.ts",
  prove: "src/entries/prove.ts",
  cli: "src/cli/main.ts",
  promptfoo: "src/integrations/promptfoo.ts",
  autoevals: "src/integrations/autoevals.ts",
  "parquet-worker": "src/formats/containers/parquet-worker.ts",
};

/**
 * Packages that every start-up loads are bundled, cut down to the parts in use: all of mathjs alone takes a second to
 * import. They are the `devDependencies` that `src/` imports, and zod, whose types users also need.
 */
const { dependencies, optionalDependencies, peerDependencies }: Record<string, unknown> = manifest;
const external = Object.keys(Object.assign({}, dependencies, optionalDependencies, peerDependencies)).filter(
  (name) => name !== "zod",
);

export async function bundle(): Promise<void> {
  const { metafile } = await build({
    entryPoints,
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external,
    metafile: true,
    legalComments: "none",
    logLevel: "warning",
  });
  await cp("src/lean/sources", "dist/sources", { recursive: true });
  await chmod("dist/cli.js", 0o755);
  await writeFile("dist/THIRD-PARTY-LICENSES.txt", await licences(metafile));
}

async function licences(metafile: Metafile): Promise<string> {
  const bundled = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(bundled.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const sections = [...folders].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    const notices = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = await Promise.all(notices.map((file) => readFile(join(folder, file), "utf8")));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return (await Promise.all(sections)).join(`\n${"-".repeat(80)}\n`);
}
