/** What a statement may use besides core Lean, for a model's prompt. A test holds it to `sources/Covcal/Prelude.lean`. */
export const PRELUDE_SUMMARY = `ℕ, ℤ, ℚ -- Nat, Int, Rat
factorial : ℕ → ℕ
choose : ℕ → ℕ → ℕ
natRange : ℕ → ℕ → List ℕ -- lo, …, hi, both ends included
intRange : ℤ → ℤ → List ℤ -- lo, …, hi, both ends included
divisors : ℕ → List ℕ -- positive, increasing
isPrime : ℕ → Bool
digits : ℕ → ℕ → List ℕ -- digits base n, least significant first
ofDigits : ℕ → List ℕ → ℕ -- ofDigits base digits, least significant first
permutations : List α → List (List α)
sublists : List α → List (List α)
tuples : List α → ℕ → List (List α) -- every list of that length over the items`;
