import Covcal.Arithmetic
import Covcal.Describe
import Covcal.File
import Covcal.Library
import Covcal.Numbers
import Covcal.Shortcuts
/-! The worker: one JSON request a line on stdin, one reply a line on stdout. `protocol.ts` has their types. -/
open Lean Meta Elab

namespace CovcalWorker

/-- The propositions that the last `state`, `apply` or `target` request set; later requests name them by position. -/
structure Goals where
  state : Command.State
  /-- `none` for an ill-typed answer. -/
  goals : Array (Option Expr) := #[]
  /-- The predicate, and the answers that it was applied to. -/
  applied? : Option (Expr × Array (Option Expr)) := none

structure Worker where
  base : Command.State
  cache : Meta.Cache
  shortcuts : Shortcuts
  /-- Whether the user imports nothing, so that notation and instances are core's. -/
  coreOnly : Bool
  current : IO.Ref Goals
  /-- The file that the last `load` request read. -/
  file : IO.Ref (Option File)

def field (request : Json) (α : Type) [FromJson α] (key : String) : IO α := IO.ofExcept (request.getObjValAs? α key)

private def notations := [("ℕ", "Nat"), ("ℤ", "Int"), ("ℚ", "Rat")]

/-- Whether `e` is one numeral, under signs and casts. -/
private partial def isSignedNumeral (e : Expr) : Bool :=
  let e := e.consumeMData
  e.isRawNatLit || e.isAppOf ``OfNat.ofNat || e.isAppOf ``OfScientific.ofScientific ||
    ([``Neg.neg, ``Nat.cast, ``Int.cast].any e.isAppOf && isSignedNumeral e.appArg!)

private def namesLiteral (predicate : Expr) : MetaM Bool := lambdaBoundedTelescope predicate 1 fun answer body => do
  let some (_, left, right) := (← Core.betaReduce (← zetaReduce body)).consumeMData.eq? | return false
  return (answer.contains left.consumeMData && isSignedNumeral right)
    || (answer.contains right.consumeMData && isSignedNumeral left)

/-- Those of Mathlib's tactics that `env` has. -/
private def extraTactics (env : Environment) : Array String :=
  #["norm_num", "linarith", "nlinarith", "ring_nf", "aesop"].filter (Parser.runParserCategory env `tactic · |>.isOk)

/-- Runs a step that elaborates a statement or an answer. Any error is that of Lean's own elaborator. -/
private def Worker.read (worker : Worker) (state : Command.State) (text : String) (step : TermElabM α) :
    IO (Option α × Command.State) := do
  if worker.coreOnly && Arithmetic.suits text then
    let first ← runStep state text.toFileMap (inTerms (Arithmetic.withPlainArithmetic step) worker.cache)
    if first.1.isSome then return first
  runStep state text.toFileMap (inTerms step worker.cache)

