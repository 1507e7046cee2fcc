import Covcal.Session
/-! A user's own `.lean` file: its `sorry` targets, and checking a proof in the place of one. -/
open Lean Elab

namespace CovcalWorker

/-- Offsets are in bytes. -/
structure Target where
  name : String
  line : Nat
  declaration : Nat × Nat
  body : Nat × Nat
  statement : String
  goals : Array String
  deriving ToJson

/-- One command of the file, with Lean's state on both sides of it. -/
structure Step where
  position : Parser.ModuleParserState
  next : Parser.ModuleParserState
  before : Command.State
  after : Command.State
  errors : Array Problem
  /-- With the type that the file gives it. -/
  target? : Option (Target × Expr)
  /-- The lines of `sorry`s outside a target. -/
  skipped : Array Nat

structure File where
  text : String
  header : String
  start : Command.State
  steps : Array Step

/-- The `:= …` of the theorem, lemma or example that `command` declares. -/
private def value? (command : Syntax) : Option Syntax := do
  guard (!command.isOfKind ``Parser.Command.mutual)
  let declaration ← command.find? fun stx => stx.getArgs.any fun arg => ["theorem", "lemma", "example"].any (arg.isToken ·)
  declaration.getArgs.find? (·.isOfKind ``Parser.Command.declValSimple)

