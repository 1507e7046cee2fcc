// Prints the problems, without candidates, as JSONL. Usage: tsx calibration-data/generate.ts [COUNT] [SEED]
import { createHash } from "node:crypto";
import { type Dice, KINDS } from "./kinds.js";

/** The share of problems left with no predicate, as a formalizer leaves some. */
const UNFORMALIZED_PERCENT = 25;

/** Some kinds have few problems; past this count the largest kinds would crowd out the rest. */
const MOST_PROBLEMS = 2000;

/** SHA-256 of a counter, so that the problems outlast any library's choice of generator. */
function seededDice(seed: string): Dice {
  let rolls = 0;
  const int: Dice["int"] = (low, high) =>
    low + (createHash("sha256").update(`${seed}:${rolls++}`).digest().readUInt32BE() % (high - low + 1));
  return { int, pick: <T>(items: readonly T[]): T => items[int(0, items.length - 1)] as T };
}

const [countText = "640", seed = "covcal"] = process.argv.slice(2);
const count = Number(countText);
if (!(count >= 1 && count <= MOST_PROBLEMS)) throw new RangeError(`Expected 1 to ${MOST_PROBLEMS} problems.`);

const dice = seededDice(seed);
const asked = new Set<string>();
const lines = new Map<string, string>();
while (asked.size < count) {
  const [kind, draft] = dice.pick(Object.entries(KINDS));
  const { wordings, reference, claim } = draft(dice);
  // The same numbers in other words are the same problem.
  const question = wordings.join();
  if (asked.has(question)) continue;
  asked.add(question);
  const id = `p${String(asked.size).padStart(3, "0")}`;
  const statements = dice.int(1, 100) > UNFORMALIZED_PERCENT ? [`fun answer : ℚ => ${claim}`] : undefined;
  const row = { id, kind, problem: dice.pick(wordings), reference: String(reference), statements };
  lines.set(createHash("sha256").update(id).digest("hex"), JSON.stringify(row));
}
// Small kinds run out as repeats are skipped. Shuffled, any part of the file is like any other.
for (const key of [...lines.keys()].sort()) console.log(lines.get(key));
