import { existsSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { createLeanPool, PRELUDE_SUMMARY } from "../../src/lean/index.js";
import { fromJsonl } from "../support/cli.js";

const pool = createLeanPool({ jobs: 1, deadline: 20, memory: 1024 });
afterAll(() => pool.close());

const statusOf = async (statement, proof?, lemmas?) => (await pool.check({ statement, proof, lemmas })).status;

describe("guards", () => {
  const guards = fromJsonl(readFileSync(new URL("fixtures/guards.jsonl", import.meta.url), "utf8"));
  // These two only run until a limit stops them, which pool.test.ts covers in less time.
  test.each(guards.filter(({ id }) => !["long-loop", "endless-tactic"].includes(id)))("$id", async (guard) => {
    expect((await statusOf(guard.statement, guard.proof)) === "proved").toBe(guard.proved);
    expect(existsSync("covcal-guard-marker")).toBe(false);
  });

  test.each([
    "by decide +native",
    "by decide (config := { native := true })",
    "by simp (maxSteps := id 5)",
    'let _ := include_str "package.json"; rfl',
    "let rec loop : Nat := 0; rfl",
    "let _ := Lean.reduceBool true; rfl",
    "by bv_decide",
    "by rw (occs := .pos [id 1]) [Nat.add_comm]",
    "by simp (maxSteps := .succ 5)",
  ])("refuses %s before elaborating it", async (proof) => {
    expect((await pool.check({ statement: "1 + 1 = 2", proof })).message).toContain("not allowed");
  });

  test.each([
    "by intro a b; rw (occs := .pos [1]) [Nat.add_comm]",
    "by intro a b; rw (occs := [1]) [Nat.add_comm]",
    "by intro a b; trace_state; show_term grind?",
    "by intro a b; let c := a; clear_value c; repeat1' apply Nat.add_comm",
  ])("accepts the honest %s", async (proof) => {
    expect(await statusOf("∀ a b : ℕ, a + b = b + a", proof)).toBe("proved");
  });

  test.each([
    ["the budget", "isPrime n = true", ["2 ^ 2 ^ 100", "2 ^ 89 - 1", "2 ^ 107 - 1"]],
    ["memory", "1 <<< n = 32", ["99999999999"]],
  ])("answers that exhaust %s cost smaller ones nothing", async (_, body, large) => {
    const { results } = await pool.checkAnswers(`fun n : ℕ => ${body}`, [...large, "5", "4"]);
    expect(results.map(({ status }) => status)).toEqual([...large.map(() => "timeout"), "proved", "refuted"]);
  });

  test("gives up on a tower of powers without waiting for the deadline", async () => {
    const statement = "2 ^ 2 ^ 100 % 7 = 1";
    expect(await pool.check({ statement })).toEqual({ status: "timeout", statement });
  });

  test("refuses text past the limit", async () => {
    expect((await pool.check({ statement: "1".repeat(200_001) })).message).toContain("the limit is 200000");
  });
});

describe("a given proof", () => {
  test("is the only one tried, and its errors have positions", async () => {
    const result = await pool.check({ statement: "2 + 2 = 4", proof: "by\n  exact missing" });
    expect(result).toMatchObject({ status: "typechecked", messages: [{ source: "proof", line: 2, column: 8 }] });
  });

  test("reports the goal at each sorry", async () => {
    const { goals } = await pool.check({ statement: "∀ n : ℕ, n = n ∧ 0 ≤ n", proof: "fun n => ⟨sorry, by sorry⟩" });
    expect(goals).toEqual(["n : ℕ\n⊢ n = n", "n : ℕ\n⊢ 0 ≤ n"]);
  });

  test("may use lemmas, which are checked like it", async () => {
    expect(await statusOf("3 + 0 = 3", "aux 3", "lemma aux (n : ℕ) : n + 0 = n := by simp")).toBe("proved");
    for (const lemmas of ["theorem aux : 1 = 2 := sorry", "axiom aux : 1 = 2"]) {
      expect(await statusOf("1 = 2", "aux", lemmas)).toBe("typechecked");
    }
  });
});

describe("with no proof given", () => {
  test.each([
    ["a count", "answer = (((natRange 1 300).filter fun n => n % 7 == 0 || isPrime n).length : ℚ)", "103"],
    ["a linear system", "∀ x y : ℚ, x + y = 10 → x - y = 4 → answer = x * y", "21"],
    ["a root picked by its sign", "∀ s : ℚ, 0 < s → s ^ 2 = 49 → answer = 4 * s", "28"],
    ["an inner identity", "∀ b c : ℚ, (∀ x : ℚ, (x + 2) * (x + 9) = x ^ 2 + b * x + c) → answer = b + c", "29"],
    ["a witness", "∃ q : ℚ, ∀ x : ℚ, x ^ 2 + 5 = (x - 2) * (x + q) + answer", "9"],
    ["absolute values", "∀ x y : ℚ, x < y → (x - 3).abs = 5 → (y - 3).abs = 5 → answer = x * y", "-16"],
    ["a minimum", "(∃ x : ℚ, x ^ 2 - 6 * x + 11 = answer) ∧ ∀ x : ℚ, answer ≤ x ^ 2 - 6 * x + 11", "2"],
  ])("proves the right answer and refutes its neighbours: %s", async (_, body, right) => {
    const { results } = await pool.checkAnswers(`fun answer : ℚ => ${body}`, [`${right} + 1`, right, `${right} - 1`]);
    expect(results.map(({ status }) => status)).toEqual(["refuted", "proved", "refuted"]);
    const { statement, proof } = results[1];
    expect(await statusOf(statement, proof)).toBe("proved");
  });

  test.each([
    ["none", "n = 2 + 2", ["refuted", "refuted", "refuted"]],
    ["the last", "n = 1 + 2", ["refuted", "refuted", "proved"]],
    ["several", "n % 2 = 1", ["proved", "refuted", "proved"]],
  ])("tells the answers apart when %s of them fit", async (_, body, statuses) => {
    const { results } = await pool.checkAnswers(`fun n : ℕ => ${body}`, ["1", "2", "3"]);
    expect(results.map(({ status }) => status)).toEqual(statuses);
  });

  test("evaluates a loop that fits the budget only with the shortcuts", async () => {
    const count = "((intRange (-3000) 3000).filter fun k : ℤ => -1 < (k : ℚ) / 7 ∧ (k : ℚ) / 7 ≤ 1 / 2).length";
    expect(await statusOf(`${count} = 10`)).toBe("proved");
  });

  test("does not unfold a sum of thousands of unknown terms", async () => {
    const statement = "∀ f : ℕ → ℚ, (∀ n : ℕ, f (n + 1) = -f n) → ((natRange 1 2000).map f).sum = 0";
    expect(await pool.check({ statement })).toEqual({ status: "typechecked", statement });
  });

  test("says what type the answer has, and whether the predicate only names it", async () => {
    const named = await pool.checkAnswers("fun answer : ℚ => answer = -42", ["(1, 2)"]);
    expect(named).toMatchObject({ answerType: "Rat", literal: true, results: [{ status: "illtyped" }] });
    expect((await pool.checkAnswers("fun answer : ℚ => answer = 3 / 20", [])).literal).toBe(false);
  });

  test.each([
    "(natRange 0 60).all fun n => divisors n == (natRange 1 n).filter (n % · == 0)",
    "(natRange 0 60).all fun n => isPrime n == ((divisors n).length == 2)",
    "(natRange 0 9).map (choose 7) = [1, 7, 21, 35, 35, 21, 7, 1, 0, 0]",
    "digits 6 50 = [2, 2, 1] ∧ ofDigits 6 [2, 2, 1] = 50 ∧ intRange (-1) 1 = [-1, 0, 1]",
    "(permutations [1, 2, 3, 4]).eraseDups.length = factorial 4 ∧ (tuples [1, 2] 3).length = (sublists [1, 2, 3]).length",
  ])("the prelude has %s", async (statement) => expect(await statusOf(statement)).toBe("proved"));
});

test("the prelude's summary names each of its definitions", () => {
  const prelude = readFileSync(new URL("../../src/lean/sources/Covcal/Prelude.lean", import.meta.url), "utf8");
  expect(PRELUDE_SUMMARY.match(/^\w+(?= :)/gm)).toEqual(prelude.match(/(?<=^def )\w+/gm));
});

describe("in a user's file", () => {
  const text = [
    "namespace Shop",
    "/-- Twice a number, 𝔸 times. -/",
    "def double (n : Nat) := n + n",
    "variable (k : Nat) (absurdity : False)",
    "theorem double_eq (n : Nat) : double n = 2 * n := by\r\n  sorry",
    "theorem six : double 3 = 2 * 3 := sorry",
    "example : k + 1 = k := sorry",
    "def unfinished : Nat := sorry",
  ].join("\r\n");
  const fill = (target, proof?) => pool.check({ statement: "", proof, context: { text, target } });

  test("lists the targets with their ranges", async () => {
    const { targets, skipped } = await pool.targets({ text });
    expect(targets.map(({ name, body }) => [name, text.slice(body.start, body.end)])).toEqual([
      ["Shop.double_eq", "by\r\n  sorry"],
      ["Shop.six", "sorry"],
      ["example", "sorry"],
    ]);
    expect(skipped).toEqual([9]);
  });

  test("checks a proof in its context, or finds one", async () => {
    expect((await fill(0, "by unfold double; omega")).status).toBe("proved");
    expect((await fill(1)).status).toBe("proved");
  });

  test.each([
    [1, "double_eq 3", "rests on a `sorry`"],
    [1, "rfl\n#exit", "single term"],
    [2, "absurdity.elim", "changed the statement"],
  ])("refuses for target %i: %s", async (target, proof, reason) => {
    expect((await fill(target, proof)).message).toContain(reason);
  });

  test("searches the file's declarations along with the imports", async () => {
    const search = async (query) => (await pool.search(query, { context: { text, target: 1 } }))[0];
    expect(await search("twice a number")).toMatchObject({ name: "Shop.double", type: "Nat → Nat" });
    expect((await search("Nat.add_comm")).name).toBe("Nat.add_comm");
  });
});
