/-! Computable definitions that contest problems need and core Lean lacks, written for the kernel's speed. -/

namespace Covcal

-- Each has a namespace of its own, so that it can stay closed where a project has the notation already.
namespace NatNotation
scoped notation "ℕ" => Nat
end NatNotation
namespace IntNotation
scoped notation "ℤ" => Int
end IntNotation
namespace RatNotation
scoped notation "ℚ" => Rat
end RatNotation

/-- `n!`. -/
def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n

/-- The binomial coefficient; 0 when `k > n`. -/
def choose (n k : Nat) : Nat :=
  if k ≤ n then go (min k (n - k)) else 0
where
  go : Nat → Nat
    | 0 => 1
    | i + 1 => Nat.div (Nat.mul (go i) (Nat.sub n i)) i.succ

/-- `lo, lo + 1, …, hi`, both ends included. -/
def natRange (lo hi : Nat) : List Nat := List.range' lo (hi + 1 - lo)

/-- `lo, lo + 1, …, hi`, both ends included. -/
def intRange (lo hi : Int) : List Int :=
  (List.range' 0 (hi + 1 - lo).toNat).map fun (i : Nat) => lo + i

/-- The positive divisors of `n`, in increasing order. -/
def divisors (n : Nat) : List Nat := go n 1 []
where
  -- Trial division up to the square root; `large` gathers the cofactors.
  go : Nat → Nat → List Nat → List Nat
    | 0, _, large => large
    | fuel + 1, d, large =>
      bif Nat.ble n (Nat.mul d d) then bif Nat.beq n (Nat.mul d d) then d :: large else large
      else bif Nat.beq (Nat.mod n d) 0 then d :: go fuel (Nat.add d 1) (Nat.div n d :: large)
      else go fuel (Nat.add d 1) large

/-- Whether `n` is prime. -/
def isPrime (n : Nat) : Bool :=
  bif Nat.beq (Nat.mod n 2) 0 then Nat.beq n 2 else Nat.ble 3 n && go n 3
where
  go : Nat → Nat → Bool
    | 0, _ => true
    | fuel + 1, d =>
      bif Nat.ble (Nat.mul d d) n then bif Nat.beq (Nat.mod n d) 0 then false else go fuel (Nat.add d 2) else true

/-- The digits of `n` in `base`, least significant first; `[]` for 0. -/
def digits (base n : Nat) : List Nat := go n n
where
  go : Nat → Nat → List Nat
    | 0, _ => []
    | fuel + 1, m => bif Nat.beq m 0 then [] else Nat.mod m base :: go fuel (Nat.div m base)

/-- The number with these digits in `base`, least significant first. -/
def ofDigits (base : Nat) (ds : List Nat) : Nat := ds.foldr (fun d rest => d + base * rest) 0

/-- Every ordering of the list's positions: `n!` lists, with repeats if its items repeat. -/
def permutations {α : Type} : List α → List (List α)
  | [] => [[]]
  | x :: xs => (permutations xs).flatMap (insertions x)
where
  insertions (x : α) : List α → List (List α)
    | [] => [[x]]
    | y :: ys => (x :: y :: ys) :: (insertions x ys).map (y :: ·)

/-- Every choice of positions, order kept: `2 ^ n` lists. -/
def sublists {α : Type} : List α → List (List α)
  | [] => [[]]
  | x :: xs => (sublists xs).flatMap fun s => [s, x :: s]

/-- Every list of length `n` over `items`. -/
def tuples {α : Type} (items : List α) : Nat → List (List α)
  | 0 => [[]]
  | n + 1 => (tuples items n).flatMap fun t => items.map (· :: t)

end Covcal
