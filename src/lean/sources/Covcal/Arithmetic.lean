import Covcal.Imports
/-! Elaborates plain arithmetic at one of `ℕ`, `ℤ` and `ℚ` in one pass.

Lean finds the types of numerals by rounds of default instances, which is most of the cost of reading a statement. This
gives the very term that Lean would, and leaves to Lean whatever needs a cast or holds anything else. It assumes core's
notation and instances, so `withPlainArithmetic` must not be used where a project may have others. -/
open Lean Meta Elab Term

namespace CovcalWorker.Arithmetic

-- Lean's own reading of each operation, for `headOf` to copy.
private def natSamples (x : Nat) := ([2, x + x, x - x, x * x, x / x, x % x, x ^ 2], [x = x, x ≠ x, x < x, x ≤ x, x > x, x ≥ x], [x == x, x != x])
private def intSamples (x : Int) := ([2, x + x, x - x, x * x, x / x, x % x, x ^ 2, -x], [x = x, x ≠ x, x < x, x ≤ x, x > x, x ≥ x], [x == x, x != x])
private def ratSamples (x : Rat) := ([2, x + x, x - x, x * x, x / x, x ^ 2, -x], [x = x, x ≠ x, x < x, x ≤ x, x > x, x ≥ x], [x == x, x != x])

private def samplesAt? (env : Environment) : Expr → Option Expr
  | .const ``Nat _ => env.find? ``natSamples >>= (·.value?)
  | .const ``Int _ => env.find? ``intSamples >>= (·.value?)
  | .const ``Rat _ => env.find? ``ratSamples >>= (·.value?)
  | _ => none

/-- The sample of `operation` at `type`, without its last `operands` arguments. -/
private def headOf (type : Expr) (operation : Name) (operands : Nat) : OptionT TermElabM Expr := do
  let some sample := samplesAt? (← getEnv) type >>= Expr.find? (·.isAppOf operation) | failure
  return sample.getBoundedAppFn operands

private def binary? : SyntaxNodeKind → Option Name
  | ``«term_+_» => ``HAdd.hAdd | ``«term_-_» => ``HSub.hSub | ``«term_*_» => ``HMul.hMul
  | ``«term_/_» => ``HDiv.hDiv | ``«term_%_» => ``HMod.hMod
  | _ => none

private def variableOf (stx : Syntax) : OptionT TermElabM (Expr × Expr) := do
  let some declaration := (← getLCtx).findFromUserName? stx.getId | failure
  return (declaration.toExpr, ← instantiateMVars declaration.type)

/-- The `T` of `(e : T)`, when it is a single token. -/
private def ascribed (stx : Syntax) : OptionT TermElabM Expr := do
  let type := stx[3][0]
  guard (type.isIdent || (type.getNumArgs == 1 && type[0].isAtom))
  instantiateMVars (← elabType type)

/-- The type of the first variable or ascription outside exponents. -/
private partial def typeOf (stx : Syntax) : OptionT TermElabM Expr := do
  match stx.getKind with
  | `ident => return (← variableOf stx).2
  | ``Parser.Term.typeAscription => ascribed stx
  | ``Parser.Term.paren | ``«term-_» => typeOf stx[1]
  | ``«term_^_» => typeOf stx[0]
  | kind => guard (binary? kind).isSome; typeOf stx[0] <|> typeOf stx[2]

/-- `stx` at `type`. Each of its variables must have `type`, or else the type `pending` that is not yet known. -/
private partial def build (type : Expr) (stx : Syntax) (pending : Option Expr := none) : OptionT TermElabM Expr := do
  match stx.getKind with
  | `num =>
    let some value := stx.isNatLit? | failure
    let literal := mkRawNatLit value
    let .app (.app head _) (.app inst _) ← headOf type ``OfNat.ofNat 0 | failure
    return mkApp2 head literal (.app inst literal)
  | `ident =>
    let (value, own) ← variableOf stx
    guard (own == pending.getD type)
    return value
  | ``Parser.Term.typeAscription => guard (pending.isNone && (← ascribed stx) == type); build type stx[1]
  | ``Parser.Term.paren => build type stx[1] pending
  | ``«term_^_» => return mkApp2 (← headOf type ``HPow.hPow 2) (← build type stx[0] pending) (← build Nat.mkType stx[2])
  | ``«term-_» =>
    -- Lean learns the type of a rational power late, and by then may have taken its negation for an integer.
    guard (!type.isConstOf ``Rat || (stx.find? (·.isOfKind ``«term_^_»)).isNone)
    return .app (← headOf type ``Neg.neg 1) (← build type stx[1] pending)
  | kind =>
    let some operation := binary? kind | failure
    return mkApp2 (← headOf type operation 2) (← build type stx[0] pending) (← build type stx[2] pending)

/-- `stx` is `binrel% relation left right`, which is what `=`, `<`, `==` and the like expand to. -/
private def relationType (stx : Syntax) : OptionT TermElabM Expr := typeOf stx[2] <|> typeOf stx[3] <|> pure Nat.mkType

private def relationAt (type : Expr) (stx : Syntax) (pending : Option Expr := none) : OptionT TermElabM Expr := do
  let relation := stx[1].getId.eraseMacroScopes
  guard ([``Eq, ``Ne, ``LT.lt, ``LE.le, ``GT.gt, ``GE.ge, ``BEq.beq, ``bne].contains relation)
  return mkApp2 (← headOf type relation 2) (← build type stx[2] pending) (← build type stx[3] pending)

private def switch := `covcal.plainArithmetic

private def orLean (direct : OptionT TermElabM Expr) : TermElabM Expr := do
  unless (← getOptions).getBool switch && (← getLocalInstances).isEmpty && !(← read).inPattern do throwUnsupportedSyntax
  (← direct.run).getDM throwUnsupportedSyntax

/-- Lean's numerals default to `ℕ`, so only at that type is it sure that waiting changed nothing. -/
private def resume (stx : Syntax) : TermElabM Expr := do
  if (← (relationType stx).run).any (·.isMVar) then tryPostpone
  (← (relationAt Nat.mkType stx).run).getDM (throwError "expected a relation between natural numbers")

@[term_elab binrel, term_elab binrel_no_prop] def elabRelation : TermElab := fun stx expected => orLean do
  if stx.getNumArgs == 1 then return ← resume stx[0]
  let type ← relationType stx
  unless type.isMVar do return ← relationAt type stx
  -- In `(natRange 1 9).filter fun k => k % 2 == 0` the type of `k` comes later. The relation waits, wrapped to mark it.
  guard ((← read).mayPostpone && (← expected.mapM instantiateMVars).any (!·.hasMVar))
  discard (relationAt Nat.mkType stx type)
  postponeElabTerm (mkNode stx.getKind #[stx]) expected

@[term_elab typeAscription] def elabAscription : TermElab := fun stx _ => orLean do build (← ascribed stx) stx[1]

/-- `open` can bring in other instances, and a tactic could catch the error that `resume` gives up with. -/
def suits (text : String) : Bool := !text.contains "open" && !text.contains "by"

/-- For `work` on a text that `suits`. If it fails under this, it may still succeed without. -/
def withPlainArithmetic (work : TermElabM α) : TermElabM α := withOptions (·.set switch true) work

end CovcalWorker.Arithmetic
