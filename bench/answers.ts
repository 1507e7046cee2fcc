/**
 * Grades labelled pairs with covcal and Math-Verify 0.8, side by side. Run `npm run build`, then
 * `npx tsx bench/answers.ts DATA [--python PATH] [--errors]`, where DATA/pairs/*.jsonl holds the pairs.
 * Without --python, Math-Verify is installed from PyPI into .tools/.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { execaSync } from "execa";
import { median } from "simple-statistics";
import type * as Engine from "../src/answers/index.js";
import { HOSTILE } from "../test/answers/hostile.js";

interface Pair {
  id: string;
  gold: string;
  answer: string;
  equivalent: boolean;
  kind: string;
  problem: string | null;
}

interface Run {
  verdicts: boolean[];
  seconds: number;
}

const RUNS = 9;
const LIBRARY = new URL("../dist/index.js", import.meta.url).href;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { python: { type: "string" }, errors: { type: "boolean" } },
});
const [data] = positionals;
if (!data) throw new Error("Usage: npx tsx bench/answers.ts DATA [--python PATH] [--errors]");

function installPeer(): string {
  const python = ".tools/math-verify/bin/python";
  if (!existsSync(python)) execaSync("python3", ["-m", "venv", ".tools/math-verify"]);
  execaSync(python, ["-m", "pip", "install", "--quiet", "math-verify==0.8.0"]);
  return python;
}

const python = values.python ?? installPeer();
const lines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const peerInput = (pairs: Pair[]): string =>
  lines(pairs.map(({ gold, answer, kind }) => ({ gold, answer, bare: !kind.startsWith("response") })));

/** A fresh process grades the pairs `warmUps` times unmeasured, then as often (at least once) on the clock. Neither side keeps results. */
function runPeer(pairs: Pair[], warmUps = 0): Run {
  const { stdout } = execaSync(python, ["bench/peers/math_verify_peer.py", `${warmUps}`], { input: peerInput(pairs) });
  return JSON.parse(stdout);
}

function runCovcal(pairs: Pair[], warmUps = 0, withProblem = true): Run {
  const program = `
    import { readFileSync } from "node:fs";
    import { grade } from ${JSON.stringify(LIBRARY)};
    const pairs = JSON.parse(readFileSync(0, "utf8"));
    const pass = () => pairs.map(({ answer, gold, problem }) => grade(answer, gold, { problem }).verdict === "correct");
    for (let round = 0; round < ${warmUps}; round++) pass();
    const start = process.cpuUsage();
    let verdicts = pass();
    for (let round = 1; round < ${warmUps}; round++) verdicts = pass();
    const { user, system } = process.cpuUsage(start);
    console.log(JSON.stringify({ verdicts, seconds: (user + system) / 1e6 / ${Math.max(1, warmUps)} }));`;
  const input = JSON.stringify(pairs.map((pair) => ({ ...pair, problem: (withProblem && pair.problem) || undefined })));
  return JSON.parse(execaSync(process.execPath, ["--input-type=module", "-e", program], { input }).stdout);
}

const files = readdirSync(join(data, "pairs")).filter((name) => name.endsWith(".jsonl"));
const sets = new Map(
  files.map((name): [string, Pair[]] => [
    basename(name, ".jsonl"),
    readFileSync(join(data, "pairs", name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ]),
);

function compareErrors(): void {
  const pairs = [...sets.values()].flat();
  const graders = {
    "Math-Verify": runPeer(pairs).verdicts,
    covcal: runCovcal(pairs).verdicts,
    "covcal, no problem text": runCovcal(pairs, 0, false).verdicts,
  };
  const mistakes = (verdicts: boolean[], subset: Pair[]): Pair[] =>
    pairs.filter((pair, index) => verdicts[index] !== pair.equivalent && subset.includes(pair));
  const cell = (wrong: Pair[]): string => `${wrong.length} (${wrong.filter((pair) => !pair.equivalent).length})`;
  console.log("Errors (of which false accepts)");
  console.table(
    Object.fromEntries(
      [...sets, ["all", pairs] as const].map(([name, subset]) => [
        `${name} (${subset.length})`,
        Object.fromEntries(
          Object.entries(graders).map(([grader, verdicts]) => [grader, cell(mistakes(verdicts, subset))]),
        ),
      ]),
    ),
  );
  if (values.errors) console.log(mistakes(graders.covcal, pairs).map(({ id }) => id));
}

const repeated = (measure: () => number, runs = RUNS): number => median(Array.from({ length: runs }, measure));

/** CPU seconds of a whole process, as the shell counts them, so that a busy machine matters little. */
function processSeconds(command: string[], input: string): number {
  const { stderr } = execaSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@" 2>/dev/null', "bash", ...command], {
    input,
  });
  return stderr.split(" ").reduce((sum, part) => sum + Number(part), 0);
}

