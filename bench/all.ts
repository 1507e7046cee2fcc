/**
 * Times every feature through each interface that has it, at two sizes, with peak memory. Build first.
 *
 *     npx tsx bench/all.ts PROBLEMS.jsonl [startup features workers stream readers]
 *
 * PROBLEMS holds problems with references and full responses.
 */
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { median } from "simple-statistics";
import { folder, goalAt, proofAt, type Row, readRows, repeated, statedAt, writeRows } from "./all/inputs.js";
import { cli, library, queue, type Runner, server } from "./all/interfaces.js";
import { command, type Measure, timed } from "./all/measure.js";

const [source, ...chosen] = process.argv.slice(2);
if (!source) throw new Error("Name a JSONL file of problems with references and full responses.");

const problemAt = repeated(readRows<Row>(source));
const [observations, certificate] = [join(folder, "observations.jsonl"), join(folder, "certificate.json")];
await command(["observe", source, "--no-lean", "-o", observations]);
await command(["certify", observations, "--epsilon", "0.3", "-o", certificate]);
const observationAt = repeated(readRows<Row>(observations));
const judging = ["--no-lean", "--certificate", certificate];

const show = ({ seconds, megabytes }: Measure): string => `${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`;

/** One problem with this many candidates, nearly all different and in several forms. */
function crowded(count: number): string {
  const forms = [
    (n: number) => `${n}`,
    (n: number) => `\\frac{${n}}{7}`,
    (n: number) => `${n}\\sqrt{2}`,
    (n: number) => `(${n}, x + 1)`,
  ];
  const candidates = Array.from(
    { length: count },
    (_, at) => `So it is $\\boxed{${forms[at % 4]?.(Math.floor(at / 8))}}$.`,
  );
  return writeRows(`crowded${count}`, 1, () => ({ problem: "p", reference: "1", candidates }));
}

async function features(): Promise<void> {
  const sized = (name: string, count: number, rowAt: (index: number) => object) => ({
    unit: `${count} ${name}`,
    files: [count, 10 * count].map((size) => writeRows(name, size, rowAt)),
  });
  const problems = sized("problems", 2000, problemAt);
  const observed = sized("observations", 10_000, observationAt);
  const stated = sized("stated problems", 100, statedAt);
  const goals = sized("statements", 200, goalAt);
  const proofs = sized("proofs", 100, proofAt);
  const candidates = { unit: "5000 candidates", files: [5000, 50_000].map(crowded) };
  const same = (row: object): object => row;
  const pairs = ({ candidates, reference, problem }: Row): object[] =>
    candidates.map((response) => ({ response, reference, problem }));
  const rewards = ({ statement, proof }: ReturnType<typeof proofAt>): object => ({
    statement,
    completion: `\`\`\`lean4\n${proof}\n\`\`\``,
  });
  const table: [string, typeof problems, Record<string, Runner>][] = [
    ["extract", problems, { library: library("extract") }],
    ["group", problems, { library: library("group") }],
    ["group", candidates, { library: library("group"), CLI: cli("observe", "--no-lean") }],
    [
      "grade",
      problems,
      { library: library("grade"), CLI: cli("grade"), server: server("/grade", ["--no-lean"], pairs) },
    ],
    [
      "observe, no Lean",
      problems,
      { library: library("observeVotes"), CLI: cli("observe", "--no-lean"), queue: queue("--no-lean") },
    ],
    ["observe", stated, { library: library("observe"), CLI: cli("observe", "--no-cache"), queue: queue() }],
    [
      "check",
      goals,
      { library: library("check"), CLI: cli("check", "--no-cache"), server: server("/check", [], same) },
    ],
    [
      "check a proof",
      proofs,
      { library: library("check"), CLI: cli("check", "--no-cache"), server: server("/reward", [], rewards) },
    ],
    ["prove, tactics", proofs, { CLI: cli("prove", "--no-cache") }],
    ["certify", observed, { library: library("certify"), CLI: cli("certify") }],
    ["judge", observed, { library: library("judge", certificate), CLI: cli("judge", ...judging) }],
    ["judge, no Lean", problems, { CLI: cli("judge", ...judging), server: server("/judge", judging, same) }],
    ["evaluate", observed, { library: library("evaluate"), CLI: cli("evaluate") }],
  ];
  console.log("| feature | interface | input | small | ten times as large | ratio |\n|---|---|---|---|---|---|");
  for (const [feature, { unit, files }, runners] of table) {
    for (const [name, run] of Object.entries(runners)) {
      const [small, large] = [await run(files[0] as string), await run(files[1] as string)];
      console.log(
        `| ${feature} | ${name} | ${unit} | ${show(small)} | ${show(large)} | ${(large.seconds / small.seconds).toFixed(1)} |`,
      );
    }
  }
}

async function startup(): Promise<void> {
  const commands = {
    "node -e 0": ["-e", "0"],
    "covcal --help": ["dist/cli.js", "--help"],
    "covcal grade, one row": ["dist/cli.js", "grade", writeRows("one", 1, problemAt)],
    'import "covcal"': ["dist/index.js"],
  };
  const times = Object.keys(commands).map((): number[] => []);
  // Taken in turns, so that a busy moment slows them all.
  for (let turn = 0; turn < 31; turn++) {
    for (const [at, args] of Object.values(commands).entries())
      times[at]?.push(await timed(() => execa(process.execPath, args)));
  }
  const medians = times.map((each) => 1000 * median(each));
  for (const [at, name] of Object.keys(commands).entries()) {
    const [own = 0, bare = 0] = [medians[at], medians[0]];
    console.log(`${name}: ${own.toFixed(0)} ms, ${(own / bare).toFixed(1)} times bare Node`);
  }
}

async function workers(): Promise<void> {
  const work = { check: writeRows("goals", 4000, goalAt), observe: writeRows("stated", 2000, statedAt) };
  for (const [name, file] of Object.entries(work)) {
    const one = await cli(name, "--no-cache", "--jobs", "1")(file);
    const two = await cli(name, "--no-cache", "--jobs", "2")(file);
    console.log(`${name}: one worker ${show(one)}, two ${show(two)}, ${(one.seconds / two.seconds).toFixed(2)} times`);
  }
}

async function stream(): Promise<void> {
  const file = writeRows(
    "log",
    Math.ceil(1e9 / (statSync(writeRows("probe", 2000, problemAt)).size / 2000)),
    problemAt,
  );
  for (const args of [["grade"], ["observe", "--no-lean"], ["judge", ...judging]] as [string, ...string[]][]) {
    console.log(`${args[0]}, ${Math.round(statSync(file).size / 1e6)} MB: ${show(await cli(...args)(file))}`);
  }
}

async function readers(): Promise<void> {
  await execa(process.execPath, ["--import", "tsx", "bench/readers.ts", source as string, "100"], { stdio: "inherit" });
}

try {
  for (const [name, section] of Object.entries({ startup, features, workers, stream, readers })) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.log(`\n## ${name}\n`);
    await section();
  }
} finally {
  rmSync(folder, { recursive: true });
}
