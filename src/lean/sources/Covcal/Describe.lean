import Covcal.Evaluate
/-! Describes a goal as a first-order formula over numbers, for the search in `automation/`.

The search only proposes proofs, so nothing here is trusted. A node is `[operator, …arguments]`. -/
open Lean Meta

namespace CovcalWorker

/-- The operators that the search knows, with how many of the last arguments are operands. -/
private def operators : Std.HashMap Name (String × Nat) := .ofList [
  (``And, "and", 2), (``Or, "or", 2), (``Iff, "iff", 2), (``Not, "not", 1), (``True, "and", 0), (``False, "or", 0),
  (``Eq, "=", 2), (``Ne, "≠", 2), (``LT.lt, "<", 2), (``LE.le, "≤", 2), (``GT.gt, ">", 2), (``GE.ge, "≥", 2),
  (``HAdd.hAdd, "+", 2), (``HSub.hSub, "-", 2), (``HMul.hMul, "*", 2), (``HDiv.hDiv, "/", 2), (``HPow.hPow, "^", 2),
  (``HMod.hMod, "%", 2), (``Dvd.dvd, "∣", 2), (``Neg.neg, "neg", 1), (``Inv.inv, "inv", 1), (``Rat.abs, "abs", 1),
  (``Min.min, "min", 2), (``Max.max, "max", 2), (``Nat.cast, "cast", 1), (``Int.cast, "cast", 1),
  (``Int.natAbs, "abs", 1), (``Rat.num, "numerator", 1), (``Rat.den, "denominator", 1), (``Rat.floor, "floor", 1),
  (``Rat.ceil, "ceil", 1), (``Nat.gcd, "gcd", 2), (``Int.gcd, "gcd", 2), (``Nat.lcm, "lcm", 2),
  (``Prod.mk, "tuple", 2), (``List.cons, "cons", 2), (``List.nil, "nil", 0), (``Membership.mem, "contains", 2)]

private def known (name : Name) : Bool :=
  operators.contains name || [``OfNat.ofNat, ``OfScientific.ofScientific, ``Exists, ``ite].contains name

private def sortName : Expr → String
  | .const ``Rat _ => "Rat" | .const ``Int _ => "Int" | .const ``Nat _ => "Nat"
  | .forallE _ (.const domain _) (.const range _) _ => s!"{domain} → {range}"
  | _ => "other"

/-- Enough for lists of dozens of items. The work grows faster than heartbeats show, and no tactic could use the result. -/
private def maxUnfoldings := 400

/-- Removes `let`s and redexes. With `unfold`, also opens definitions that hide a variable, such as a sum over a list. -/
private def normalize (goal : Expr) (unfold : Bool) : MetaM Expr := do
  let unfoldings ← IO.mkRef 0
  transform goal (pre := fun e => do
    checkSystem "normalize"
    match e with
    | .mdata _ inner => return .visit inner
    | .letE _ _ value body _ => return .visit (body.instantiate1 value)
    | .app .. | .proj .. =>
      if e.isHeadBetaTarget then return .visit e.headBeta
      let head := e.getAppFn.constName?.getD .anonymous
      if known head then return .continue
      if ← isInstance head then return .done e
      if e.isProj || head == ``Prod.fst || head == ``Prod.snd then
        let reduced ← whnfR e
        if !reduced.isProj && reduced != e then return .visit reduced
      unless unfold && e.hasFVar do return .continue
      let reduced ← whnfCore e
      if reduced != e then return .visit reduced
      unless [`List, `Prod].contains head.getRoot || head == ``Nat.repeat do return .continue
      let some unfolded ← unfoldDefinition? e | return .continue
      if (← unfoldings.modifyGet fun count => (count, count + 1)) == maxUnfoldings then throwError "too much to unfold"
      return if unfolded.isProj && (← whnfCore unfolded).isProj then .continue else .visit unfolded
    | _ => return .continue)

