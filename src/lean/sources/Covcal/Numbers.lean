/-! The shortcuts for logic and numbers; `Shortcuts.lean` says what they are for. -/

namespace Covcal.Shortcuts
noncomputable section

private theorem and_eq (a b : Bool) : (a && b) = Bool.rec false b a := by cases a <;> rfl
private theorem or_eq (a b : Bool) : (a || b) = Bool.rec b true a := by cases a <;> rfl
private theorem not_eq (a : Bool) : (!a) = Bool.rec true false a := by cases a <;> rfl

/-! A `Decidable` instance carries proofs, which the kernel copies at every step; a Boolean has none. -/

variable {α : Type} {p q : Prop} {dp : Decidable p} {dq : Decidable q}

private theorem decide_and : @decide _ (@instDecidableAnd p q dp dq) = (decide p && decide q) := by simp
private theorem decide_or : @decide _ (@instDecidableOr p q dp dq) = (decide p || decide q) := by simp
private theorem decide_not : @decide _ (@instDecidableNot p dp) = !decide p := by simp
private theorem decide_true {b : Bool} {d} : @decide (b = true) d = b := by simp
private def branch (c : Bool) (a b : α) : α := Bool.rec b a c
private theorem ite_eq (a b : α) : ite p a b = branch (decide p) a b := by cases dp <;> rfl
private theorem decide_all {P : α → Prop} {d : DecidablePred P} (l : List α) :
    @decide _ (@List.decidableBAll α P d l) = l.all fun a => @decide (P a) (d a) := by
  rw [Bool.eq_iff_iff]; simp
private theorem decide_any {P : α → Prop} {d : DecidablePred P} (l : List α) :
    @decide _ (@List.decidableBEx α P d l) = l.any fun a => @decide (P a) (d a) := by
  rw [Bool.eq_iff_iff]; simp
private theorem beq_eq {d : DecidableEq α} (a b : α) : @BEq.beq α (@instBEqOfDecidableEq α d) a b = decide (a = b) := rfl
private theorem bne_eq [BEq α] (a b : α) : (a != b) = !(a == b) := rfl

private theorem nat_eq (a b : Nat) {d} : @decide (a = b) d = Nat.beq a b := by rw [Bool.eq_iff_iff]; simp
private theorem nat_le (a b : Nat) {d} : @decide (a ≤ b) d = Nat.ble a b := by rw [Bool.eq_iff_iff]; simp
private theorem nat_lt (a b : Nat) {d} : @decide (a < b) d = !Nat.ble b a := by
  rw [← @nat_le b a inferInstance, Bool.eq_iff_iff]; simp
private theorem nat_add : (HAdd.hAdd : Nat → Nat → Nat) = Nat.add := rfl
private theorem nat_sub : (HSub.hSub : Nat → Nat → Nat) = Nat.sub := rfl
private theorem nat_mul : (HMul.hMul : Nat → Nat → Nat) = Nat.mul := rfl
private theorem nat_div : (HDiv.hDiv : Nat → Nat → Nat) = Nat.div := rfl
private theorem nat_mod : (HMod.hMod : Nat → Nat → Nat) = Nat.mod := rfl
private theorem nat_pow : (HPow.hPow : Nat → Nat → Nat) = Nat.pow := rfl

private def size (a : Int) : Nat := Int.rec (fun m => m) Nat.succ a
private theorem int_natAbs : Int.natAbs = size := by funext a; cases a <;> rfl

private def negative (n : Nat) : Int := Nat.rec (Int.ofNat (nat_lit 0)) (fun m _ => Int.negSucc m) n
private theorem negative.same : negative = Int.negOfNat := by funext n; cases n <;> rfl
private def intNeg (a : Int) : Int := Int.rec negative (fun m => Int.ofNat (Nat.succ m)) a
private theorem int_neg : (Neg.neg : Int → Int) = intNeg := by funext a; rcases a with (_ | _) | _ <;> rfl

