import type { CheckResult } from "../lean/types.js";
import type { Proof } from "./records.js";
import { type Proposal, restates } from "./reply.js";
import { bodyOf, type Command, declare, indent, type Theorem, wordsOf } from "./source.js";
import { type Target, withOpens } from "./target.js";

export interface Verification {
  /** Present only when the kernel accepted it for the target's own statement. */
  accepted?: Proof;
  /** Lean's errors, each under the line that it points at. */
  errors: string;
  /** The goal at each `sorry`. */
  goals: string[];
  stoppedBy?: CheckResult["stoppedBy"];
}

const CHANGED = "The theorem you proved is not the one asked for. Keep the statement exactly as given.";
const MAX_OPENS = 16;

const joined = (texts: string[]): string | undefined => texts.join("\n\n") || undefined;
const textsOf = (helpers: Command[]): string[] => helpers.map(({ text }) => text);

const isRecursive = (theorem: Theorem): boolean => {
  const words = wordsOf(theorem.value);
  return words.includes(theorem.name ?? "") && (bodyOf(theorem) === undefined || words.includes("match"));
};

/** The model's own theorem becomes a helper under a free name, from which the target must follow at once. */
function restated(theorem: Theorem, target: Target): { name: string; theorem: Theorem; closing: string } {
  const name = `${target.name.replace(/[^\p{L}\p{N}_]/gu, "")}_restated`;
  const rename = (word: string): string => (word === theorem.name ? name : word);
  const value = isRecursive(theorem) ? theorem.value.replace(/[\p{L}\p{N}_.']+/gu, rename) : theorem.value;
  // A file's target has its binders introduced already.
  const closing = target.file ? `apply ${name} <;> assumption` : `exact @${name}`;
  return { name, theorem: { ...theorem, value }, closing };
}

/** The text to put after the target's own `:=`, if the proposal was written to stand there. */
function bodyInPlace({ main }: Proposal, target: Target): string | undefined {
  if (typeof main === "string") return main;
  const recursesElsewhere = isRecursive(main) && !(target.file && main.name === target.name);
  return restates(main, target) && !recursesElsewhere ? bodyOf(main) : undefined;
}

function asWritten(proposal: Proposal, target: Target): Proof {
  const body = bodyInPlace(proposal, target);
  const helpers = textsOf(proposal.helpers);
  if (body !== undefined) return { proof: body, lemmas: joined(helpers) };
  const { name, theorem, closing } = restated(proposal.main as Theorem, target);
  return { proof: `by ${closing}`, lemmas: joined([...helpers, declare("theorem", name, theorem)]) };
}

/** One term, with each helper as a `have`. Absent when a helper is no theorem. */
function asOneTerm(proposal: Proposal, target: Target): string | undefined {
  const steps: string[] = [];
  for (const { name, theorem } of proposal.helpers) {
    if (!name || !theorem) return undefined;
    steps.push(declare("have", name, theorem));
  }
  const body = bodyInPlace(proposal, target);
  if (body !== undefined && steps.length === 0) return body;
  if (body !== undefined) steps.push(`exact ${body}`);
  else {
    const { name, theorem, closing } = restated(proposal.main as Theorem, target);
    steps.push(declare("have", name, theorem), closing);
  }
  return indent(["by", ...steps.map((step) => indent(step))].join("\n"));
}

/** Plainer spellings of an accepted proposal: a file keeps its helpers apart, and a row is best self-contained. */
function* plainer(proposal: Proposal, target: Target): Generator<Proof> {
  const { main, helpers } = proposal;
  const lemmas = joined(textsOf(helpers));
  if (typeof main !== "string" && bodyInPlace(proposal, target) === undefined && (target.file || !lemmas)) {
    const body = bodyOf(main);
    if (body) yield { proof: target.file || !main.binders ? body : `fun ${main.binders} => ${body}`, lemmas };
  }
  const proof = target.file ? undefined : asOneTerm(proposal, target);
  if (proof) yield { proof };
}

/** A header may open namespaces of a library that is not imported here. */
async function knownOpens({ opens }: Proposal, target: Target): Promise<string[]> {
  const known = [...target.opens];
  for (const name of [...new Set(opens)].slice(0, MAX_OPENS)) {
    if (known.includes(name)) continue;
    const { message = "" } = await target.check({ proof: withOpens([name], "sorry") });
    if (!/unknown namespace|expected/i.test(message)) known.push(name);
  }
  return known;
}

function refusal(result: CheckResult, sent: Proof, closesRestated: boolean): Verification {
  const { messages = [], goals = [], stoppedBy } = result;
  const inLemmas = messages.filter(({ source }) => source === "lemmas");
  // Until the model's theorem holds, errors in our own closing step say nothing new.
  const shown = closesRestated && inLemmas.length > 0 ? inLemmas : messages;
  const lines = { proof: sent.proof.split("\n"), lemmas: sent.lemmas?.split("\n") ?? [], statement: [] };
  const errors = shown.map(({ source, line, text }) => {
    if (closesRestated && source === "proof") return `${CHANGED}\n${text}`;
    return `> ${lines[source][line - 1]?.trim() ?? ""}\nerror: ${text}`;
  });
  const fallback = result.message || "Lean ran out of time or memory on this proof.";
  return { errors: errors.join("\n\n") || fallback, goals, stoppedBy };
}

/** Has Lean check a proposal against the target's statement, whatever statement the model wrote. */
export async function verify(proposal: Proposal, target: Target): Promise<Verification> {
  const accept = ({ proof, lemmas }: CheckResult): Verification => ({
    accepted: { proof: proof as string, ...(lemmas && { lemmas }) },
    errors: "",
    goals: [],
  });
  const written = asWritten(proposal, target);
  const result = await target.check(written);
  const closesRestated = bodyInPlace(proposal, target) === undefined;
  if (result.status === "proved") {
    for (const spelling of closesRestated || written.lemmas ? plainer(proposal, target) : []) {
      const plain = await target.check(spelling);
      if (plain.status === "proved") return accept(plain);
    }
    return accept(result);
  }
  const opens = result.stoppedBy ? [] : await knownOpens(proposal, target);
  const term = opens.length > 0 ? asOneTerm(proposal, target) : undefined;
  if (term === undefined) return refusal(result, written, closesRestated);
  const opened = { proof: withOpens(opens, term) };
  const retried = await target.check(opened);
  return retried.status === "proved" ? accept(retried) : refusal(retried, opened, false);
}
