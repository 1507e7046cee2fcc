import Lean
/-! Listing the declarations of an environment, for search. -/
open Lean

namespace Covcal

private def worthListing (env : Environment) (name : Name) (info : ConstantInfo) : Bool :=
  !name.isInternalDetail && name.getRoot != `Lean && !info.isUnsafe && !(info matches .recInfo _)
    && Meta.allowCompletion env name && !Linter.isDeprecated env name

/-- For each imported declaration, or else each of the file's own: its name, the constants in its type, and its doc. -/
def listDeclarations (env : Environment) (imported : Bool) : IO Json := do
  let constants := if imported then env.constants.map₁.toArray else env.constants.map₂.toArray
  let rows ← constants.filterMapM fun (name, info) => do
    unless worthListing env name info do return none
    return some (Json.arr #[toJson name, toJson info.type.getUsedConstants, toJson (← findSimpleDocString? env name)])
  return .arr rows

def printTypes (names : Array Name) : MetaM (Array String) :=
  names.mapM fun name => return toString (← Meta.ppExpr (← getConstInfo name).type)

end Covcal
