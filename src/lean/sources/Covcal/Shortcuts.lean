import Covcal.Prelude
/-! Each theorem here and in `Numbers.lean` equates a term with one that the kernel evaluates several times faster:
recursors in place of compiled structural recursion, and primitive operations in place of instances. `Evaluate.lean`
rewrites with those whose names have no dot, and the kernel checks the rewriting too. They are private, so no kept proof
depends on them. -/

namespace Covcal.Shortcuts
noncomputable section

/-- Each item is one subtraction from literals, where counting up would leave a chain of additions. -/
private def upTo (stop count : Nat) : List Nat := Nat.rec [] (fun left rest => Nat.sub stop (Nat.succ left) :: rest) count
private theorem upTo.same (stop count : Nat) (h : count ≤ stop) : upTo stop count = List.range' (stop - count) count := by
  induction count with
  | zero => rfl
  | succ count ih =>
    show (stop - (count + 1)) :: upTo stop count = _
    rw [ih (by omega), List.range'_succ, show stop - (count + 1) + 1 = stop - count by omega]
private theorem range_eq : @List.range = fun count => upTo count count := by
  funext count; simp [upTo.same, List.range_eq_range']
private theorem natRange_eq : natRange = fun lo hi => upTo (Nat.succ hi) (Nat.sub (Nat.succ hi) lo) := by
  funext lo hi
  show List.range' lo (hi + 1 - lo) = upTo (hi + 1) (hi + 1 - lo)
  rw [upTo.same _ _ (by omega)]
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

private def foldl {α β : Type} (f : α → β → α) (first : α) (l : List β) : α :=
  List.rec (motive := fun _ => α → α) (fun last => last) (fun b _ rest a => rest (f a b)) l first
private theorem foldl_eq : @List.foldl.{0, 0} = @foldl := by
  funext α β f first l; induction l generalizing first <;> simp_all [foldl]

private def append {α : Type} (l m : List α) : List α := List.rec m (fun a _ rest => a :: rest) l
private theorem append_eq {α : Type} (l m : List α) : l ++ m = append l m := by induction l <;> simp_all [append]

private def getD {α : Type} (l : List α) (index : Nat) (fallback : α) : α :=
  List.rec (motive := fun _ => Nat → α) (fun _ => fallback) (fun a _ rest i => Nat.rec a (fun j _ => rest j) i) l index
private theorem getD_eq : @List.getD.{0} = @getD := by
  funext α l i fallback
  induction l generalizing i with
  | nil => rfl
  | cons a l ih => cases i with
    | zero => rfl
    | succ j => exact ih j

private def getLastD {α : Type} (l : List α) (fallback : α) : α :=
  List.rec (motive := fun _ => α → α) (fun last => last) (fun a _ rest _ => rest a) l fallback
private theorem getLastD_eq : @List.getLastD.{0} = @getLastD := by
  funext α l fallback
  induction l generalizing fallback with
  | nil => rfl
  | cons a l ih => rw [List.getLastD_cons]; exact ih a

private theorem contains_eq {α : Type} [BEq α] (l : List α) (a : α) : l.contains a = l.any fun b => a == b :=
  List.contains_eq_any_beq
private theorem countP_eq {α : Type} (p : α → Bool) (l : List α) : l.countP p = (l.filter p).length :=
  List.countP_eq_length_filter
private theorem count_eq {α : Type} [BEq α] (a : α) (l : List α) : l.count a = l.countP fun b => b == a := rfl

private def iterate {α : Type} (f : α → α) (count : Nat) (a : α) : α := Nat.rec a (fun _ rest => f rest) count
private theorem repeat_eq : @Nat.repeat.{0} = @iterate := by
  funext α f count a
  induction count with
  | zero => rfl
  | succ count ih => exact congrArg f ih

private theorem intRange_eq (lo hi : Int) : intRange lo hi = (List.range (hi + 1 - lo).toNat).map fun i : Nat => lo + i := by
  rw [intRange, List.range_eq_range']

private theorem cond.same {α : Type} (c : Bool) (a b : α) : cond c a b = Bool.rec b a c := by cases c <;> rfl

private def divisorsFrom (n fuel : Nat) : Nat → List Nat → List Nat :=
  Nat.rec (fun _ large => large) (fun _ rest d large =>
    Bool.rec (Bool.rec (rest (Nat.add d (nat_lit 1)) large) (d :: rest (Nat.add d (nat_lit 1)) (Nat.div n d :: large)) (Nat.beq (Nat.mod n d) (nat_lit 0)))
      (Bool.rec large (d :: large) (Nat.beq n (Nat.mul d d))) (Nat.ble n (Nat.mul d d))) fuel
private theorem divisors_eq : divisors = fun n => divisorsFrom n n 1 [] := by
  funext n
  suffices ∀ fuel, divisors.go n fuel = divisorsFrom n fuel by rw [divisors, this]
  intro fuel
  induction fuel with
  | zero => rfl
  | succ fuel ih => funext d large; simp only [divisors.go, ih, cond.same]; rfl

private def noOddDivisor (n fuel : Nat) : Nat → Bool :=
  Nat.rec (fun _ => true) (fun _ rest d =>
    Bool.rec true (Bool.rec (rest (Nat.add d (nat_lit 2))) false (Nat.beq (Nat.mod n d) (nat_lit 0))) (Nat.ble (Nat.mul d d) n)) fuel
private theorem isPrime_eq : isPrime = fun n => Bool.rec (Nat.ble 3 n && noOddDivisor n n 3) (Nat.beq n 2) (Nat.beq (Nat.mod n 2) 0) := by
  funext n
  suffices ∀ fuel, isPrime.go n fuel = noOddDivisor n fuel by rw [isPrime, this, cond.same]
  intro fuel
  induction fuel with
  | zero => rfl
  | succ fuel ih => funext d; simp only [isPrime.go, ih, cond.same]; rfl

private def digitsOf (base n : Nat) : List Nat :=
  Nat.rec (motive := fun _ => Nat → List Nat) (fun _ => [])
    (fun _ rest m => Bool.rec (Nat.mod m base :: rest (Nat.div m base)) [] (Nat.beq m (nat_lit 0))) n n
private theorem digits_eq : digits = digitsOf := by
  funext base n
  rw [digits, digitsOf]
  refine congrFun (?_ : digits.go base n = _) n
  induction n with
  | zero => rfl
  | succ n ih => funext m; rw [digits.go, ih]; dsimp only; cases Nat.beq m 0 <;> rfl
private theorem ofDigits_eq (base : Nat) (ds : List Nat) : ofDigits base ds = ds.foldr (fun d rest => d + base * rest) 0 := rfl

private def tuplesOf {α : Type} (items : List α) (count : Nat) : List (List α) :=
  Nat.rec [[]] (fun _ rest => flatMap (fun t => map (· :: t) items) rest) count
private theorem tuples_eq : @tuples = @tuplesOf := by
  funext α items count
  induction count with
  | zero => rfl
  | succ count ih => rw [tuples, ih, flatMap_eq, map_eq]; rfl

private def sublistsOf {α : Type} (l : List α) : List (List α) :=
  List.rec [[]] (fun a _ rest => List.rec [] (fun s _ more => s :: (a :: s) :: more) rest) l
private theorem sublists_eq : @sublists = @sublistsOf := by
  funext α l
  induction l with
  | nil => rfl
  | cons a l ih => rw [sublists, ih, flatMap_eq]; rfl

private def insertionsOf {α : Type} (x : α) (l : List α) : List (List α) :=
  List.rec [[x]] (fun y ys rest => (x :: y :: ys) :: map (y :: ·) rest) l
private def permutationsOf {α : Type} (l : List α) : List (List α) := List.rec [[]] (fun x _ rest => flatMap (insertionsOf x) rest) l
private theorem permutations_eq : @permutations = @permutationsOf := by
  funext α l
  have same (x : α) : permutations.insertions x = insertionsOf x := by
    funext l
    induction l with
    | nil => rfl
    | cons y ys ih => rw [permutations.insertions, ih, map_eq]; rfl
  induction l with
  | nil => rfl
  | cons x l ih => rw [permutations, ih, same, flatMap_eq]; rfl

end
end Covcal.Shortcuts