private def difference (m n : Nat) : Int := Nat.rec (Int.ofNat (Nat.sub m n)) (fun k _ => Int.negSucc k) (Nat.sub n m)
private theorem difference.same : difference = Int.subNatNat := by
  funext m n; rw [difference, Int.subNatNat, Nat.sub_eq, Nat.sub_eq]; cases n - m <;> rfl
private def intAdd (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => Int.ofNat (Nat.add m n)) (fun n => difference m (Nat.succ n)) b)
    (fun m => Int.rec (fun n => difference n (Nat.succ m)) (fun n => Int.negSucc (Nat.succ (Nat.add m n))) b) a
private theorem int_add : (HAdd.hAdd : Int → Int → Int) = intAdd := by
  funext a b; rw [intAdd, difference.same]; cases a <;> cases b <;> rfl
private def intSub (a b : Int) : Int := intAdd a (intNeg b)
private theorem int_sub : (HSub.hSub : Int → Int → Int) = intSub := by
  funext a b; rw [intSub, ← int_add, ← int_neg]; rfl

private def intMul (a b : Int) : Int :=
  Int.rec (fun m => Int.rec (fun n => Int.ofNat (Nat.mul m n)) (fun n => negative (Nat.mul m (Nat.succ n))) b)
    (fun m => Int.rec (fun n => negative (Nat.mul (Nat.succ m) n)) (fun n => Int.ofNat (Nat.mul (Nat.succ m) (Nat.succ n))) b) a
private theorem int_mul : (HMul.hMul : Int → Int → Int) = intMul := by
  funext a b; rw [intMul, negative.same]; cases a <;> cases b <;> rfl

private def intPow (a : Int) (n : Nat) : Int :=
  Int.rec (fun m => Int.ofNat (Nat.pow m n))
    (fun m => Bool.rec negative Int.ofNat (Nat.beq (Nat.mod n (nat_lit 2)) (nat_lit 0)) (Nat.pow (Nat.succ m) n)) a
private theorem int_pow : (HPow.hPow : Int → Nat → Int) = intPow := by
  funext a n
  cases a with
  | ofNat m => rfl
  | negSucc m =>
    show (if n % 2 = 0 then Int.ofNat _ else -Int.ofNat _) = _
    rw [ite_eq, nat_eq, int_neg, intPow, nat_mod]
    dsimp only
    cases Nat.beq (Nat.mod n 2) 0 <;> rfl

private theorem int_eq (a b : Int) {d} : @decide (a = b) d = Int.beq' a b := by rw [Bool.eq_iff_iff]; simp
private theorem int_le (a b : Int) {d} : @decide (a ≤ b) d = Int.ble' a b := by rw [Bool.eq_iff_iff]; simp
private theorem int_lt (a b : Int) {d} : @decide (a < b) d = !Int.ble' b a := by
  rw [← @int_le b a inferInstance, Bool.eq_iff_iff]; simp

/-- `q`, from parts that are quicker to evaluate than its own. -/
private def rebuilt (q : Rat) (num : Int) (den : Nat) (same : q.num = num ∧ q.den = den) : Rat :=
  ⟨num, den, same.2 ▸ q.den_nz, same.1 ▸ same.2 ▸ q.reduced⟩
private theorem rebuilt.same {q num den same} : rebuilt q num den same = q := Rat.ext same.1.symm same.2.symm

private def quotient (a : Int) (n : Nat) : Int :=
  Int.rec (fun m => Int.ofNat (Nat.div m n)) (fun m => negative (Nat.div (Nat.succ m) n)) a
private def fraction (num : Int) (den : Nat) (nonzero : den ≠ 0) : Rat :=
  rebuilt (Rat.normalize num den nonzero) (quotient num (Nat.gcd (size num) den)) (Nat.div den (Nat.gcd (size num) den)) <| by
    rw [Rat.normalize_eq, ← int_natAbs]
    refine ⟨(Int.tdiv_eq_ediv_of_dvd (Int.ofNat_dvd_left.mpr (Nat.gcd_dvd_left ..))).symm.trans ?_, rfl⟩
    cases num with
    | ofNat m => rfl
    | negSucc m => exact congrFun int_neg (Int.ofNat _)

