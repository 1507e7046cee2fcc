import { type Evidence, evidenceSchema } from "../evidence/observation.js";
import type { CheckResult } from "../lean/types.js";
import {
  divisorsAreNonzero,
  flawOf,
  formOf,
  hasTolerance,
  isLight,
  isOnlyMember,
  mayTruncate,
  namedValues,
  numeralsOf,
  REASONS,
} from "./faithfulness.js";
import { type Instance, instantiate } from "./fit.js";
import { applied, type Inquiry, isSettled } from "./inquiry.js";
import { onSignedSquare, overRationals, type Predicate, predicateText, readPredicate } from "./predicate.js";
import { fartherNumbers, perturb, render, spell, type Term } from "./terms.js";
import type { Draft } from "./types.js";

/** One answer under one predicate. */
interface Case extends Instance {
  result: CheckResult;
  /** The proof came from a model, so the tactics' failure on other answers says little about it. */
  offered?: boolean;
}

type Objection = Pick<Evidence, "setAside" | "stoppedBy">;

/** Numerals of a predicate that are tried as other answers. */
const MAX_NUMERALS = 6;

/** What one predicate shows about each answer, after the faithfulness checks. */
export async function tryDraft(
  draft: Draft,
  answers: string[],
  problem: string,
  inquiry: Inquiry,
): Promise<Evidence[]> {
  const predicate = readPredicate(draft.predicate);
  if (!predicate) return answers.map(() => ({ status: "illtyped" }));
  const slots = await runTactics(
    answers.map((answer) => instantiate(predicate, answer, problem)),
    inquiry,
  );
  const cases = slots.filter((slot) => slot !== null);
  const flaw = flawOf(predicate);
  if (!flaw) await seekProof(cases, draft.proof, inquiry);
  const general = flaw ? { setAside: flaw } : await objectionToPredicate(predicate, cases, inquiry);
  return Promise.all(
    slots.map(async (slot): Promise<Evidence> => {
      if (!slot) return { status: "unformalized" };
      const { result } = slot;
      const evidence = evidenceSchema.parse({ ...result, statement: statementOf(slot) });
      const objection = isSettled(result) ? (general ?? (await objectionToCase(slot, inquiry))) : undefined;
      return objection ? { status: "typechecked", statement: evidence.statement, ...objection } : evidence;
    }),
  );
}

function statementOf({ predicate, term }: Instance): string {
  return applied(predicateText(predicate), render(term, predicate.typeText));
}

function checkTerms(predicate: Predicate, terms: Term[], inquiry: Inquiry): Promise<CheckResult[]> {
  return inquiry.checkTerms(
    predicateText(predicate),
    terms.map((term) => render(term, predicate.typeText)),
  );
}

/** Answers that share a predicate go to Lean together, so that its closed parts are evaluated once. */
async function runTactics(instances: (Instance | null)[], inquiry: Inquiry): Promise<(Case | null)[]> {
  const waiting = new Set(instances.filter((instance) => instance !== null));
  const cases = new Map<Instance | null, Case>();
  for (const { predicate } of waiting) {
    const group = [...waiting].filter((other) => other.predicate.binder === predicate.binder);
    const terms = group.map(({ term }) => term);
    const results = await checkTerms(predicate, terms, inquiry);
    for (const [index, instance] of group.entries()) {
      cases.set(instance, { ...instance, result: results[index] as CheckResult });
      waiting.delete(instance);
    }
  }
  return instances.map((instance) => cases.get(instance) ?? null);
}

/** Where the tactics proved nothing: the draft's own proof on every open case, then the prover, heaviest first. */
async function seekProof(cases: Case[], proof: string | undefined, inquiry: Inquiry): Promise<void> {
  const anyProved = (): boolean => cases.some(({ result }) => result.status === "proved");
  const open = cases.filter(({ result }) => result.status === "typechecked" || result.status === "timeout");
  const take = (each: Case, result: CheckResult | null): void => {
    if (result && isSettled(result)) Object.assign(each, { result, offered: true });
    else if (result?.stoppedBy) each.result = { ...each.result, stoppedBy: result.stoppedBy };
  };
  if (proof !== undefined && !anyProved()) {
    for (const each of open) take(each, await inquiry.check({ statement: statementOf(each), proof }));
  }
  for (const each of open) {
    if (!anyProved()) take(each, await inquiry.search(statementOf(each)));
  }
}

