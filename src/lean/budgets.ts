/** Budgets in Lean's heartbeats (thousands of allocations, or of steps in the kernel). Unlike time, they give the same result on any machine. */
export const HEARTBEATS = {
  /** Elaborating a statement, a given proof, or a lemma; Lean's own default. */
  given: 200_000,
  /** One evaluation in the kernel. Its exported proof runs without the shortcuts, and must fit in `given`. */
  evaluation: 5000,
  /** One attempt of our own tactics. */
  tactic: 10_000,
} as const;

/** Raise this with any change to the search for proofs that can change a status. */
export const TACTICS_VERSION = 4;

/** Characters in one statement, proof or set of lemmas. */
export const MAX_TEXT = 200_000;

/** The options under which statements are read, both here and in exported files. */
export const SETTINGS = [
  "set_option autoImplicit false",
  "set_option linter.all false",
  "set_option linter.unusedVariables false",
  `set_option maxHeartbeats ${HEARTBEATS.given}`,
  "set_option maxRecDepth 100000",
  "set_option synthInstance.maxSize 2048",
  "set_option exponentiation.threshold 4096",
].join("\n");

/** Terms that a worker elaborates once, so that the instances of everyday arithmetic are already found. */
export const SAMPLES = [
  ...["Nat", "Int", "Rat"].map((type) => `∀ x : ${type}, x * x + x - x / x ^ 2 < 1 ∨ x ≤ 0 ∨ x == x`),
  ...["Int", "Rat"].map(
    (type) => `(by intro x h; grobner -abstractProof : ∀ x : ${type}, 2 * x - 1 = 3 → x ^ 2 + x = 6)`,
  ),
  "(by intro x y h g; grind -abstractProof : ∀ x y : Rat, x + y = 3 → 0 < x * 2 → (x + y) ^ 2 = 9)",
];
