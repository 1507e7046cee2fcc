import Covcal.Guard
/-! Reading untrusted terms, and having the kernel check proofs. -/
open Lean Meta Elab Term

namespace CovcalWorker

/--
Only the start of a task resets the kernel's count of steps, without which a budget would not repeat. This task runs on
the caller's thread: another thread would begin with the interpreter's caches empty.
-/
def resetKernelSteps : BaseIO Unit := do
  let promise ← IO.Promise.new (α := Unit)
  let task ← BaseIO.mapTask (fun _ => pure ()) promise.result? (sync := true)
  promise.resolve ()
  IO.wait task

/-- Parses all of `text` as one term, and checks it against the allow-list. -/
def parseTerm (text : String) : TermElabM Syntax := do
  let env ← getEnv
  let input := Parser.mkInputContext text ""
  let parser := Parser.andthenFn Parser.whitespace (Parser.categoryParserFnImpl `term)
  let context := { env, options := ← getOptions, currNamespace := ← getCurrNamespace, openDecls := ← getOpenDecls }
  let state := parser.run input context (Parser.getTokenTable env) (Parser.mkParserState text)
  let place := Syntax.atom (.synthetic state.pos state.pos) ""
  if let some error := state.errorMsg then throwErrorAt place toString error
  unless input.atEnd state.pos do throwErrorAt place "expected a single term, but more text follows"
  Guard.check state.stxStack.back
  return state.stxStack.back

/-- A term with nothing left open. With `recover`, elaboration goes on past an error, so that all errors are logged. -/
def elaborate (text : String) (type : Expr) (recover := false) : TermElabM Expr := do
  let stx ← parseTerm text
  withRef stx <| withReader ({ · with errToSorry := recover }) do
    let term ← withSynthesize (elabTermEnsuringType stx type)
    let term ← instantiateMVars term
    if (← MonadLog.hasErrors) || (← logUnassignedUsingErrorInfos (← getMVars term)) then throwAbortTerm
    if term.hasSorry then throwError "`sorry` is not allowed"
    if term.hasExprMVar then throwError "the term has holes"
    instantiateMVars (← levelMVarToParam term)

def requireStandardAxioms (name : Name) : CoreM Unit := do
  for used in ← collectAxioms name do
    if used == ``sorryAx then throwError "the proof rests on a `sorry`"
    unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
      throwError "the proof rests on the axiom `{used}`"

/-- The kernel's verdict on `proof : goal`. A proof that it accepts must also rest on the standard axioms alone. -/
def kernelCheck (goal proof : Expr) : CoreM (Except Kernel.Exception Unit) := withoutModifyingEnv do
  let name := `_covcal_checked
  let levelParams := (collectLevelParams (collectLevelParams {} goal) proof).params.toList
  let options ← getOptions
  let (limit, depth) := ((Core.getMaxHeartbeats options).toUSize, (maxRecDepth.get options).toUSize)
  let env ← getEnv
  let declaration := .thmDecl { name, levelParams, type := goal, value := proof }
  let spent ← IO.getNumHeartbeats
  resetKernelSteps
  let verdict ← IO.lazyPure fun _ => env.addDeclCore limit depth declaration none
  -- The kernel has a budget of its own, so its allocations do not count against the caller's.
  IO.setNumHeartbeats spent
  match verdict with
  | .error error => return .error error
  | .ok env =>
    setEnv env
    requireStandardAxioms name
    return .ok ()

/-- Checks `proof` against `goal`, which was elaborated before the proof was read. -/
def verify (goal : Expr) (proof : String) (recover : Bool) : TermElabM Unit := do
  ofExceptKernelException (← kernelCheck goal (← elaborate proof goal recover))

end CovcalWorker
