import Covcal.Imports
/-! The allow-list that untrusted syntax must pass before it is elaborated.

Elaboration runs code only through keywords (`run_tac`, `by_elab`, `include_str`, `native_decide`, …), attributes and
tactic configurations. So every keyword must be listed here, or be a macro whose expansion passes. -/
open Lean Elab

namespace CovcalWorker.Guard

private def words (text : String) : List String := (text.split Char.isWhitespace).toStringList

/-- No `rec` or `where`: they would let a proof declare compiled code, which other elaborators can be made to run. -/
private def termWords := words "fun λ forall exists let have haveI letI show from suffices by if bif then else match
  with nomatch nofun calc this Type Sort Prop sorry admit do for in mut return unless break continue matches at
  open scoped theorem lemma private protected termination_by decreasing_by structural nat_lit"

private def coreTactics := words "intro intros rintro exact apply refine refine' rfl rfl' apply_rfl eq_refl ac_rfl ac_nf
  trivial decide omega lia grind grobner cutsat grind_order grind_linarith simp simp_all simpa dsimp simp_arith simp_wf
  only using rw rwa erw rewrite unfold delta change cases rcases obtain induction generalizing fun_induction fun_cases
  case case' next constructor left right exfalso contradiction assumption split subst subst_vars subst_eqs injection
  injections specialize generalize revert clear rename rename_i replace funext ext ext1 congr symm symm_saturate by_cases
  classical first try repeat repeat' iterate all_goals any_goals focus skip done stop fail solve rotate_left rotate_right
  norm_cast push_cast exact_mod_cast assumption_mod_cast apply_mod_cast rw_mod_cast mod_cast infer_instance and_intros
  conv lhs rhs arg enter pattern occs whnf zeta reduce equals tactic solve_by_elim apply_assumption apply_rules
  false_or_by_contra with_reducible with_unfolding_all decreasing_tactic get_elem_tactic unhygienic expose_names
  extract_lets lift_lets config disch discharger exact? apply? rw? simp? simp_all? simpa? dsimp? grind?
  usr gen eager clear_value repeat1' have' let' trace_state show_term guard_target guard_hyp
  with_reducible_and_instances simp_match fail_if_success"

private def mathlibTactics := words "norm_num norm_num1 linarith linarith! nlinarith nlinarith! ring ring! ring1 ring_nf
  ring_nf! aesop positivity field_simp field linear_combination gcongr bound abel abel_nf group noncomm_ring module tauto
  use use! by_contra by_contra! by_cases! contrapose contrapose! push_neg push interval_cases fin_cases mod_cases
  split_ifs cases' induction' set choose choose! wlog lift to zify qify rify simp_rw nth_rw nth_rewrite conv_lhs conv_rhs
  convert convert_to congr! trans absurd swap pick_goal on_goal apply_fun filter_upwards continuity fun_prop measurability
  compute_degree compute_degree! monicity order rel mono peel tfae_have tfae_finish beta_reduce cancel_denoms
  reduce_mod_char nontriviality observe rsuffices existsi fconstructor exacts Type* Sort*"

/-- Built once, at import. The interpreter would work out a `def` again in each new task. -/
private initialize allowedWords : Std.HashSet String ← pure (.ofList (termWords ++ coreTactics ++ mathlibTactics))

private def allowedToken (token : String) : Bool :=
  allowedWords.contains token || !(token.any Char.isAlpha || token.contains '`' || token == "@[")

/-- These make the elaborator and the kernel run compiled code. -/
private def runsCode : Name → Bool
  | .str _ last => ["reduceBool", "reduceNat", "ofReduceBool", "ofReduceNat"].contains last
  | _ => false

/-- A configuration is compiled and run, so it may hold only names, numerals, lists, `.pos`, `.neg` and `{ field := value }`. -/
private partial def plainConfiguration : Syntax → Bool
  | .ident _ _ name _ => name.eraseMacroScopes.components.all (· != `native)
  | .node _ ``Parser.Term.app args =>
    args[0]!.isOfKind ``Parser.Term.dotIdent && [`pos, `neg].contains args[0]![1].getId && args.all plainConfiguration
  | .node _ kind args => kind == numLitKind || args.all plainConfiguration
  | .atom _ token => ["(", ")", "{", "}", "[", "]", ":=", ",", ".", "+", "-", "config"].contains token
  | .missing => true

private def isConfiguration (stx : Syntax) : Bool :=
  (stx.getKind matches .str _ "configItem") || stx.getArgs.any (·.isToken "config")

/-- The expansion of syntax whose whole meaning is one macro. -/
private def expansion? (stx : Syntax) : TermElabM (Option Syntax) := do
  let env ← getEnv
  let kind := stx.getKind
  let elaborated := !(Term.termElabAttribute.getEntries env kind).isEmpty
    || !(Tactic.tacticElabAttribute.getEntries env kind).isEmpty
  let [only] := macroAttribute.getValues env kind | return none
  if elaborated then return none
  try some <$> liftMacroM (only stx) catch _ => return none

/-- Throws at the first piece of `stx` that is not allowed. -/
partial def check (stx : Syntax) : TermElabM Unit := do
  match stx with
  | .ident _ _ name _ =>
    if runsCode name.eraseMacroScopes then throwErrorAt stx "`{name}` is not allowed: it trusts compiled code"
  | .node _ kind args =>
    if args.isEmpty || isLitKind kind then return
    if isConfiguration stx && !plainConfiguration stx then
      throwErrorAt stx "this configuration is not allowed: only names and numerals are, and not `native`"
    for arg in args do
      if let .atom _ token := arg then
        unless allowedToken token do
          let some expanded ← expansion? stx | throwErrorAt arg "`{token}` is not allowed here"
          return ← withRef stx (withIncRecDepth (check expanded))
    args.forM check
  | _ => return

end CovcalWorker.Guard
