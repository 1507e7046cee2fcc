import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { jsonSchemas } from "../scripts/schemas.js";
import { summaries } from "../src/cli/summaries.js";
import { covcal, root, scratch } from "./support/cli.js";

test.each(jsonSchemas())("schemas/%s is what the zod schema gives", (file, text) => {
  expect(readFileSync(join(root, "schemas", file), "utf8")).toBe(text);
});

test("the pure layers bundle for a browser, and run with nothing of Node's", async () => {
  const contents = `
    import { certify, decide, grade } from "covcal";
    const row = (id) => ({ id, reference: "1/2", classes: [{ answer: "0.5", weight: 8, status: "proved" }] });
    const certificate = certify(Array.from({ length: 50 }, (_, id) => row(id)));
    report([grade("\\\\sqrt{8}", "2\\\\sqrt{2}").verdict, decide(row("new"), certificate).decision].join());`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    platform: "browser",
    write: false,
  });
  const reports = [];
  runInNewContext(outputFiles[0].text, { report: (text) => reports.push(text) });
  expect(reports).toEqual(["correct,accept"]);
});

test("importing covcal loads no other package and starts no process", async () => {
  const script = `
    import { register } from "node:module";
    register('data:text/javascript,' + encodeURIComponent(\`export function resolve(name, context, next) {
      if (!/^(node:|[.]|covcal$)/.test(name) || name === "node:child_process") throw new Error("loaded " + name);
      return next(name, context);
    }\`));
    const { grade } = await import("covcal");
    console.log(grade("0.5", "1/2").verdict, await import("execa").catch((error) => error.message));`;
  const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", script], { cwd: root });
  expect(stdout).toBe("correct loaded execa");
});

test("the public types need no package but zod, and not Node's types", async () => {
  const { write, path } = scratch();
  await execa("tsc", ["-p", "tsconfig.json", "--outDir", path("types")], { cwd: root, preferLocal: true });
  mkdirSync(path("node_modules"));
  symlinkSync(join(root, "node_modules/zod"), path("node_modules/zod"));
  write("package.json", '{ "type": "module" }');
  const entries = Object.values(manifest.exports).flatMap(({ types }) => types?.replace("./dist/", "") ?? []);
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [] };
  const project = write("tsconfig.json", JSON.stringify({ compilerOptions, files: entries }));
  const checked = await execa("tsc", ["-p", project], { cwd: root, preferLocal: true, reject: false });
  expect(checked).toMatchObject({ stdout: "", exitCode: 0 });
});

describe("commands", () => {
  test("each file in commands/ has a line in the help", () => {
    const files = readdirSync(join(root, "src/cli/commands")).map((file) => file.replace(/\.ts$/, ""));
    expect(Object.keys(summaries).sort()).toEqual(files.sort());
  });

  test.each(Object.keys(summaries))("%s --help has an example", async (name) => {
    const { exitCode, stdout } = await covcal([name, "--help"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(new RegExp(`Example:\\n.*covcal ${name}`));
  });

  test.each([["nonsense"], ["grade", "--nonsense"], ["judge"]])("bad usage exits with 2: %s", async (...args) => {
    expect((await covcal(args, { input: "" })).exitCode).toBe(2);
  });
});
