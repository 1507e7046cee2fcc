import Covcal.Check
/-! Settling decidable propositions by evaluation in the kernel. -/
open Lean Meta

namespace CovcalWorker

inductive Verdict | holds | fails | unknown | exhausted
  deriving ToJson, BEq, Inhabited

/-- A proposition with its `Decidable` instance. -/
structure Decision where
  goal : Expr
  decidable : Expr

/-- `proof : slow = fast`, both of `type`. -/
structure Shortcut where
  (type slow fast proof : Expr)
  level : Level

abbrev Shortcuts := Array Shortcut

def Shortcuts.read (env : Environment) : Shortcuts := Id.run do
  let some index := env.getModuleIdx? `Covcal.Shortcuts | return #[]
  return env.header.moduleData[index]!.constants.filterMap fun constant => do
    let (type, slow, fast) ← constant.type.eq?
    return { type, slow, fast, proof := mkConst constant.name, level := constant.type.getAppFn.constLevels!.head! }

/-- Rules out, without a search for instances, a proposition that starts with an unbounded quantifier over numbers. -/
private def plainlyUndecidable : Expr → Bool
  | .forallE _ type body _ =>
    (type.isConstOf ``Rat || type.isConstOf ``Int) &&
      !(body.isForall && body.bindingDomain!.isAppOf ``Membership.mem)
  | _ => false

/-- The value of a power of natural numerals, or `limit` if it is larger. -/
private partial def boundedValue? (limit : Nat) (e : Expr) : Option Nat := do
  if let some value := e.nat? then return min value limit
  let_expr HPow.hPow _ _ _ _ base exponent := e | none
  let (base, exponent) := (← boundedValue? limit base, ← boundedValue? limit exponent)
  return min (base ^ min exponent (limit.log2 + 1)) limit

/-- The kernel takes such a power one multiplication at a time, and its budget does not count the size of numbers. -/
def hasHugePower (e : Expr) : Bool :=
  let limit := 2 ^ 24 + 1
  Option.isSome <| e.find? fun part => part.isAppOfArity ``HPow.hPow 6 && boundedValue? limit part.appArg! == limit

def decidable? (goal : Expr) : MetaM (Option Expr) := do
  if plainlyUndecidable goal then return none
  tryCatchRuntimeEx (withCurrHeartbeats (synthInstance? (mkApp (mkConst ``Decidable) goal))) fun _ => pure none

/-- A Boolean that decides a proposition, as the kernel is to evaluate it. -/
private structure Program where
  decision : Decision
  value : Expr
  /-- Turns a proof of `value = b` into one of `decide goal = b`. -/
  justify : (b proof : Expr) → Expr

private def Decision.plain (decision : Decision) : Program :=
  { decision, value := mkApp2 (mkConst ``Decidable.decide) decision.goal decision.decidable, justify := fun _ proof => proof }

/-- Only a loop repays the rewriting. -/
private def Decision.shortened (decision : Decision) (shortcuts : Shortcuts) : Program := Id.run do
  let mut program := decision.plain
  let used := program.value.getUsedConstants
  unless used.any (fun name => name.getRoot == `List || name.getRoot == `Covcal) do return program
  let bool := mkConst ``Bool
  let hole := mkFVar ⟨`hole⟩
  for { type, slow, fast, proof, level } in shortcuts do
    unless used.contains slow.getAppFn.constName! do continue
    let body := (program.value.replace fun e => if e == slow then hole else none).abstract #[hole]
    unless body.hasLooseBVars do continue
    let (before, after, justify) := (program.value, body.instantiate1 fast, program.justify)
    let step := mkApp6 (mkConst ``congrArg [level, 1]) type bool slow fast (.lam `f type body .default) proof
    let justify b rest := justify b (mkApp6 (mkConst ``Eq.trans [1]) bool before after b step rest)
    program := { program with value := after, justify }
  return program

/-- What is claimed and its proof, given that the program evaluates to `result`. -/
private def Program.claim (program : Program) (result : Bool) : Expr × Expr :=
  let { goal, decidable } := program.decision
  let proof := program.justify (toExpr result) (if result then reflBoolTrue else reflBoolFalse)
  if result then (goal, mkApp3 (mkConst ``of_decide_eq_true) goal decidable proof)
  else (mkNot goal, mkApp3 (mkConst ``of_decide_eq_false) goal decidable proof)

/-- One theorem for all the claims: the kernel's cache then evaluates what they share only once. -/
private def checkTogether (programs : Array Program) (results : Array Bool) : CoreM Verdict := do
  let claims := programs.zipWith Program.claim results
  let (goal, proof) := claims.pop.foldr (init := claims.back!) fun (a, ha) (b, hb) =>
    (mkAnd a b, mkApp4 (mkConst ``And.intro) a b ha hb)
  match ← kernelCheck goal proof with
  | .ok () => return .holds
  | .error .deterministicTimeout | .error .deepRecursion | .error .excessiveMemory | .error (.other _) =>
    return .exhausted
  | .error _ => return .fails

private def decideOne (program : Program) : CoreM Verdict := do
  let first ← checkTogether #[program] #[true]
  if first != .fails then return first
  return match ← checkTogether #[program] #[false] with
    | .holds => .fails
    | .fails => .unknown
    | other => other

/-- Reads all the results off one number. This has no budget, so it is only for what the kernel has run before. -/
private def readResults (programs : Array Program) : CoreM (Option (Array Bool)) := do
  let code := programs.foldr (init := mkRawNatLit 0) fun program rest =>
    mkApp2 (mkConst ``Nat.add) (mkApp (mkConst ``Bool.toNat) program.value)
      (mkApp2 (mkConst ``Nat.mul) (mkRawNatLit 2) rest)
  let .ok (.lit (.natVal bits)) := Kernel.whnf (← getEnv) {} code | return none
  return some ((Array.range programs.size).map bits.testBit)

/-- A guess at how dear an answer is, next to others to the same problem. -/
private def numeralSum (e : Expr) : Nat := runST fun σ => do
  let sum : ST.Ref σ Nat ← ST.mkRef 0
  e.forEach (ω := σ) (m := ST σ) fun part => sum.modify (· + part.rawNatLit?.getD 0)
  sum.get

private def run (programs : Array Program) : CoreM (Array Verdict) := do
  if programs.size ≤ 1 then return ← programs.mapM decideOne
  let verdicts (results : Array Bool) : Array Verdict := results.map (if · then .holds else .fails)
  -- The first answer is the heaviest, so it is the likeliest to be the one that holds.
  let guess := (Array.range programs.size).map (· == 0)
  match ← checkTogether programs guess with
  | .holds => return verdicts guess
  | .exhausted =>
    -- Either the problem is too large, or only some answers are. Trying them all would cost a budget each.
    let sizes := programs.map (numeralSum ·.decision.goal)
    let mut found := programs.map fun _ => Verdict.exhausted
    let mut failures := 0
    let smallestFirst := (Array.range programs.size).drop 1 |>.insertionSort (sizes[·]! < sizes[·]!)
    for index in #[0] ++ smallestFirst do
      let some program := programs[index]? | continue
      found := found.set! index (← decideOne program)
      if found[index]! == .exhausted then failures := failures + 1
      if failures ≥ 2 && found.all (· == .exhausted) then break
    return found
  | _ =>
    if let some results ← readResults programs then
      if (← checkTogether programs results) == .holds then return verdicts results
    programs.mapM decideOne

def decideAll (decisions : Array Decision) (shortcuts : Shortcuts := #[]) : CoreM (Array Verdict) := do
  let feasible := decisions.zipIdx.filter (!hasHugePower ·.1.goal)
  let mut verdicts ← run (feasible.map (·.1.shortened shortcuts))
  -- Rewriting can spoil a term whose types depend on what it rewrites.
  if verdicts.contains .unknown && !shortcuts.isEmpty then verdicts ← run (feasible.map (·.1.plain))
  return (feasible.zip verdicts).foldl (fun all ((_, index), verdict) => all.set! index verdict) (decisions.map fun _ => .exhausted)

end CovcalWorker
