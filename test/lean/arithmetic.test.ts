import { afterAll, expect, test } from "vitest";
import { createLeanPool } from "../../src/lean/index.js";

const pool = createLeanPool({ jobs: 1 });
afterAll(() => pool.close());

/** The worker reads the statement's copy and Lean alone the proof's; `:ₛ` compares the terms without unfolding. */
async function expectLeansReading(claim: string): Promise<void> {
  const proof = `fun h => by guard_hyp h :ₛ (${claim}); trivial`;
  const result = await pool.check({ statement: `(${claim}) → True`, proof });
  expect(result, claim).toMatchObject({ status: "proved" });
}

const TERMS = ["0", "x", "1 / 2 * x", "x - 3 - y", "2 * x ^ 2 + y", "(x + 1) ^ (n - 2) / 2 ^ 3 ^ 1", "(7 / 2 : T) * 2"];
const RELATIONS = ["=", "≠", "<", "≤", ">", "≥", "==", "!="];

test.each([
  ["ℕ", ["x % 2"]],
  ["ℤ", ["x % 2", "-x ^ 2", "-(3 - y)"]],
  ["Rat", ["-(3 - y)"]],
])("arithmetic at %s is the term that Lean makes of it", async (type, own) => {
  const terms = [...TERMS, ...own].map((term) => term.replace("T", type));
  for (const [index, left] of terms.entries()) {
    const claims = terms.map((right, other) => `${left} ${RELATIONS[(index + other) % RELATIONS.length]} ${right}`);
    await expectLeansReading(`∀ (x y : ${type}) (n : ℕ), ${claims.join(" ∧ ")}`);
  }
});

test.each([
  "2 ^ 63 % 982 = 7 / 2",
  "-7 / 2 = 1 - 4",
  "∀ (n : ℕ) (x : ℚ), n / 2 = x ∧ (n - 1 : ℤ) = 0",
  "∀ (x : ℚ) (k : ℤ), x ^ k = x ^ (-1 : ℤ)",
  "∀ (x : ℕ) (x : ℤ), x - 1 = 0",
  "∀ x : Fin 3, x + 2 = 1",
  "((natRange 1 9).filter fun k => k % 2 == 0 && k / 2 < 3).length = 2",
  "((intRange 1 9).filter fun k => k - 5 == 0).length = 1",
  "∀ k, k / 2 = 1 → k = (3 : ℚ)",
  "∃ k, k - 1 = 0",
  "let Nat := Int; (1 - 2 : Nat) = 0",
])("so is %s", expectLeansReading);

test.each(["∀ x : ℚ, -x ^ 2 = -x ^ 4", "∀ x : ℕ, -x = x", "(5 % 2 : ℚ) = 1"])(
  "%s stays ill typed, as it is for Lean",
  async (statement) => expect((await pool.check({ statement })).status).toBe("illtyped"),
);

test("a statement's own instance gives an operator its meaning", async () => {
  expect((await pool.check({ statement: "let _ : Add ℕ := ⟨Nat.mul⟩; 2 + (3 : ℕ) = 6" })).status).toBe("proved");
});
