import Covcal.Check
/-! Settling decidable propositions by evaluation in the kernel. -/
open Lean Meta

namespace Covcal

inductive Verdict | holds | fails | unknown | exhausted
  deriving ToJson, BEq, Inhabited

/-- A proposition with its `Decidable` instance. -/
structure Decision where
  goal : Expr
  decidable : Expr

/-- Rules out, without a search for instances, a proposition that starts with an unbounded quantifier over numbers. -/
private def plainlyUndecidable : Expr → Bool
  | .forallE _ type body _ =>
    (type.isConstOf ``Rat || type.isConstOf ``Int) &&
      !(body.isForall && body.bindingDomain!.isAppOf ``Membership.mem)
  | _ => false

def decidable? (goal : Expr) : MetaM (Option Expr) := do
  if plainlyUndecidable goal then return none
  tryCatchRuntimeEx (withCurrHeartbeats (synthInstance? (mkApp (mkConst ``Decidable) goal))) fun _ => pure none

private def Decision.value (decision : Decision) : Expr :=
  mkApp2 (mkConst ``Decidable.decide) decision.goal decision.decidable

/-- What is claimed and its proof, given that the decision evaluates to `value`. -/
private def Decision.claim (decision : Decision) (value : Bool) : Expr × Expr :=
  let (claim, lemma, refl) :=
    if value then (decision.goal, ``of_decide_eq_true, eagerReflBoolTrue)
    else (mkNot decision.goal, ``of_decide_eq_false, eagerReflBoolFalse)
  (claim, mkApp3 (mkConst lemma) decision.goal decision.decidable refl)

/-- One theorem for all the claims: the kernel's cache then evaluates what they share only once. -/
private def checkTogether (decisions : Array Decision) (values : Array Bool) : CoreM Verdict := do
  let claims := decisions.zipWith Decision.claim values
  let (goal, proof) := claims.pop.foldr (init := claims.back!) fun (a, ha) (b, hb) =>
    (mkAnd a b, mkApp4 (mkConst ``And.intro) a b ha hb)
  match ← kernelCheck goal proof with
  | .ok () => return .holds
  | .error .deterministicTimeout | .error .deepRecursion | .error .excessiveMemory | .error (.other _) =>
    return .exhausted
  | .error _ => return .fails

private def decideOne (decision : Decision) : CoreM Verdict := do
  let first ← checkTogether #[decision] #[true]
  if first != .fails then return first
  return match ← checkTogether #[decision] #[false] with
    | .holds => .fails
    | .fails => .unknown
    | other => other

/-- Reads all the values off one number. This has no budget, so it is only for what the kernel has finished before. -/
private def readValues (decisions : Array Decision) : CoreM (Option (Array Bool)) := do
  let code := decisions.foldr (init := mkRawNatLit 0) fun decision rest =>
    mkApp2 (mkConst ``Nat.add) (mkApp (mkConst ``Bool.toNat) decision.value)
      (mkApp2 (mkConst ``Nat.mul) (mkRawNatLit 2) rest)
  let .ok (.lit (.natVal bits)) := Kernel.whnf (← getEnv) {} code | return none
  return some ((Array.range decisions.size).map bits.testBit)

def decideAll (decisions : Array Decision) : CoreM (Array Verdict) := do
  if decisions.size ≤ 1 then return ← decisions.mapM decideOne
  let verdicts (values : Array Bool) : Array Verdict := values.map (if · then .holds else .fails)
  -- The first answer is the heaviest, so it is the likeliest to be the one that holds.
  let guess := (Array.range decisions.size).map (· == 0)
  match ← checkTogether decisions guess with
  | .holds => return verdicts guess
  | .exhausted =>
    -- Either the problem is too large, or only some answer is.
    let first ← decisions.take 1 |>.mapM decideOne
    if first[0]! == .exhausted then return decisions.map fun _ => .exhausted
    return first ++ (← decisions.drop 1 |>.mapM decideOne)
  | _ =>
    if let some values ← readValues decisions then
      if (← checkTogether decisions values) == .holds then return verdicts values
    decisions.mapM decideOne

end Covcal