def Worker.state (worker : Worker) (statement : String) : IO Json := do
  let (goal, state) ← worker.read worker.base statement (elaborate statement (mkSort .zero))
  worker.current.set { state, goals := #[goal] }
  return toJson (← reportOf state)

def Worker.apply (worker : Worker) (text : String) (terms : Array String) : IO Json := do
  let (read, state) ← worker.read worker.base text do
    let predicate ← elaborate text (← mkArrow (← mkFreshTypeMVar) (mkSort .zero))
    let type := (← whnf (← inferType predicate)).bindingDomain!
    let printed := notations.foldl (fun text (token, name) => text.replace token name) (toString (← ppExpr type))
    return (predicate, type, printed, ← namesLiteral predicate)
  let some (predicate, type, answerType, literal) := read | return json% { report: $(← reportOf state) }
  let mut current := state
  let mut answers := #[]
  let mut reports := #[]
  for term in terms do
    let (answer, after) ← worker.read current term (elaborate term type)
    if answer.isSome then current := after
    answers := answers.push answer
    reports := reports.push (← reportOf after)
  let goals := answers.map (·.map (predicate.beta #[·]))
  worker.current.set { state := current, goals, applied? := some (predicate, answers) }
  return json% { report: $(({} : Report)), answerType: $answerType, literal: $literal, answers: $reports }

private def Goals.decisions (current : Goals) : MetaM (Array (Option Decision)) := do
  let some (predicate, answers) := current.applied?
    | current.goals.mapM (·.bindM fun goal => return (← decidable? goal).map (⟨goal, ·⟩))
  let type := (← whnf (← inferType predicate)).bindingDomain!
  let decidable ← withLocalDeclD `answer type fun answer => do
    (← decidable? (predicate.beta #[answer])).mapM (mkLambdaFVars #[answer] ·)
  return answers.map fun answer => do return ⟨predicate.beta #[← answer], (← decidable).beta #[← answer]⟩

def Worker.evaluate (worker : Worker) (heartbeats : Nat) : IO Json := do
  let current ← worker.current.get
  let (verdicts, _) ← runStep current.state default <| inTerms (cache := worker.cache) do
    let decisions ← current.decisions
    let mut found := (← withOptions (·.set `maxHeartbeats heartbeats) (decideAll decisions.reduceOption worker.shortcuts)).toList
    let mut verdicts : Array Verdict := #[]
    for decision in decisions do
      verdicts := verdicts.push (if decision.isSome then found.head! else .unknown)
      if decision.isSome then found := found.tail
    return verdicts
  return toJson (verdicts.getD (current.goals.map fun _ => .unknown))

def Worker.goal (worker : Worker) (request : Json) : IO (Command.State × Option Expr) := do
  let current ← worker.current.get
  return (setOption current.state `maxHeartbeats (← field request Nat "heartbeats"), current.goals[← field request Nat "goal"]!)

def Worker.describe (worker : Worker) (request : Json) : IO Json := do
  let (state, some goal) ← worker.goal request | return .null
  return toJson (← runStep state default (inTerms (CovcalWorker.describe goal))).1

private def withLemmas (state : Command.State) (request : Json) : IO (Report × Command.State) := do
  let some text ← field request (Option String) "lemmas" | return ({}, state)
  addLemmas state text

/-- Checks a proof of a goal or of its negation. Only with `explain` are Lean's messages printed, which is slow. -/
def Worker.verify (worker : Worker) (request : Json) : IO Json := do
  let (state, some goal) ← worker.goal request | throw (.userError "no such goal")
  let goal := if ← field request Bool "negated" then mkNot goal else goal
  let proof ← field request String "proof"
  let explain ← field request Bool "explain"
  let (lemmas, state) ← withLemmas state request
  let (done, state) ← runStep state proof.toFileMap (inTerms (CovcalWorker.verify goal proof explain) worker.cache) (track := explain)
  let report ← if explain then reportOf state else pure {}
  return json% { ok: $(done.isSome && lemmas.ok), lemmas: $lemmas, proof: $report }

def Worker.load (worker : Worker) (text : String) : IO Json := do
  let file ← File.load (← worker.file.get) text
  worker.file.set file
  file.report

def Worker.loaded (worker : Worker) : IO File := do
  let some file ← worker.file.get | throw (.userError "no file is loaded")
  return file

def Worker.target (worker : Worker) (index : Nat) : IO Json := do
  let (state, names, goal) ← (← worker.loaded).reverted index
  worker.current.set { state, goals := #[goal] }
  return json% { reverted: $names, tactics: $(extraTactics state.env) }

/-- The state before the request's `target`, or the one for rows when it names none. -/
def Worker.scope (worker : Worker) (request : Json) : IO Command.State := do
  let some index ← field request (Option Nat) "target" | return worker.base
  return (← (← worker.loaded).target index).1.before

/-- Checks a proof in the place of a target's body, under the file's own budget unless the request sets one. -/
def Worker.fill (worker : Worker) (request : Json) : IO Json := do
  let state ← worker.scope request
  let state := (← field request (Option Nat) "heartbeats").elim state (setOption state `maxHeartbeats)
  let (lemmas, state) ← withLemmas state request
  let (report, _) ← (← worker.loaded).tryProof (← field request _ "target") state (← field request _ "proof")
  return json% { ok: $(report.ok && lemmas.ok), lemmas: $lemmas, proof: $report }

def Worker.answer (worker : Worker) (request : Json) : IO Json := do
  match ← field request String "op" with
  | "state" => worker.state (← field request _ "statement")
  | "apply" => worker.apply (← field request _ "predicate") (← field request _ "answers")
  | "evaluate" => worker.evaluate (← field request _ "heartbeats")
  | "describe" => worker.describe request
  | "verify" => worker.verify request
  | "load" => worker.load (← field request _ "text")
  | "target" => worker.target (← field request _ "target")
  | "fill" => worker.fill request
  | "imports" => return toJson ((← worker.scope request).env.imports.map (·.module))
  | "list" => listDeclarations (← worker.scope request).env (← field request _ "imported")
  | "types" => return toJson (← runStep (← worker.scope request) default (inTerms (printTypes (← field request _ "names")))).1
  | op => throw (.userError s!"unknown request {op}")

/-- The commands that bring the prelude into scope, leaving out what the imports already define. -/
private def openPrelude (env : Environment) : String := Id.run do
  let tokens := Parser.getTokenTable env
  let opened := notations.filterMap fun (token, type) =>
    if (tokens.find? token).isSome then none else some s!"open Covcal.{type}Notation"
  let some index := env.getModuleIdx? `Covcal.Prelude | return ""
  let taken := env.header.moduleData[index]!.constNames.toList.filterMap fun
    | .str `Covcal name => if env.contains (.mkSimple name) then some name else none
    | _ => none
  let names := if taken.isEmpty then "open Covcal" else s!"open Covcal hiding {" ".intercalate taken}"
  return "\n".intercalate (names :: opened)

/-- Fills Lean's cache of instances, which every request then starts from. It never changes, so budgets repeat. -/
private def warmCache (samples : Array String) : TermElabM Meta.Cache := do
  for sample in samples do
    -- Adding a declaration, as tactics may, empties the cache.
    let kept := (← getThe Meta.State).cache.synthInstance
    try discard (elaborate sample (← mkFreshTypeMVar)) catch _ => Core.resetMessageLog
    modifyCache fun cache => { synthInstance := kept.foldl (·.insert · ·) cache.synthInstance }
  return (← getThe Meta.State).cache

/-- Runs the trusted `settings` in `env`. Gives the worker and all the commands that it ran. -/
def Worker.start (env : Environment) (settings : String) (samples : Array String) : IO (Worker × String) := do
  let commands := s!"{openPrelude env}\n{settings}"
  let input := Parser.mkInputContext commands ""
  let options := ({} : Options).set `Elab.async false
  let (done, base) ← runStep (Command.mkState env {} options) input.fileMap do
    let mut position := {}
    repeat
      let (command, next, _) := nextCommand (← get) input position
      if Parser.isTerminalCommand command then break
      position := next
      Command.elabCommand command
  if done.isNone then throw (.userError (toJson (← reportOf base)).compress)
  let cache := (← runStep base default (inTerms (warmCache samples))).1.getD {}
  let shortcuts := (← runStep base default (inTerms Shortcuts.read)).1.getD {}
  let (current, file) := (← IO.mkRef { state := base }, ← IO.mkRef none)
  let coreOnly := env.imports.all ([`Init, `Covcal.Worker].contains ·.module)
  return ({ base, cache, shortcuts, coreOnly, current, file }, commands)

private def serve (env : Environment) (requests : Std.Channel.Sync String) : IO Unit := do
  let stdout ← IO.getStdout
  let reply (value : Json) : IO Unit := do stdout.putStrLn value.compress; stdout.flush
  let first ← IO.ofExcept (Json.parse (← requests.recv))
  let (worker, commands) ← Worker.start env (← field first _ "settings") (← field first _ "samples")
  reply (json% { commands: $commands, tactics: $(extraTactics env) })
  repeat reply (← worker.answer (← IO.ofExcept (Json.parse (← requests.recv))))

/-- This thread only reads, so that it sees the parent's end at once, even in the middle of a request. -/
private def listen (requests : Std.Channel.Sync String) : IO Unit := do
  let stdin ← IO.getStdin
  repeat
    let line ← stdin.getLine
    if line.isEmpty then IO.Process.forceExit 0
    requests.send line

/--
Serves requests in the environment of the file that holds this command. A `main` would have to import everything a
second time, and Lean copies into memory what it cannot map twice. Only new threads have the real stdin and stdout.
-/
elab "#covcal_serve" : command => do
  let env ← getEnv
  let requests := (← Std.Channel.new).sync
  let spawn (work : IO Unit) := IO.asTask (prio := .dedicated) do
    try work catch error => IO.eprintln error
    (IO.Process.forceExit 1 : IO Unit)
  discard (spawn (listen requests))
  discard (IO.wait (← spawn (serve env requests)))

end CovcalWorker
