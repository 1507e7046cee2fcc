import Covcal.Imports
/-! Listing the declarations of an environment, for search. -/
open Lean

namespace CovcalWorker

private def worthListing (env : Environment) (name : Name) (info : ConstantInfo) : Bool :=
  !name.isInternalDetail && ![`Lean, `CovcalWorker].contains name.getRoot && !info.isUnsafe && !(info matches .recInfo _)
    && Meta.allowCompletion env name && !Linter.isDeprecated env name

/-- For each imported declaration, or else each of the file's own: its name, the constants in its type, and its doc. -/
def listDeclarations (env : Environment) (imported : Bool) : IO Json := do
  -- The worker's own environment has all of `Std`, which would crowd out the rest.
  let hidden := if (env.getModuleIdx? `Covcal.Worker).isSome then [`Lean, `Std] else [`Lean]
  let modules := (env.header.moduleNames.zip env.header.moduleData).filter (!hidden.contains ·.1.getRoot)
  let constants := if imported then modules.flatMap (·.2.constNames) else env.constants.map₂.toArray.map (·.1)
  let rows ← constants.filterMapM fun name => do
    let some info := env.find? name | return none
    unless worthListing env name info do return none
    return some (Json.arr #[toJson name, toJson info.type.getUsedConstants, toJson (← findSimpleDocString? env name)])
  return .arr rows

def printTypes (names : Array Name) : MetaM (Array String) :=
  names.mapM fun name => return toString (← Meta.ppExpr (← getConstInfo name).type)

end CovcalWorker