/-- Prints a term so that it reads back the same. -/
private def print (e : Expr) : MetaM String :=
  withOptions (fun options => [`pp.numericTypes, `pp.coercions.types, `pp.funBinderTypes, `pp.deepTerms].foldl
      (·.set · true) (options.set `pp.maxSteps (100000 : Nat))) do
    return (← ppExpr e).pretty (width := 1000000)

private def node (operator : String) (args : Array Json := #[]) : Json := .arr (#[.str operator] ++ args)

/-- The value of a closed number or short list, as a node and as text. -/
private partial def valueOf (e type : Expr) (room := 64) : OptionT MetaM (Json × String) := do
  let reduce (e : Expr) : OptionT MetaM Expr := do OptionT.mk (pure (Kernel.whnf (← getEnv) {} e).toOption)
  let natural (e : Expr) : OptionT MetaM Nat := do
    OptionT.mk (pure (← reduce (mkApp2 (mkConst ``Nat.add) e (mkRawNatLit 0))).rawNatLit?)
  let integer (e : Expr) : OptionT MetaM Int := do
    let size ← natural (mkApp (mkConst ``Int.natAbs) e)
    return if (← reduce e).isAppOf ``Int.negSucc then -size else size
  let number (text : String) := (node "number" #[text], text)
  match_expr type with
  | Nat => return number (toString (← natural e))
  | Int => return number (toString (← integer e))
  | Rat => return number s!"{← integer (mkApp (mkConst ``Rat.num) e)}/{← natural (mkApp (mkConst ``Rat.den) e)}"
  | List item =>
    let_expr List.cons _ head tail := ← reduce e | return (node "nil", "[]")
    guard (room > 0)
    let (head, tail) := (← valueOf head item, ← valueOf tail type (room - 1))
    return (node "cons" #[head.1, tail.1], s!"{head.2} :: {tail.2}")
  | _ => failure

/-- Gathers equations that give closed terms their values. -/
private abbrev DescribeM := StateRefT (Array String) MetaM

private def describeClosed (e : Expr) : DescribeM Json := do
  let type ← inferType e
  let claim ← if type.isProp then pure e else mkEq e e
  let some decidable ← decidable? claim | return node "opaque"
  -- This runs under a budget, which `valueOf` lacks.
  let verdict := (← decideAll #[⟨claim, decidable⟩])[0]!
  if type.isProp then
    return if verdict == .holds then node "known" #[true] else if verdict == .fails then node "known" #[false] else node "opaque"
  unless verdict == .holds do return node "opaque"
  let some (value, text) ← (valueOf e type).run | return node "opaque"
  let equation := s!"({← print e}) = ({text})"
  modify fun equations => if equations.contains equation then equations else equations.push equation
  return value

private partial def describeIn (bound : Array Expr) (e : Expr) : DescribeM Json := withIncRecDepth do
  let quantifier (operator : String) (type body : Expr) : DescribeM Json := withLocalDeclD `x type fun x => do
    return node operator #[toJson bound.size, sortName type, ← describeIn (bound.push x) (body.instantiate1 x)]
  let applied (operator : String) (args : Array Expr) : DescribeM Json := return node operator (← args.mapM (describeIn bound))
  if let .forallE _ type body _ := e then
    unless ← isProp type do return ← quantifier "forall" type body
    return ← if body.hasLooseBVars then pure (node "opaque") else applied "implies" #[type, body]
  if let some value := e.rawNatLit? then return node "number" #[toString value]
  let args := e.getAppArgs
  match e.getAppFn with
  | .fvar id =>
    let some index := bound.idxOf? (.fvar id) | return node "opaque"
    let name := node "variable" #[toJson index]
    if args.isEmpty then return name else return node "apply" (#[name] ++ (← args.mapM (describeIn bound)))
  | .const name _ =>
    let sort := (args[0]?.map sortName).getD ""
    if name == ``OfNat.ofNat && args.size == 3 then return ← describeIn bound args[1]!
    if name == ``ite && args.size == 5 then return ← applied "if" #[args[1]!, args[3]!, args[4]!]
    if name == ``Exists then
      if let #[type, .lam _ _ body _] := args then return ← quantifier "exists" type body
    if let some (operator, count) := operators[name]? then
      if args.size < count then return node "opaque"
      let operator :=
        if name == ``Eq && args[0]!.isProp then "same"
        else if name == ``HSub.hSub && sort == "Nat" then "monus"
        else if name == ``HDiv.hDiv && sort != "Rat" then "quotient" else operator
      return ← applied operator (args.extract (args.size - count))
    if e.hasFVar then return node "opaque" else describeClosed e
  | _ => return node "opaque"

structure Description where
  formula : Json
  /-- True equations, for evaluation to prove, on which `formula` relies. -/
  equations : Array String
  /-- The goal with definitions unfolded, when `formula` describes that. -/
  restated : Option String
  deriving ToJson

private partial def hasOpaque : Json → Bool
  | .arr items => items.any hasOpaque
  | value => value == .str "opaque"

def describe (goal : Expr) : MetaM Description := do
  let plain ← normalize goal false
  let (formula, equations) ← (describeIn #[] plain).run #[]
  let description := { formula, equations, restated := none }
  unless hasOpaque formula do return description
  tryCatchRuntimeEx (withCurrHeartbeats do
      let unfolded ← normalize plain true
      if unfolded == plain then return description
      let (formula, equations) ← (describeIn #[] unfolded).run #[]
      return { formula, equations, restated := ← print unfolded })
    fun _ => pure description

end CovcalWorker
