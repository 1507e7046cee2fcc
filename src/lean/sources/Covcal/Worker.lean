import Covcal.Evaluate
import Covcal.Session
/-! The worker: one JSON request a line on stdin, one reply a line on stdout. `protocol.ts` has their types. -/
open Lean Meta Elab

namespace Covcal

/-- The propositions that the last `state` request set; later requests name them by position. -/
structure Goals where
  state : Command.State
  /-- `none` for an ill-typed answer. -/
  goals : Array (Option Expr) := #[]
  /-- The predicate, and the answers that it was applied to. -/
  applied? : Option (Expr × Array (Option Expr)) := none

structure Worker where
  base : Command.State
  current : IO.Ref Goals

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

def Worker.state (worker : Worker) (statement : String) : IO Json := do
  let (goal, state) ← runStep worker.base statement.toFileMap (inTerms (elaborate statement (mkSort .zero)))
  worker.current.set { state, goals := #[goal] }
  return toJson (← reportOf state)

def Worker.apply (worker : Worker) (text : String) (terms : Array String) : IO Json := do
  let (read, state) ← runStep worker.base text.toFileMap <| inTerms do
    let predicate ← elaborate text (← mkArrow (← mkFreshTypeMVar) (mkSort .zero))
    let type := (← whnf (← inferType predicate)).bindingDomain!
    let printed := notations.foldl (fun text (token, name) => text.replace token name) (toString (← ppExpr type))
    return (predicate, type, printed, ← namesLiteral predicate)
  let some (predicate, type, answerType, literal) := read | return json% { report: $(← reportOf state) }
  let mut current := state
  let mut answers := #[]
  let mut reports := #[]
  for term in terms do
    let (answer, after) ← runStep current term.toFileMap (inTerms (elaborate term type))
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
  let (verdicts, _) ← runStep current.state default <| inTerms do
    let decisions ← current.decisions
    let mut found := (← withOptions (·.set `maxHeartbeats heartbeats) (decideAll decisions.reduceOption)).toList
    let mut verdicts : Array Verdict := #[]
    for decision in decisions do
      verdicts := verdicts.push (if decision.isSome then found.head! else .unknown)
      if decision.isSome then found := found.tail
    return verdicts
  return toJson (verdicts.getD (current.goals.map fun _ => .unknown))

def Worker.goal (worker : Worker) (request : Json) : IO (Command.State × Expr) := do
  let current ← worker.current.get
  let some (some goal) := current.goals[← field request Nat "goal"]? | throw (.userError "no such goal")
  return (current.state, goal)

/-- Checks a proof of a goal or of its negation. Only with `explain` are Lean's messages printed, which is slow. -/
def Worker.verify (worker : Worker) (request : Json) : IO Json := do
  let (state, goal) ← worker.goal request
  let goal := if ← field request Bool "negated" then mkNot goal else goal
  let proof ← field request String "proof"
  let explain ← field request Bool "explain"
  let state := setOption state `maxHeartbeats (← field request Nat "heartbeats")
  let (lemmas, state) ← match ← field request (Option String) "lemmas" with
    | some text => addLemmas state text
    | none => pure ({}, state)
  let (done, state) ← runStep state proof.toFileMap (inTerms (Covcal.verify goal proof explain)) (track := explain)
  let report ← if explain then reportOf state else pure {}
  return json% { ok: $(done.isSome && lemmas.ok), lemmas: $lemmas, proof: $report }

def Worker.answer (worker : Worker) (request : Json) : IO Json := do
  match ← field request String "op" with
  | "state" => worker.state (← field request _ "statement")
  | "apply" => worker.apply (← field request _ "predicate") (← field request _ "answers")
  | "evaluate" => worker.evaluate (← field request _ "heartbeats")
  | "verify" => worker.verify request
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

/-- Imports the modules, and runs the trusted `settings`. Gives the worker and all the commands that it ran. -/
def Worker.start (imports : Array String) (settings : String) : IO (Worker × String) := do
  let modules := #[`Init] ++ imports.map String.toName ++ #[`Covcal.Prelude]
  let env ← importModules (modules.map ({ module := · })) {} (leakEnv := true) (loadExts := true)
  let commands := s!"{openPrelude env}\n{settings}"
  let input := Parser.mkInputContext commands ""
  let options := ({} : Options).set `Elab.async false
  let (done, base) ← runStep (Command.mkState (env.setMainModule `Checked) {} options) input.fileMap do
    let mut position := {}
    repeat
      let (command, next, _) := nextCommand (← get) input position
      if Parser.isTerminalCommand command then break
      position := next
      Command.elabCommand command
  if done.isNone then throw (.userError (toJson (← reportOf base)).compress)
  return ({ base, current := ← IO.mkRef { state := base } }, commands)

private def serve (requests : Std.Channel.Sync String) : IO Unit := do
  let stdout ← IO.getStdout
  let reply (value : Json) : IO Unit := do stdout.putStrLn value.compress; stdout.flush
  -- What a user's file or a tactic prints must not be read as a reply.
  discard (IO.setStdout (← IO.getStderr))
  let first ← IO.ofExcept (Json.parse (← requests.recv))
  let (worker, commands) ← Worker.start (← field first _ "imports") (← field first _ "settings")
  reply (toJson commands)
  repeat reply (← worker.answer (← IO.ofExcept (Json.parse (← requests.recv))))

/-- This thread only reads, so that it sees the parent's end at once, even in the middle of a request. -/
unsafe def run : IO Unit := do
  initSearchPath (← getBuildDir)
  enableInitializersExecution
  let requests := (← Std.Channel.new).sync
  discard <| IO.asTask (prio := .dedicated) do
    try serve requests catch error => IO.eprintln error
    (IO.Process.forceExit 1 : IO Unit)
  let stdin ← IO.getStdin
  repeat
    let line ← stdin.getLine
    if line.isEmpty then IO.Process.forceExit 0
    requests.send line

end Covcal
