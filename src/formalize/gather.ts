import { type Evidence, STATUSES } from "../evidence/observation.js";
import { REASONS } from "./faithfulness.js";
import { Inquiry, remember } from "./inquiry.js";
import { predicateText, readPredicate } from "./predicate.js";
import { tryDraft } from "./trial.js";
import type { Draft, EvidenceSources, FormalizeTask } from "./types.js";

/** Changes whenever the same statements and answers can give other evidence. */
export const FORMALIZE_VERSION = 1;

/** As in the paper. */
const CLASSES_FORMALIZED = 4;

/**
 * Gives a function from one problem's classes, heaviest first, to the evidence on each. It can be called again as the
 * classes grow, and asks neither the formalizer nor Lean anything twice.
 */
export function evidenceGatherer(sources: EvidenceSources): (answers: string[]) => Promise<Evidence[]> {
  const { problem, statements = [], lean, prover } = sources;
  const formalizer = statements.length > 0 ? undefined : sources.formalizer;
  const inquiry = new Inquiry(lean, prover);
  const written = new Map<string, Promise<Draft[]>>();

  async function draftsFor(answer?: string): Promise<Draft[]> {
    if (!formalizer) return statements.map((predicate) => ({ predicate }));
    return remember(written, answer ?? "", () => formalizer.formalize({ problem, answer, ...toolsOf(inquiry) }));
  }

  async function weigh(drafts: Draft[], answers: string[]): Promise<Evidence[]> {
    const trials: Evidence[][] = [];
    // In turn, so that a prover's budget is spent in the same order on every run.
    for (const draft of drafts) trials.push(await tryDraft(draft, answers, problem, inquiry));
    return answers.map((_, index) => combine(trials.map((trial) => trial[index] as Evidence)));
  }

  return async (answers) => {
    const heaviest = answers.slice(0, CLASSES_FORMALIZED);
    const evidence: Evidence[] = [];
    if (formalizer?.perClass) {
      const drafts = await Promise.all(heaviest.map((answer) => draftsFor(answer)));
      for (const [index, answer] of heaviest.entries()) evidence.push(...(await weigh(drafts[index] ?? [], [answer])));
    } else if (heaviest.length > 0) {
      evidence.push(...(await weigh(await draftsFor(), heaviest)));
    }
    return answers.map((_, index) => evidence[index] ?? { status: "unformalized" });
  };
}

/** Lean's evidence on each of a problem's classes, given heaviest first. */
export function gatherEvidence({ answers, ...sources }: EvidenceSources & { answers: string[] }): Promise<Evidence[]> {
  return evidenceGatherer(sources)(answers);
}

function toolsOf(inquiry: Inquiry): Pick<FormalizeTask, "typeError" | "hasMathlib"> {
  async function typeError(source: string): Promise<string | undefined> {
    const predicate = readPredicate(source);
    if (!predicate) return "Expected one term `fun answer : T => …`, with its brackets and comments closed.";
    return inquiry.typeError(predicateText(predicate));
  }
  return { typeError, hasMathlib: async () => (await typeError("fun answer : ℝ => answer = answer")) === undefined };
}

/** The best of several statements' evidence on one answer, unless they disagree. */
function combine(pieces: Evidence[]): Evidence {
  const rank = ({ status, setAside }: Evidence): number => 2 * STATUSES.indexOf(status) + (setAside ? 0 : 1);
  const [best = { status: "unformalized" }] = pieces.toSorted((first, second) => rank(first) - rank(second));
  const stoppedBy = pieces.find((piece) => piece.stoppedBy)?.stoppedBy;
  const isDisputed = best.status === "proved" && pieces.some(({ status }) => status === "refuted");
  const evidence: Evidence = isDisputed
    ? { status: "typechecked", statement: best.statement, setAside: REASONS.disputed }
    : best;
  return stoppedBy ? { ...evidence, stoppedBy } : evidence;
}