/** A fault of the predicate, which voids its refutations with its proofs. */
async function objectionToPredicate(
  predicate: Predicate,
  cases: Case[],
  inquiry: Inquiry,
): Promise<Objection | undefined> {
  const proved = cases.filter(({ result }) => result.status === "proved");
  if (new Set(proved.map(statementOf)).size > 1) return { setAside: REASONS.weak };
  if (proved[0]) return objectionToProof(proved[0], cases, inquiry);
  if (!cases.some(({ result }) => result.status === "refuted") || formOf(predicate) === "definition") return undefined;
  // A square root is a fit answer too, though no rational one exists.
  const widest = (predicate.typeText === "ℚ" && onSignedSquare(predicate)) || predicate;
  const statement = `∀ other : ${widest.typeText}, ¬${applied(predicateText(widest), "other")}`;
  return objection([await inquiry.check({ statement })], "proved", REASONS.unsatisfiable);
}

/** A proof must discriminate: neither the tactics nor the proof itself may prove a perturbed answer. */
async function objectionToProof(proved: Case, cases: Case[], inquiry: Inquiry): Promise<Objection | undefined> {
  const { predicate, term, result, offered } = proved;
  const form = formOf(predicate);
  if (form === "definition" || form === "unique") return undefined;
  if (form === "member") {
    // Put so that it usually holds: a false claim is evaluated twice.
    const only = await inquiry.checkTerms(isOnlyMember(predicate), [render(term, predicate.typeText)]);
    if (only.every(isSettled)) return objection(only, "refuted", REASONS.weak);
  }
  const isRefuted = (other: Case): boolean => other.predicate === predicate && other.result.status === "refuted";
  if (form === "conclusion" && cases.some(isRefuted)) return undefined;
  const rivals = perturb(term, hasTolerance(predicate)).slice(0, form === "conclusion" ? 1 : undefined);
  const results = await checkTerms(predicate, rivals, inquiry);
  const unsettled = offered ? rivals.filter((_, index) => !isSettled(results[index] as CheckResult)) : [];
  for (const rival of unsettled) {
    const statement = statementOf({ predicate, term: rival });
    const { proof = "", lemmas } = result;
    // A proof from contradictory hypotheses may still name the answer on its way.
    const renamed = (text: string): string =>
      text.replace(/(?<![\w.])\d+(?![\w.])/g, (numeral) => (numeral === spell(term) ? `(${spell(rival)})` : numeral));
    results.push(await inquiry.check({ statement, proof, lemmas }));
    results.push(await inquiry.check({ statement, proof: renamed(proof), lemmas: lemmas && renamed(lemmas) }));
  }
  const wider = form === "open" && !results.some(({ status }) => status === "proved") && anotherFits(proved);
  if (wider) results.push(await inquiry.check({ statement: wider, proof: "by decide +kernel" }));
  return objection(results, "proved", REASONS.weak);
}

/** The claim that one of many other numbers fits too, where that is quick to decide. */
function anotherFits({ predicate, term }: Instance): string | null {
  if (term.kind !== "number" || !isLight(predicate)) return null;
  const { typeText } = predicate;
  const others = [...namedValues(predicate), ...fartherNumbers(term, numeralsOf(predicate).slice(0, MAX_NUMERALS))];
  const fits = applied(predicateText(predicate), "other");
  return `∃ other ∈ ([${others.join(", ")}] : List ${typeText}), other ≠ ${render(term, typeText)} ∧ ${fits}`;
}

/** Lean's arithmetic is total, and says things about one answer that the problem's arithmetic does not. */
async function objectionToCase({ predicate, term, result }: Case, inquiry: Inquiry): Promise<Objection | undefined> {
  const nonzero = result.status === "proved" ? divisorsAreNonzero(predicate) : null;
  if (nonzero) {
    const results = await inquiry.checkTerms(nonzero, [render(term, predicate.typeText)]);
    const found = objection(results, "refuted", REASONS.dividesByZero);
    if (found) return found;
  }
  if (!mayTruncate(predicate)) return undefined;
  // Where the text is ill typed over ℚ, as with `%`, whole numbers were meant.
  const results = await checkTerms(overRationals(predicate), [term], inquiry);
  return objection(results, result.status === "proved" ? "refuted" : "proved", REASONS.truncates);
}

function objection(results: CheckResult[], damning: Evidence["status"], setAside: string): Objection | undefined {
  if (results.some(({ status }) => status === damning)) return { setAside };
  // Otherwise a busy machine would let through what a quiet one stops.
  const stoppedBy = results.find((result) => result.stoppedBy)?.stoppedBy;
  return stoppedBy && { setAside: REASONS.unfinished, stoppedBy };
}
