import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { execa } from "execa";
import { covcal, root, toJsonl } from "../support/cli.js";
import { sums } from "../support/problems.js";
import { npm } from "./setup.js";

const boxed = (...answers) => answers.map((answer) => `So it is \\boxed{${answer}}.`);

/** By the first reply: correct, incorrect, undecided. By the vote of all eight: accepted, accepted, a tie. */
export const CASES = [
  { problem: "What share of a pie is left after half is eaten?", reference: "1/2", replies: Array(8).fill("0.5") },
  { problem: "How many legs have two cats?", reference: "8", replies: [6, ...Array(7).fill(8)] },
  {
    problem: "What is in the bag?",
    reference: "3 pears",
    replies: [...Array(4).fill("3 apples"), ...Array(4).fill("5 apples")],
  },
].map(({ replies, ...rest }) => ({ ...rest, replies: boxed(...replies) }));

const QUIET = {
  NO_COLOR: "1",
  DO_NOT_TRACK: "1",
  PROMPTFOO_DISABLE_TELEMETRY: "1",
  PROMPTFOO_DISABLE_UPDATE: "1",
  PROMPTFOO_DISABLE_SHARING: "1",
  PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
  LANGSMITH_TRACING: "false",
  HF_HUB_OFFLINE: "1",
  HF_DATASETS_OFFLINE: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
};

/** Packs a copy of the build, since packing in place would rebuild it under the other tests. */
async function installPacked(folder) {
  const stage = join(folder, "stage");
  const { scripts: _, ...manifest } = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
  await cp(join(root, "dist"), join(stage, "dist"), { recursive: true });
  await writeFile(join(stage, "package.json"), JSON.stringify(manifest));
  await execa("tsc", ["-p", root, "--noCheck", "--outDir", join(stage, "dist/types")], { preferLocal: true });
  const { stdout: tarball } = await npm(stage, "pack", "--silent");
  await npm(folder, "install", join(stage, tarball));
  await rm(stage, { recursive: true });
}

/** A user's project under `parent`: the examples as they are, their data, a certificate, and the packed package. */
export async function createProject(parent) {
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, "project-"));
  const path = (name) => join(folder, name);
  for (const source of ["examples/harnesses", "test/harnesses/project"]) {
    await cp(join(root, source), folder, { recursive: true });
  }
  const files = {
    "package.json": JSON.stringify({ private: true, type: "module" }),
    "cases.json": JSON.stringify(CASES),
    "problems.jsonl": toJsonl(CASES),
    "problems.csv": stringify(CASES, { header: true, columns: ["problem", "reference"] }),
    "unlabelled.csv": stringify(CASES, { header: true, columns: ["problem"] }),
  };
  for (const [name, content] of Object.entries(files)) await writeFile(path(name), content);
  const certify = ["certify", "--epsilon", "0.05", "-o", path("certificate.json")];
  await Promise.all([installPacked(folder), covcal(certify, { input: toJsonl(sums(200)), reject: true })]);

  const env = {
    ...QUIET,
    PROMPTFOO_CONFIG_DIR: path("promptfoo"),
    HF_HOME: path("huggingface"),
    XDG_DATA_HOME: path("data"),
    PYTHONPATH: folder,
  };
  const wrapper = [process.execPath, join(root, "node_modules/.bin/tsx"), join(root, "test/harnesses/offline.ts")];
  return {
    path,
    /** Runs a command where it can reach no other host. A failure is a result. */
    offline: (...command) =>
      execa("unshare", ["--map-root-user", "--net", ...wrapper, ...command], {
        cwd: folder,
        env,
        stdin: "ignore",
        all: true,
        reject: false,
      }),
    read: async (name) => JSON.parse(await readFile(path(name), "utf8")),
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}
