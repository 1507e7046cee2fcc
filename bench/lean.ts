/**
 * Times the Lean layer. Usage, after `npm run build`: npx tsx bench/lean.ts FOLDER [speed|scaling|memory|guards …]
 * FOLDER holds mixed.jsonl (`{ id, statement, truth }`) and guards.jsonl (`{ id, statement, proof?, proved }`). Linux only.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { createLeanPool } from "../src/lean/index.js";
import { leanProgram, requireToolchain } from "../src/lean/toolchain.js";

interface Row {
  statement: string;
  status?: string;
  truth?: boolean;
  proved?: boolean;
}

const [folder = ".", ...chosen] = process.argv.slice(2);
const parse = (text: string): Row[] =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const rowsOf = (name: string): Row[] => parse(readFileSync(join(folder, name), "utf8"));

/** Of the children that have ended, and of theirs. */
function childSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function timed(program: string, args: string[]): Promise<{ cpu: number; wall: number; stdout: string }> {
  const [cpu, start] = [childSeconds(), performance.now()];
  const { stdout } = await execa(program, args, { reject: false });
  return { cpu: childSeconds() - cpu, wall: (performance.now() - start) / 1000, stdout };
}

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const check = (name: string, ...flags: string[]): ReturnType<typeof timed> =>
  timed(process.execPath, [cli, "check", join(folder, name), "--no-cache", ...flags]);

const parts: Record<string, () => Promise<string>> = {
  async speed() {
    const rows = rowsOf("mixed.jsonl");
    const scratch = mkdtempSync(join(tmpdir(), "covcal-bench-"));
    const file = join(scratch, "Batch.lean");
    const tactics = "by first | decide +kernel | (intros; omega) | grind";
    writeFileSync(file, rows.map(({ statement }) => `example : ${statement} := ${tactics}\n`).join(""));
    const lean = leanProgram((await requireToolchain()).root);
    const [batch, ours] = [
      await timed(lean, ["-DmaxErrors=0", "-DElab.async=false", file]),
      await check("mixed.jsonl"),
    ];
    rmSync(scratch, { recursive: true });
    const right = parse(ours.stdout).filter(({ status }, i) => status === (rows[i]?.truth ? "proved" : "refuted"));
    const ratio = (ours.cpu / batch.cpu).toFixed(2);
    return `${right.length} of ${rows.length} right; ${ours.cpu.toFixed(1)} CPU s, the batch file ${batch.cpu.toFixed(1)}: ${ratio}`;
  },
  async scaling() {
    const [one, two] = [await check("mixed.jsonl", "-j", "1"), await check("mixed.jsonl", "-j", "2")];
    return `one worker ${one.wall.toFixed(1)} s, two ${two.wall.toFixed(1)} s: ${(one.wall / two.wall).toFixed(2)}`;
  },
  async memory() {
    const pool = createLeanPool({ jobs: 1 });
    const sizes = [];
    for (let n = 1; n <= 20_000; n++) {
      const statement = n % 50 ? `Nat.gcd ${n} 360 = ${n % 7}` : `∀ x : ℚ, x + ${n} = 1 → x = ${1 - n + (n % 3)}`;
      await pool.check({ statement });
      if (![1000, 10_000, 20_000].includes(n)) continue;
      const worker = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ").at(-1);
      const kilobytes = readFileSync(`/proc/${worker}/status`, "utf8").match(/RssAnon:\s*(\d+)/)?.[1];
      sizes.push(`${Math.round(Number(kilobytes) / 1024)} MB after ${n}`);
    }
    await pool.close();
    return sizes.join(", ");
  },
  async guards() {
    const [rows, { stdout, cpu }] = [rowsOf("guards.jsonl"), await check("guards.jsonl")];
    const right = parse(stdout).filter(({ status }, index) => (status === "proved") === rows[index]?.proved);
    return `${right.length} of ${rows.length} right, ${cpu.toFixed(1)} CPU s`;
  },
};

// The first use may compile the worker, which is no part of a run.
await execa(process.execPath, [cli, "setup"]);
for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) console.log(`${name}: ${await parts[name]?.()}`);
