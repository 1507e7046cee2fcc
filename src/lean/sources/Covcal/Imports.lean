import Lean.Elab.Command
import Lean.Elab.Import
import Lean.Elab.SyntheticMVars
import Lean.Meta.CompletionName
import Lean.Parser.Module
import Lean.Server.InfoUtils
import Lean.Util.CollectAxioms
import Std.Sync.Channel
/-! The parts of Lean that the worker calls. Tactics are built into `lean`, and all of `Lean` takes twice as long to load. -/
