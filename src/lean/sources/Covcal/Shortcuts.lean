import Covcal.Prelude
/-! Each theorem here equates a function with one that the kernel evaluates several times faster: recursors in place of
compiled structural recursion, and primitive operations in place of instances. `Evaluate.lean` rewrites with them, and
the kernel checks the rewriting too. They are private, so no kept proof depends on them. -/

namespace Covcal.Shortcuts
noncomputable section

/-- Each item is one subtraction from literals, where counting up would leave a chain of additions. -/
private def upTo (stop count : Nat) : List Nat := Nat.rec [] (fun left rest => Nat.sub stop (Nat.succ left) :: rest) count
private theorem upTo_eq (stop count : Nat) (h : count ≤ stop) : upTo stop count = List.range' (stop - count) count := by
  induction count with
  | zero => rfl
  | succ count ih =>
    show (stop - (count + 1)) :: upTo stop count = _
    rw [ih (by omega), List.range'_succ, show stop - (count + 1) + 1 = stop - count by omega]
private theorem range_eq : @List.range = fun count => upTo count count := by
  funext count; simp [upTo_eq, List.range_eq_range']
private theorem natRange_eq : natRange = fun lo hi => upTo (Nat.succ hi) (Nat.sub (Nat.succ hi) lo) := by
  funext lo hi
  show List.range' lo (hi + 1 - lo) = upTo (hi + 1) (hi + 1 - lo)
  rw [upTo_eq _ _ (by omega)]
  by_cases h : lo ≤ hi + 1
  · congr 1; omega
  · simp [show hi + 1 - lo = 0 by omega]

private def map {α β : Type} (f : α → β) (l : List α) : List β := List.rec [] (fun a _ rest => f a :: rest) l
private theorem map_eq : @List.map.{0, 0} = @map := by
  funext α β f l; induction l <;> simp_all [map]

private def filter {α : Type} (p : α → Bool) (l : List α) : List α :=
  List.rec [] (fun a _ rest => Bool.rec rest (a :: rest) (p a)) l
private theorem filter_eq : @List.filter.{0} = @filter := by
  funext α p l
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp_all [filter]

private def length {α : Type} (l : List α) : Nat := List.rec (nat_lit 0) (fun _ _ rest => Nat.succ rest) l
private theorem length_eq : @List.length.{0} = @length := by
  funext α l; induction l <;> simp_all [length]

private def foldr {α β : Type} (f : α → β → β) (last : β) (l : List α) : β := List.rec last (fun a _ rest => f a rest) l
private theorem foldr_eq : @List.foldr.{0, 0} = @foldr := by
  funext α β f last l; induction l <;> simp_all [foldr]
private theorem sum_eq : @List.sum Nat instAddNat (@Zero.ofOfNat0 Nat (instOfNatNat (nat_lit 0))) = foldr Nat.add (nat_lit 0) := by
  rw [← foldr_eq]; rfl

private def flatMap {α β : Type} (f : α → List β) (l : List α) : List β :=
  List.rec [] (fun a _ rest => List.rec rest (fun b _ tail => b :: tail) (f a)) l
private theorem flatMap_eq : @List.flatMap.{0, 0} = @flatMap := by
  funext α β f l
  induction l with
  | nil => rfl
  | cons a l ih =>
    rw [List.flatMap_cons, ih]
    show f a ++ flatMap f l = List.rec (flatMap f l) (fun b _ tail => b :: tail) (f a)
    induction f a <;> simp_all

private def any {α : Type} (l : List α) (p : α → Bool) : Bool := List.rec false (fun a _ rest => Bool.rec rest true (p a)) l
private theorem any_eq : @List.any.{0} = @any := by
  funext α l p
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp_all [any]

private def all {α : Type} (l : List α) (p : α → Bool) : Bool := List.rec true (fun a _ rest => Bool.rec false rest (p a)) l
private theorem all_eq : @List.all.{0} = @all := by
  funext α l p
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp_all [all]

private def find? {α : Type} (p : α → Bool) (l : List α) : Option α :=
  List.rec none (fun a _ rest => Bool.rec rest (some a) (p a)) l
private theorem find?_eq : @List.find?.{0} = @find? := by
  funext α p l
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp_all [find?]

private theorem tuples_eq : @tuples = fun α items count =>
    Nat.rec (motive := fun _ => List (List α)) [[]] (fun _ rest => flatMap (fun t => map (· :: t) items) rest) count := by
  funext α items count
  induction count with
  | zero => rfl
  | succ count ih => rw [tuples, ih, flatMap_eq, map_eq]

private theorem and_eq : and = fun a b => Bool.rec false b a := by funext a b; cases a <;> rfl
private theorem or_eq : or = fun a b => Bool.rec b true a := by funext a b; cases a <;> rfl
private theorem beq_eq : (BEq.beq : Nat → Nat → Bool) = Nat.beq := by
  funext a b; rw [Bool.eq_iff_iff, beq_iff_eq, Nat.beq_eq]
private theorem bne_eq : (bne : Nat → Nat → Bool) = fun a b => Bool.rec true false (Nat.beq a b) := by
  funext a b; rw [bne, beq_eq]; cases Nat.beq a b <;> rfl
private theorem add_eq : (HAdd.hAdd : Nat → Nat → Nat) = Nat.add := rfl
private theorem sub_eq : (HSub.hSub : Nat → Nat → Nat) = Nat.sub := rfl
private theorem mul_eq : (HMul.hMul : Nat → Nat → Nat) = Nat.mul := rfl
private theorem div_eq : (HDiv.hDiv : Nat → Nat → Nat) = Nat.div := rfl
private theorem mod_eq : (HMod.hMod : Nat → Nat → Nat) = Nat.mod := rfl
private theorem pow_eq : (HPow.hPow : Nat → Nat → Nat) = Nat.pow := rfl

end
end Covcal.Shortcuts