private def exampleName := `_example

/-- An example leaves no constant whose axioms could be read, so it is elaborated as the `def` that it stands for. -/
private def nameExample (command : Syntax) : Syntax := Id.run <| command.replaceM fun stx => do
  unless stx.isOfKind ``Parser.Command.example do return none
  let name := mkNode ``Parser.Command.declId #[mkIdentFrom stx[0] exampleName, mkNullNode]
  return some (mkNode ``Parser.Command.definition #[mkAtomFrom stx[0] "def", name, stx[1], stx[2], mkNullNode])

/-- Auxiliary constants are named after the declaration, so it has the shortest name. -/
private def mainConstant? (env : Environment) (added : Array Name) : Option ConstantInfo :=
  (added.qsort fun a b => (privateToUserName a).getNumParts < (privateToUserName b).getNumParts)[0]?.bind env.find?

private partial def sorryPositions (stx : Syntax) : Array String.Pos.Raw :=
  if isSorry stx then stx.getPos?.toArray else stx.getArgs.flatMap sorryPositions

private def bytes (stx : Syntax) : Nat × Nat := ((stx.getPos?.getD 0).byteIdx, (stx.getTailPos?.getD 0).byteIdx)

private def describeTarget (before : Command.State) (text : FileMap) (command body : Syntax) : IO (Option (Target × Expr)) := do
  let (_, after) ← runStep before text (Command.elabCommand (nameExample command)) (track := true)
  let some constant := mainConstant? after.env (addedConstants before.env after.env) | return none
  let (some statement, _) ← runStep after text (inTerms (Meta.ppExpr constant.type)) | return none
  let name := if exampleName.isSuffixOf constant.name then "example" else toString (privateToUserName constant.name)
  let line := (text.toPosition (command.getPos?.getD 0)).line
  let goals := (← reportOf after).goals
  return some ({ name, line, declaration := bytes command, body := bytes body, statement := toString statement, goals }, constant.type)

private def runCommand (before : Command.State) (input : Parser.InputContext) (position : Parser.ModuleParserState) :
    IO (Step × Bool) := do
  let (command, next, errors) := nextCommand before input position
  let (_, after) ← runStep before input.fileMap do
    modify ({ · with messages := errors })
    Command.elabCommand command
  let body? := (value? command).map (·[1]) |>.filter (fun body => !(sorryPositions body).isEmpty)
  let target? ← body?.bindM (describeTarget before input.fileMap command)
  let skipped := if target?.isSome then #[] else (sorryPositions command).map (input.fileMap.toPosition · |>.line)
  let errors := (← reportOf after).errors
  return ({ position, next, before, after, errors, target?, skipped }, Parser.isTerminalCommand command)

/-- Elaborates `text`, going on from the last command that it shares with the `old` file. -/
def File.load (old : Option File) (text : String) : IO File := do
  if let some old := old then if old.text == text then return old
  let input := Parser.mkInputContext text ""
  let (imports, position, errors) ← Parser.parseHeader input
  let header := String.Pos.Raw.extract text 0 position.pos
  let (start, kept) ← match old.filter (·.header == header) with
    | some old =>
      -- A command is the same only if the next one is too, since new text could extend it.
      let shared := old.steps.pop.takeWhile (·.next.pos < old.text.firstDiffPos text)
      pure (old.start, shared.pop)
    | none =>
      let options := ({} : Options).set `Elab.async false
      -- Each import switches this off again.
      unsafe enableInitializersExecution
      let (env, errors) ← processHeader imports options errors input (mainModule := `_stdin)
      pure (Command.mkState env errors options, #[])
  let mut steps := kept
  while !start.messages.hasErrors do
    let (state, position) := (steps.back?.map fun step => (step.after, step.next)).getD (start, position)
    let (step, last) ← runCommand state input position
    steps := steps.push step
    if last then break
  return { text, header, start, steps }

def File.report (file : File) : IO Json := do
  let errors := (← reportOf file.start).errors ++ file.steps.flatMap (·.errors)
  let targets := file.steps.filterMap (·.target?.map (·.1))
  return json% { targets: $targets, skipped: $(file.steps.flatMap (·.skipped)), errors: $errors }

def File.target (file : File) (index : Nat) : IO (Step × Target × Expr) := do
  let some found := (file.steps.filterMap fun step => step.target?.map (step, ·))[index]?
    | throw (.userError "no such target")
  return found

/-- Elaborates the target with `proof` as its body, from `state`. Positions in the report count in `proof`. -/
def File.tryProof (file : File) (index : Nat) (state : Command.State) (proof : String) : IO (Report × Command.State) := do
  let (step, target, type) ← file.target index
  let slice (start stop : Nat) := String.Pos.Raw.extract file.text ⟨start⟩ ⟨stop⟩
  let input := Parser.mkInputContext (slice 0 target.body.1 ++ proof ++ slice target.body.2 target.declaration.2) ""
  let (_, after) ← runStep state input.fileMap (track := true) do
    let (command, next, errors) := nextCommand state input step.position
    modify ({ · with messages := errors })
    if errors.hasErrors then return
    let some value := (value? command).filter (·[0].getTailPos?.any (·.byteIdx ≤ target.body.1))
      | throwErrorAt command "expected a single term"
    unless input.atEnd next.pos && (bytes command).2 == (bytes value).2 do
      throwErrorAt (Syntax.atom (.synthetic next.pos next.pos) "") "expected a single term, but more text follows"
    -- The file's own `where` or `termination_by` may follow the proof.
    let untrusted := value.getArgs.filter fun part => (bytes part).1 < target.body.1 + proof.utf8ByteSize
    Command.liftTermElabM (untrusted.forM Guard.check)
    let added ← declare (nameExample command)
    if (← get).messages.hasErrors then return
    let env ← getEnv
    unless (mainConstant? env added).any (Kernel.isDefEq env {} ·.type type matches .ok true) do
      throwErrorAt value "the proof or its lemmas changed the statement"
  let origin := input.fileMap.toPosition ⟨target.body.1⟩
  let report ← reportOf after
  let errors := report.errors.map fun error =>
    if error.line > origin.line then { error with line := error.line - origin.line + 1 }
    else { error with line := 1, column := if error.line == origin.line then error.column - origin.column else 0 }
  return ({ report with errors }, after)

/-- The target's hypotheses, by name, and its goal once they are reverted. -/
def File.reverted (file : File) (index : Nat) : IO (Command.State × Array Name × Option Expr) := do
  let (_, after) ← file.tryProof index (← file.target index).1.before "by sorry"
  let some (context, goal) := (← sorryGoals after.infoState.trees)[0]? | return (after, #[], none)
  context.runMetaM {} <| goal.withContext do
    let named := (← getLCtx).decls.toArray.reduceOption.filter fun it => !it.isAuxDecl && !it.userName.hasMacroScopes
    let type ← instantiateMVars (← (← goal.revert (named.map (·.fvarId)) (preserveOrder := true)).2.getType)
    return (after, named.map (·.userName), if type.hasFVar || type.hasMVar then none else type)

end CovcalWorker
