import Covcal.Check
/-! Running one step on a saved state of Lean, and reporting what it logged. -/
open Lean Elab

namespace CovcalWorker

structure Problem where
  line : Nat
  column : Nat
  text : String
  deriving ToJson

/-- What a step left behind. It succeeded when `errors` is empty. -/
structure Report where
  errors : Array Problem := #[]
  /-- The goal at each `sorry`. -/
  goals : Array String := #[]
  /-- Whether a budget ran out. -/
  exhausted : Bool := false
  deriving ToJson

def Report.ok (report : Report) : Bool := report.errors.isEmpty

def isSorry (stx : Syntax) : Bool := stx.isToken "sorry" || stx.isToken "admit" || stx.isToken "stop"

/-- The goal at each `sorry`, with the context in which to print it. -/
def sorryGoals (trees : PersistentArray InfoTree) : IO (Array (ContextInfo × MVarId)) := do
  let found := trees.foldl (init := #[]) fun found tree => tree.foldInfo (init := found) fun context info found =>
    if isSorry info.stx[0] && info.stx.getHeadInfo matches .original .. then found.push (context, info) else found
  let mut seen : Array (Option String.Pos.Raw) := #[]
  let mut goals := #[]
  for (context, info) in found do
    match info with
    | .ofTacticInfo { goalsBefore := goal :: _, mctxBefore, .. } =>
      unless goals.any (·.2 == goal) do goals := goals.push ({ context with mctx := mctxBefore }, goal)
    | .ofTermInfo { lctx, expectedType? := some type, .. } =>
      unless seen.contains info.pos? do
        goals := goals.push (← context.runMetaM lctx do
          let goal ← Meta.mkFreshExprMVar type
          return ({ context with mctx := ← getMCtx }, goal.mvarId!))
    | _ => continue
    seen := seen.push info.pos?
  return goals

def printGoal : ContextInfo × MVarId → IO String
  | (context, goal) => toString <$> context.runMetaM {} (Meta.ppGoal goal)

def reportOf (state : Command.State) : IO Report := do
  let errors := state.messages.reportedPlusUnreported.toArray.filter (·.severity == .error)
  return {
    errors := ← (errors.take 20).mapM fun message =>
      return { line := message.pos.line, column := message.pos.column, text := ← message.data.toString }
    goals := ← (← sorryGoals state.infoState.trees).mapM printGoal
    exhausted := errors.any (·.data.hasTag fun tag => tag.getRoot == `runtime)
  }

/--
Runs `step` from `state`, with positions counted in `text`. An exception becomes a logged error. With `track`, the new
state has the information that `sorryGoals` reads.
-/
def runStep (state : Command.State) (text : FileMap) (step : Command.CommandElabM α) (track := false) :
    IO (Option α × Command.State) := do
  resetKernelSteps
  -- What a user's file or a tactic prints must not be read as a reply.
  discard (IO.setStdout (← IO.getStderr))
  let context : Command.Context := { fileName := "", fileMap := text, snap? := none, cancelTk? := none }
  let logged : Command.CommandElabM (Option α) := do
    try some <$> step catch error => logException error; return none
  let state := { state with messages := {}, infoState := { enabled := track } }
  let .ok (result, state) ← (logged context |>.run state).toBaseIO | throw (.userError "Lean failed to log an error")
  if state.messages.hasErrors then return (none, state)
  if result.isSome then return (result, state)
  let failure := { fileName := "", pos := ⟨1, 0⟩, data := "elaboration failed" }
  return (none, { state with messages := state.messages.add failure })

/-- `cache` must come from an environment with the same instances. -/
def inTerms (step : TermElabM α) (cache : Meta.Cache := {}) : Command.CommandElabM α :=
  Command.liftTermElabM <| Term.withDeclName `_covcal do
    modifyThe Meta.State ({ · with cache })
    step

def setOption [KVMap.Value α] (state : Command.State) (name : Name) (value : α) : Command.State :=
  { state with scopes := state.scopes.modifyHead fun scope => { scope with opts := scope.opts.set name value } }

/-- The command at `position`, with the parser's errors. -/
def nextCommand (state : Command.State) (input : Parser.InputContext) (position : Parser.ModuleParserState) :
    Syntax × Parser.ModuleParserState × MessageLog :=
  let scope := state.scopes.head!
  let context := { env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
  Parser.parseCommand input context position {}

/-- The constants that `after` has and `before` lacks. -/
def addedConstants (before after : Environment) : Array Name :=
  after.constants.foldStage2 (fun names name _ => if before.contains name then names else names.push name) #[]

/-- Elaborates a declaration. All that it adds must rest on the standard axioms. -/
def declare (command : Syntax) : Command.CommandElabM (Array Name) := withRef command do
  let before ← getEnv
  Command.elabCommand command
  let added := addedConstants before (← getEnv)
  unless (← get).messages.hasErrors do Command.liftCoreM (added.forM requireStandardAxioms)
  return added

/-- Checks untrusted helper theorems one by one. A faulty one is reported, and those after it are still checked. -/
def addLemmas (state : Command.State) (text : String) : IO (Report × Command.State) := do
  let input := Parser.mkInputContext text ""
  let (_, state) ← runStep state input.fileMap (track := true) do
    let mut position := {}
    repeat
      let (command, next, errors) := nextCommand (← get) input position
      position := next
      modify fun state => { state with messages := state.messages ++ errors }
      if errors.hasErrors || command.isOfKind ``Parser.Command.eoi then break
      unless command[1].isOfKind ``Parser.Command.theorem do
        throwErrorAt command "only `theorem` and `lemma` declarations are allowed here"
      Command.liftTermElabM (Guard.check command[1])
      -- Of the modifiers, the first is the doc comment.
      Command.liftTermElabM (command[0].getArgs.drop 1 |>.forM Guard.check)
      try discard (declare command) catch error => logException error
  return (← reportOf state, state)

end CovcalWorker
