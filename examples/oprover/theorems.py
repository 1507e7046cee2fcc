"""Writes easy core-Lean theorems: seed.jsonl with proofs, and train.jsonl and test.jsonl without.

Usage: python theorems.py FOLDER [SEED TRAIN TEST]

All three come from the same 16 families. No two theorems share both a family and their numbers.
"""

import json
import random
import sys
from collections.abc import Callable
from pathlib import Path

OMEGA, SIMP, DECIDE = "by intros; omega", "by simp", "by decide"

FAMILIES: list[tuple[Callable[[int, int], str], str]] = [
    (lambda a, b: f"∀ x : Nat, x + {a} = {a + b} → x = {b}", OMEGA),
    (lambda a, b: f"{a} * {b} % 7 = {a * b % 7}", DECIDE),
    (lambda a, b: f"∀ l : List Nat, (l ++ [{a}, {b}]).length = l.length + 2", SIMP),
    (lambda a, b: f"∀ p : Prop, ∀ n : Nat, p ∧ n = {a * b + a} → p", "by intro p n h; exact h.1"),
    (lambda a, b: f"∀ x y : Nat, x < {a} → y < {b} → x + y < {a + b}", OMEGA),
    (lambda a, b: f"Nat.gcd {a * b} {a} = {a}", DECIDE),
    (lambda a, b: f"∀ l : List Nat, {a} ∈ {b} :: {a} :: l", SIMP),
    (lambda a, b: f"∀ x : Int, (x + {a}) * (x + {b}) = x * x + {a + b} * x + {a * b}", "by grind"),
    (lambda a, b: f"∀ x : Int, {a} * x = {a * b} → x = {b}", OMEGA),
    (lambda a, b: f"∀ n < {a}, n * n < {a * a + b}", DECIDE),
    (lambda a, b: f"∀ l : List Nat, (l ++ [{a}]).reverse ≠ [] ∨ l = [{b}]", SIMP),
    (lambda a, b: f"∀ f : Nat → Nat, (∀ n, f n = {a}) → f {b} = {a}", "by intro f h; exact h _"),
    (lambda a, b: f"∀ n : Nat, ({a} * n + {a * b + 1}) % {a} = 1", OMEGA),
    (lambda a, b: f"∃ n : Nat, n + {a} = {b} + {a}", "by exact ⟨_, rfl⟩"),
    (lambda a, b: f"∀ p q : Prop, p ∨ {a} < {a + b} ∨ q", SIMP),
    (lambda a, b: f"∀ x y : Int, x + y = {a + b} → x - y = {b} - {a} → y = {a}", OMEGA),
]


def main(folder: Path, sizes: list[int]) -> None:
    dice = random.Random(0)
    pairs = [(a, b) for a in range(2, 20) for b in range(2, 20) if a != b]
    unused = [dice.sample(pairs, len(pairs)) for _ in FAMILIES]
    seen: set[str] = set()
    for split, size in zip(["seed", "train", "test"], sizes, strict=True):
        with open(folder / f"{split}.jsonl", "w", encoding="utf-8") as file:
            for index in range(size):
                family = index % len(FAMILIES)
                state, proof = FAMILIES[family]
                while (statement := state(*unused[family].pop())) in seen:
                    pass
                seen.add(statement)
                row = {"id": f"{split}-{index}", "statement": statement} | ({"proof": proof} if split == "seed" else {})
                print(json.dumps(row, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(size) for size in sys.argv[2:]] or [32, 16, 16])