private def scaled (a b : Rat) : Int := intMul a.1 (Int.ofNat b.2)
private theorem scaled.same {a b : Rat} : scaled a b = a.num * b.den := by rw [int_mul]; rfl

private def ratAdd (a b : Rat) : Rat := fraction (intAdd (scaled a b) (scaled b a)) (Nat.mul a.2 b.2) (Nat.mul_ne_zero a.3 b.3)
private theorem rat_add : (HAdd.hAdd : Rat → Rat → Rat) = ratAdd := by
  funext a b; rw [ratAdd, fraction, rebuilt.same, scaled.same, scaled.same, ← int_add, Rat.add_def]; rfl
private def ratSub (a b : Rat) : Rat := fraction (intSub (scaled a b) (scaled b a)) (Nat.mul a.2 b.2) (Nat.mul_ne_zero a.3 b.3)
private theorem rat_sub : (HSub.hSub : Rat → Rat → Rat) = ratSub := by
  funext a b; rw [ratSub, fraction, rebuilt.same, scaled.same, scaled.same, ← int_sub, Rat.sub_def]; rfl
private def ratMul (a b : Rat) : Rat := fraction (intMul a.1 b.1) (Nat.mul a.2 b.2) (Nat.mul_ne_zero a.3 b.3)
private theorem rat_mul : (HMul.hMul : Rat → Rat → Rat) = ratMul := by
  funext a b; rw [ratMul, fraction, rebuilt.same, ← int_mul, Rat.mul_def]; rfl

private def ratInv (a : Rat) : Rat :=
  rebuilt a⁻¹ (Int.rec (fun m => Nat.rec (Int.ofNat (nat_lit 0)) (fun _ _ => Int.ofNat a.2) m) (fun _ => negative a.2) a.1)
    (Nat.rec (nat_lit 1) (fun m _ => Nat.succ m) (size a.1)) <| by
    rw [Rat.num_inv, Rat.den_inv]
    rcases a.num with (_ | m) | m
    · exact ⟨Int.zero_mul _, rfl⟩
    · exact ⟨Int.one_mul _, rfl⟩
    · exact ⟨(Int.neg_one_mul _).trans (congrFun int_neg _), rfl⟩
private def ratDiv (a b : Rat) : Rat := ratMul a (ratInv b)
private theorem rat_div : (HDiv.hDiv : Rat → Rat → Rat) = ratDiv := by
  funext a b; rw [ratDiv, ratInv, rebuilt.same, ← rat_mul]; rfl

private def ratPow (a : Rat) (n : Nat) : Rat := rebuilt (a ^ n) (intPow a.1 n) (Nat.pow a.2 n) ⟨int_pow ▸ rfl, rfl⟩
private theorem rat_pow : (HPow.hPow : Rat → Nat → Rat) = ratPow := by funext a n; rw [ratPow, rebuilt.same]

private def ratEq (a b : Rat) : Bool := Bool.rec false (Nat.beq a.2 b.2) (Int.beq' a.1 b.1)
private theorem rat_eq (a b : Rat) {d} : @decide (a = b) d = ratEq a b := by
  rw [ratEq, ← and_eq, Bool.eq_iff_iff]
  simpa using ⟨fun same => same ▸ ⟨rfl, rfl⟩, fun parts => Rat.ext parts.1 parts.2⟩
private def ratLe (a b : Rat) : Bool := Int.ble' (scaled a b) (scaled b a)
private theorem rat_le (a b : Rat) {d} : @decide (a ≤ b) d = ratLe a b := by
  rw [ratLe, scaled.same, scaled.same, Bool.eq_iff_iff]; simp [Rat.le_iff]
private theorem rat_lt (a b : Rat) {d} : @decide (a < b) d = !ratLe b a := by
  rw [← @rat_le b a inferInstance, Bool.eq_iff_iff]; simp [Rat.not_le]

end
end Covcal.Shortcuts
