/**
 * Times a round's check against running `lean` on the same attempt, and reads real replies.
 * Usage: npx tsx bench/prove.ts [DATA], where DATA holds lean/deepseek-prover-v2-7b-replies.jsonl.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { median } from "simple-statistics";
import { createLeanPool } from "../src/lean/index.js";
import { leanProgram, requireToolchain } from "../src/lean/toolchain.js";
import { proveFile } from "../src/prove/file.js";
import { readProposal, restates } from "../src/prove/reply.js";
import { hasSorry, splitCommands } from "../src/prove/source.js";
import { rowTarget, type Target } from "../src/prove/target.js";
import { verify } from "../src/prove/verify.js";

interface Case {
  binders: string;
  type: string;
  tactics: string;
}

/** Four right attempts and four wrong ones, none of which needs more than core Lean. */
const casesFor = (n: number): Case[] => [
  { binders: "(a b : Nat) (h : a < b)", type: `a + ${n} < b + ${n + 1}`, tactics: "omega" },
  { binders: "(l : List Nat)", type: `(l ++ [${n}]).length = l.length + 1`, tactics: "simp" },
  { binders: "(x : Int)", type: `(x + ${n}) * (x - ${n}) = x * x - ${n * n}`, tactics: "grind" },
  {
    binders: "(k : Nat)",
    type: `k < 2 ^ k + ${n}`,
    tactics: "induction k with\n  | zero => decide\n  | succ k ih => have := Nat.two_pow_pos k; omega",
  },
  { binders: "(a b : Nat)", type: `a * b + ${n} = b * a + ${n}`, tactics: "omega" },
  { binders: "(a b : Nat)", type: `a + b + ${n} = b + a + ${n}`, tactics: "exact Nat.no_such_lemma a b" },
  {
    binders: "(l : List Nat)",
    type: `l.reverse.length < l.length + ${n}`,
    tactics: "rw [List.length_reverse]\n  sorry",
  },
  { binders: "(a : Nat)", type: `${n} * a = a * ${n}`, tactics: "rfl" },
];

const theoremOf = ({ binders, type, tactics }: Case, name = "attempt"): string =>
  `theorem ${name} ${binders} : ${type} := by\n  ${tactics}\n`;

const REPEATS = 4;
const lean = createLeanPool({ jobs: 1 });
const program = leanProgram((await requireToolchain(undefined)).root);
const folder = mkdtempSync(join(tmpdir(), "covcal-bench-"));

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

/** Milliseconds for our round and for `lean` on `before` and the attempt. Their verdicts must agree. */
async function sideBySide(attempt: Case, target: Target, before: string): Promise<[number, number]> {
  const code = theoremOf(attempt);
  const [verified, ours] = await timed(async () => {
    const proposal = readProposal(`\`\`\`lean4\n${code}\`\`\``, target);
    return Boolean(proposal && (await verify(proposal, target)).accepted);
  });
  const file = join(folder, "Attempt.lean");
  writeFileSync(file, before + code);
  const [{ stdout, failed }, theirs] = await timed(() => execa(program, [file], { reject: false }));
  if (verified !== (!failed && !stdout.includes("sorry"))) throw new Error(`The verdicts differ on:\n${code}`);
  return [ours, theirs];
}

function report(title: string, pairs: [number, number][]): void {
  const sides = [pairs.map(([ours]) => ours), pairs.map(([, theirs]) => theirs)];
  const [ours, theirs] = sides.map((times) => times.reduce((sum, time) => sum + time) / times.length) as [
    number,
    number,
  ];
  const medians = sides.map((times) => median(times).toFixed(1)).join(" and ");
  console.log(
    `${title}: ${pairs.length} rounds, mean ${ours.toFixed(1)} ms against ${theirs.toFixed(0)} ms for lean ` +
      `(medians ${medians}); ratio ${(ours / theirs).toFixed(3)}`,
  );
}

async function timeRounds(title: string, round: (attempt: Case) => Promise<[number, number]>): Promise<void> {
  // The first pass starts the worker and pages Lean's libraries in, for both sides.
  for (const attempt of casesFor(1)) await round(attempt);
  const pairs: [number, number][] = [];
  for (let n = 2; n < 2 + REPEATS; n++) for (const attempt of casesFor(n)) pairs.push(await round(attempt));
  report(title, pairs);
}

async function inFile(attempt: Case, before: string): Promise<[number, number]> {
  let pair: [number, number] = [0, 0];
  await proveFile(before + theoremOf({ ...attempt, tactics: "sorry" }), {
    lean,
    learn: () => {},
    async prove(id, target) {
      pair = await sideBySide(attempt, target, before);
      return {
        id,
        status: "unproved",
        proof: null,
        rounds: 1,
        tokens: 0,
        statement: target.statement,
        trajectories: [],
      };
    },
  });
  return pair;
}

/** These need Mathlib, so this counts only what is read out of them, by the verdict that their source recorded. */
function readReplies(data: string): void {
  const counts = new Map<string, number>();
  const lines = readFileSync(join(data, "lean/deepseek-prover-v2-7b-replies.jsonl"), "utf8").trim().split("\n");
  for (const line of lines) {
    const { statement, response, sourceStatus } = JSON.parse(line);
    const asked = splitCommands(`${statement}  sorry`).commands.at(-1)?.theorem;
    const target = { ...rowTarget(statement, lean), signature: `${asked?.binders} : ${asked?.type}` };
    const { main, code = "" } = readProposal(response, target) ?? {};
    const whole = typeof main === "object" && restates(main, target);
    const found = whole
      ? `the theorem asked for, ${hasSorry(code) ? "with" : "without"} sorry`
      : main
        ? "other code"
        : "no code";
    counts.set(`${sourceStatus}: ${found}`, (counts.get(`${sourceStatus}: ${found}`) ?? 0) + 1);
  }
  console.log(Object.fromEntries([...counts].sort()));
}

try {
  if (process.argv[2]) readReplies(process.argv[2]);
  await timeRounds("A row", (attempt) =>
    sideBySide(attempt, rowTarget(`∀ ${attempt.binders}, ${attempt.type}`, lean), ""),
  );
  await timeRounds("A file of one theorem", (attempt) => inFile(attempt, ""));
  const earlier = [11, 12, 13, 14, 15]
    .flatMap((n) => casesFor(n).slice(0, 4))
    .map((each, index) => theoremOf(each, `earlier${index}`));
  await timeRounds("A file with 20 theorems before it", (attempt) => inFile(attempt, earlier.join("\n")));
} finally {
  await lean.close();
  rmSync(folder, { recursive: true });
}
