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

abbrev Shortcuts := SimpTheorems

/-- The theorems that stand directly in `Covcal.Shortcuts`. They apply from the outside in. -/
def Shortcuts.read : MetaM Shortcuts := do
  let env ← getEnv
  let modules := [`Covcal.Shortcuts, `Covcal.Numbers].filterMap env.getModuleIdx?
  let constants := modules.toArray.flatMap (env.header.moduleData[·]!.constants)
  let theorems := constants.filter fun it => it matches .thmInfo _ && (privateToUserName it.name).getPrefix == `Covcal.Shortcuts
  theorems.foldlM (·.addConst ·.name (post := false)) {}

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
  /-- A proof of `decide goal = value`, when they differ. -/
  same? : Option Expr := none

private def Decision.plain (decision : Decision) : Program :=
  { decision, value := mkApp2 (mkConst ``Decidable.decide) decision.goal decision.decidable }

private def hasLoop (e : Expr) : Bool :=
  e.getUsedConstants.any fun name => name.getRoot == `List || name.getRoot == `Covcal || name == ``Nat.repeat

/-- Each step has a proof: left to find that two terms agree, the kernel might evaluate the slow one. -/
private def shorten (programs : Array Program) (shortcuts : Shortcuts) : MetaM (Array Program) := do
  let config := { zeta := false, zetaUnused := false, beta := false, proj := false, iota := false, dsimp := false, implicitDefEqProofs := false }
  let context ← Simp.mkContext config #[shortcuts]
  Prod.fst <$> Simp.SimpM.run context {} { pre := Simp.rewritePre } (programs.mapM fun program => do
    let result ← Simp.simp program.value
    return if result.proof?.isSome then { program with value := result.expr, same? := result.proof? } else program)

/-- What is claimed and its proof, given that the program evaluates to `result`. -/
private def Program.claim (program : Program) (result : Bool) : Expr × Expr :=
  let { goal, decidable } := program.decision
  let run := if result then reflBoolTrue else reflBoolFalse
  let proof := program.same?.elim run
    (mkApp6 (mkConst ``Eq.trans [1]) (mkConst ``Bool) program.decision.plain.value program.value (toExpr result) · run)
  if result then (goal, mkApp3 (mkConst ``of_decide_eq_true) goal decidable proof)
  else (mkNot goal, mkApp3 (mkConst ``of_decide_eq_false) goal decidable proof)

private inductive Outcome
  | accepted
  | exhausted
  /-- With the last claim that is wrong, if the kernel's error shows it. -/
  | rejected (index : Option Nat)

/-- One theorem for all the claims: the kernel's cache then evaluates what they share only once. -/
private def checkTogether (programs : Array Program) (results : Array Bool) : CoreM Outcome := do
  -- The kernel stops at the first wrong claim, so the one that was guessed to hold goes last.
  let claims := programs.zipWith Program.claim results
  let (goal, proof) := (claims.drop 1).foldl (init := claims[0]!) fun (b, hb) (a, ha) =>
    (mkAnd a b, mkApp4 (mkConst ``And.intro) a b ha hb)
  match ← kernelCheck goal proof with
  | .ok () => return .accepted
  | .error .deterministicTimeout | .error .deepRecursion | .error .excessiveMemory | .error (.other _) =>
    return .exhausted
  | .error (.appTypeMismatch _ _ app ..) => return .rejected (claims.findIdx? fun (_, own) => app == own || app == own.appArg!)
  | .error _ => return .rejected none

private def decideOne (program : Program) : CoreM Verdict := do
  for (result, verdict) in [(true, .holds), (false, .fails)] do
    match ← checkTogether #[program] #[result] with
    | .accepted => return verdict
    | .exhausted => return .exhausted
    | .rejected _ => continue
  return .unknown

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

/-- Whether the goals are `a = E` or `E = a` for one loop `E` and plain values `a`, so that each costs what all do. -/
private def sharesAllWork (goals : Array Expr) : Bool :=
  let isPlain (e : Expr) := !hasLoop e && (e.find? fun part => part.isLambda || part.isConstOf ``HPow.hPow).isNone
  let rec work? : Expr → Option Expr
    | .letE name type value body nondep => (work? body).map (.letE name type value · nondep)
    | .mdata _ e => work? e
    | e => e.eq?.bind fun (_, left, right) => if isPlain left then right else if isPlain right then left else none
  (work? goals[0]!).any fun work => goals.all (work? · == work)

/-- Either the problem is too large, or only some answers are. Trying them all would cost a budget each. -/
private def decideApart (programs : Array Program) : CoreM (Array Verdict) := do
  let mut found := programs.map fun _ => Verdict.exhausted
  if sharesAllWork (programs.map (·.decision.goal)) then return found
  let sizes := programs.map (numeralSum ·.decision.goal)
  let mut failures := 0
  let smallestFirst := (Array.range programs.size).drop 1 |>.insertionSort (sizes[·]! < sizes[·]!)
  for index in #[0] ++ smallestFirst do
    let some program := programs[index]? | continue
    found := found.set! index (← decideOne program)
    if found[index]! == .exhausted then failures := failures + 1
    if failures ≥ 2 && found.all (· == .exhausted) then break
  return found

private def run (programs : Array Program) : CoreM (Array Verdict) := do
  if programs.size ≤ 1 then return ← programs.mapM decideOne
  let verdicts (results : Array Bool) : Array Verdict := results.map (if · then .holds else .fails)
  let only (index : Option Nat) := (Array.range programs.size).map (some · == index)
  -- The first answer is the heaviest, so it is the likeliest to be the one that holds.
  match ← checkTogether programs (only (some 0)) with
  | .accepted => return verdicts (only (some 0))
  | .exhausted => decideApart programs
  | .rejected wrong =>
    -- Either another answer holds, or the first does not and so none does.
    let guess := only (wrong.filter (· != 0))
    match ← checkTogether programs guess with
    | .accepted => return verdicts guess
    | .exhausted => return ← decideApart programs
    | .rejected _ =>
      if let some results ← readResults programs then
        if (← checkTogether programs results) matches .accepted then return verdicts results
      programs.mapM decideOne

def decideAll (decisions : Array Decision) (shortcuts : Option Shortcuts := none) : MetaM (Array Verdict) := do
  let feasible := decisions.zipIdx.filter (!hasHugePower ·.1.goal)
  let plain := feasible.map (·.1.plain)
  let repays := plain.any fun { value, .. } => hasLoop value || value.getUsedConstants.contains ``Rat
  let short ← (shortcuts.filter fun _ => repays).mapM fun shortcuts =>
    tryCatchRuntimeEx (withCurrHeartbeats (shorten plain shortcuts)) fun _ => pure plain
  let mut verdicts ← run (short.getD plain)
  -- Rewriting can spoil a term whose types depend on what it rewrites.
  if verdicts.contains .unknown && short.isSome then verdicts ← run plain
  return (feasible.zip verdicts).foldl (fun all ((_, index), verdict) => all.set! index verdict) (decisions.map fun _ => .exhausted)

end CovcalWorker