function compareSpeed(pairs: Pair[]): void {
  const row = (peer: number, ours: number, ratio: number): object => ({
    "Math-Verify": Math.round(peer),
    covcal: Math.round(ours),
    "times better": Number(ratio.toFixed(1)),
  });
  const rates = (peerWarmUps: number, warmUps: number): object => {
    const peer = pairs.length / repeated(() => runPeer(pairs, peerWarmUps).seconds, 3);
    const ours = pairs.length / repeated(() => runCovcal(pairs, warmUps).seconds);
    return row(peer, ours, ours / peer);
  };
  const peerCommand = [python, "bench/peers/math_verify_peer.py"];
  const peerRow = lines([{ gold: "0.5", answer: "\\frac{1}{2}", bare: true }]);
  // The two sides take turns, so that a change in the machine's load falls on both.
  const start = (args: string[], input: string): object => {
    const turns = Array.from({ length: RUNS }, () => ({
      peer: 1000 * processSeconds(peerCommand, peerRow),
      ours: 1000 * processSeconds([process.execPath, ...args], input),
    }));
    const [peer, ours] = [median(turns.map((turn) => turn.peer)), median(turns.map((turn) => turn.ours))];
    return row(peer, ours, peer / ours);
  };
  const importing = (entry: string): object => {
    const script = `import { grade } from "${entry}"; console.log(grade("\\\\frac{1}{2}", "0.5").verdict);`;
    return start(["--input-type=module", "-e", script], "");
  };
  console.table({
    "pairs per CPU-second, first pass": rates(0, 0),
    "pairs per CPU-second, warm": rates(1, 30),
    "CPU ms of a bare node -e 0": start(["-e", "0"], ""),
    "CPU ms to first verdict, covcal/answers": importing("covcal/answers"),
    "CPU ms to first verdict, covcal": importing("covcal"),
    "CPU ms to first verdict, command": start(
      ["dist/cli.js", "grade", "-"],
      lines([{ problem: "", candidates: ["\\frac{1}{2}"], reference: "0.5" }]),
    ),
  });
}

async function measureAlone(): Promise<void> {
  const { grade, groupAnswers }: typeof Engine = await import(LIBRARY);
  const milliseconds = (work: () => unknown): number =>
    repeated(() => {
      const start = process.cpuUsage().user;
      work();
      return (process.cpuUsage().user - start) / 1000;
    });
  const hostile = Object.entries(HOSTILE).map(([name, text]) => ({ name, time: milliseconds(() => grade(text, "7")) }));
  const slowest = hostile.reduce((a, b) => (b.time > a.time ? b : a));
  console.log(
    `${hostile.length} hostile inputs: median ${median(hostile.map(({ time }) => time))} ms, slowest ${slowest.time} ms (${slowest.name})`,
  );
  for (const count of [1000, 10_000, 100_000]) {
    const candidates = Array.from({ length: count }, (_, index) => `So it is $\\boxed{\\frac{${index}}{12}}$.`);
    console.log(`Grouping ${count} distinct responses: ${Math.round(milliseconds(() => groupAnswers(candidates)))} ms`);
  }
}

compareErrors();
compareSpeed(sets.get("hardverify-math") ?? [...sets.values()].flat());
await measureAlone();
