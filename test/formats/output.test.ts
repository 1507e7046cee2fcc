import {
  chmodSync,
  closeSync,
  linkSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { gunzipSync } from "node:zlib";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { InputError } from "../../src/errors.js";
import { checkOutput, writeRows, writeText } from "../../src/formats/index.js";
import { cli, covcal, fromJsonl, scratch, toJsonl } from "../support/cli.js";

const problem = { id: "a", candidates: ["1"], reference: "1" };
const result = { id: "a", verdicts: ["correct"] };
const many = Array(20_000).fill(problem);
const read = (path) => readFileSync(path, "utf8");

test("CSV holds no formula, and keeps numbers as numbers", async () => {
  const output = scratch().path("a.csv");
  const rows = [
    { id: "=1+1", answer: "-x", margin: -0.5, ok: false, list: ["a"] },
    { id: "@a\nb", answer: null },
  ];
  await writeRows(rows, { output, inputs: [], csv: true });
  expect(read(output)).toBe(`\ufeffid,answer,margin,ok,list\n'=1+1,'-x,-0.5,false,"[""a""]"\n"'@a\nb",,,,\n`);
});

test("CSV has a column for each key of an object, and leaves a negative answer alone", async () => {
  const output = scratch().path("a.csv");
  await writeRows([{ answer: "-2.5", diagnostics: { margin: null, conflict: true } }], {
    output,
    inputs: [],
    csv: true,
  });
  expect(read(output)).toBe("\ufeffanswer,diagnostics.margin,diagnostics.conflict\n-2.5,,true\n");
});

test("a formula after a semicolon or a tab stays inside its cell", async () => {
  const output = scratch().path("a.csv");
  await writeRows([{ id: "a;=1+1", answer: "b\t=2" }], { output, inputs: [], csv: true });
  expect(read(output)).toBe('\ufeffid,answer\n"a;=1+1","b\t=2"\n');
});

test.each(["a.csv", "a.CSV.gz", "a.tsv", "a.parquet", "a.xlsx"])(
  "JSONL is not written under the name %s",
  async (name) => {
    const { dir, path } = scratch();
    await expect(writeRows([result], { output: path(name), inputs: [] })).rejects.toThrow("end the name in .jsonl");
    expect(readdirSync(dir)).toEqual([]);
  },
);

test("a name that ends in .gz gets gzip", async () => {
  const output = scratch().path("a.jsonl.gz");
  await writeRows([result], { output, inputs: [] });
  expect(gunzipSync(readFileSync(output)).toString()).toBe(toJsonl([result]));
});

test.each([0, 5000])("a failure after %i rows leaves the old file and nothing else", async (count) => {
  const { dir, write } = scratch();
  const output = write("out.jsonl", "old");
  const failure = Object.assign(new Error("the model's socket closed"), { code: "EPIPE" });
  function* rows() {
    yield* many.slice(0, count);
    throw failure;
  }
  await expect(writeRows(rows(), { output, inputs: [] })).rejects.toBe(failure);
  expect([readdirSync(dir), read(output)]).toEqual([["out.jsonl"], "old"]);
});

test("a link and a file's permissions survive", async () => {
  const { path, write } = scratch();
  chmodSync(write("private", "old"), 0o600);
  for (const target of ["private", "new"]) {
    symlinkSync(target, path(`to-${target}`));
    await writeText(path(`to-${target}`), "text", []);
    expect([lstatSync(path(`to-${target}`)).isSymbolicLink(), read(path(target))]).toEqual([true, "text"]);
  }
  expect(statSync(path("private")).mode & 0o777).toBe(0o600);
});

test("an output that is an input, by any name, or that cannot be written, is refused", async () => {
  const { dir, path, write } = scratch();
  const input = write("in.jsonl", [problem]);
  symlinkSync(input, path("soft"));
  linkSync(input, path("hard"));
  for (const [output, given] of [
    [input, input],
    [path("soft"), input],
    [path("hard"), input],
    [input, path("soft")],
    [input, dir],
  ]) {
    await expect(checkOutput(output, [given])).rejects.toThrow(/would overwrite the input/);
  }
  for (const output of [dir, path("no/out"), `${input}/out`, ""])
    await expect(checkOutput(output, [])).rejects.toThrow(InputError);
});

describe("a command", () => {
  test("will not overwrite the file on its standard input", async () => {
    const input = scratch().write("in.jsonl", [problem]);
    const fd = openSync(input);
    const { exitCode } = await covcal(["grade", "-o", input], { stdin: fd });
    closeSync(fd);
    expect([exitCode, read(input)]).toEqual([2, toJsonl([problem])]);
  });

  test("will not append to its own input, which would never end", async () => {
    const input = scratch().write("in.jsonl", [problem]);
    const { exitCode } = await execa("sh", ["-c", '"$0" "$1" grade "$2" >> "$2"', process.execPath, cli, input], {
      reject: false,
    });
    expect([exitCode, read(input)]).toEqual([2, toJsonl([problem])]);
  });

  test("ends quietly when its pipe closes", async () => {
    const run = covcal(["grade", scratch().write("in.jsonl", many)]);
    run.stdout.once("data", () => run.stdout.destroy());
    expect(await run).toMatchObject({ exitCode: 0, stderr: "" });
  });

  test("writes to /dev/stdout and into a FIFO", async () => {
    const { path, write } = scratch();
    const input = write("in.jsonl", [problem]);
    expect(fromJsonl((await covcal(["grade", input, "-o", "/dev/stdout"])).stdout)).toEqual([result]);
    await execa("mkfifo", [path("fifo")]);
    const [reader] = await Promise.all([execa("cat", [path("fifo")]), covcal(["grade", input, "-o", path("fifo")])]);
    expect([fromJsonl(reader.stdout), statSync(path("fifo")).isFIFO()]).toEqual([[result], true]);
  });

  test.runIf(process.platform === "linux")("reports a full disk", async () => {
    const { exitCode, stderr } = await covcal(["grade", "-o", "/dev/full"], { input: toJsonl([problem]) });
    expect([exitCode, stderr]).toEqual([1, "covcal: Cannot write /dev/full: no space left on device."]);
  });

  test.each([
    ["its output", problem, /Cannot write .*out.jsonl: file too large/],
    ["gathering samples", { id: "a", response: "1", gold: "1" }, /Cannot write a temporary file .*TMPDIR/],
  ])("leaves nothing behind when there is no room for %s", async (_title, row, message) => {
    const { dir, path, write } = scratch();
    const args = [process.execPath, cli, "grade", write("in.jsonl", Array(20_000).fill(row)), "-o", path("out.jsonl")];
    const run = await execa("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", ...args], {
      reject: false,
      env: { TMPDIR: dir },
    });
    expect([run.exitCode, readdirSync(dir)]).toEqual([1, ["in.jsonl"]]);
    expect(run.stderr).toMatch(message);
  });

  test.each(["SIGINT", "SIGTERM", "SIGKILL"])("leaves no half file after %s", async (signal) => {
    const { dir, path } = scratch();
    const args = ["grade", "-o", path("out.jsonl")];
    const run = covcal(args);
    run.stdin.write(toJsonl([problem]));
    await vi.waitFor(() => expect(statSync(path(readdirSync(dir)[0])).size).toBeGreaterThan(0), 60_000);
    run.kill(signal);
    expect((await run).signal).toBe(signal);
    // Nothing can run after SIGKILL, so the hidden draft waits for the next run.
    expect(readdirSync(dir)).toEqual(signal === "SIGKILL" ? [expect.stringMatching(/^\.covcal-/)] : []);
    await covcal(args, { input: toJsonl([problem]) });
    expect([readdirSync(dir), fromJsonl(read(path("out.jsonl")))]).toEqual([["out.jsonl"], [result]]);
  });
});
