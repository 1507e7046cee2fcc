import { closeSync, mkdtempSync, openSync, readFileSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Row {
  id: string;
  problem: string;
  reference: string;
  candidates: string[];
  statements?: string[];
}

export const folder: string = mkdtempSync(join(tmpdir(), "covcal-bench-"));

export function readRows<T>(file: string): T[] {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function writeRows(name: string, count: number, rowAt: (index: number) => object): string {
  const file = join(folder, `${name}-${count}.jsonl`);
  const descriptor = openSync(file, "w");
  for (let index = 0; index < count; index++) writeSync(descriptor, `${JSON.stringify(rowAt(index))}\n`);
  closeSync(descriptor);
  return file;
}

/** The pool's rows over and over, under fresh ids and texts, as calibration refuses repeats. */
export function repeated<T extends { problem?: string }>(pool: T[]): (index: number) => T & { id: string } {
  return (index) => {
    const row = pool[index % pool.length] as T;
    return { ...row, id: `r${index}`, problem: `${index}. ${row.problem}` };
  };
}

/** Statements that differ on every row, so that no cache helps; half are false. */
export function goalAt(index: number): { id: number; statement: string } {
  const [a, b, off] = [3 + (index % 89), 5 + Math.floor(index / 4), Math.floor(index / 4) % 2];
  const statements = [
    `(${a} / 7 + ${b} / 3 : Rat) = ${3 * a + 7 * b + off} / 21`,
    `∀ x : Int, ${a} * x + ${b} = ${a * 11 + b} → x = ${11 + off}`,
    `∀ x : Rat, (x + ${a}) * (x - ${b}) = x ^ 2 + (${a - b}) * x - ${a * b + off}`,
    `(${a} * ${b}) % 13 = ${((a * b) % 13) + off}`,
  ];
  return { id: index, statement: statements[index % statements.length] as string };
}

export function proofAt(index: number): { statement: string; proof: string } {
  return {
    statement: `∀ a b : Nat, a + ${index} + b = b + a + ${index}`,
    proof: "by\n  intro a b\n  omega",
  };
}

/** A problem with a predicate, and three classes among its eight answers. */
export function statedAt(index: number): Row {
  const [a, b] = [12 + (index % 83), 7 + index];
  const right = a * b + 5;
  return {
    id: `s${index}`,
    problem: `There are ${a} rows of ${b} seats, and 5 more. How many seats are there?`,
    reference: `${right}`,
    candidates: [0, 0, 1, 0, 0, 10, 0, 1].map((slip) => `\\boxed{${right + slip}}`),
    statements: [`fun answer : ℚ => answer = ${a} * ${b} + 5`],
  };
}
