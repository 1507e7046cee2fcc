import type { Evidence, Problem } from "../evidence/index.js";
import {
  blindFormalizer,
  builtinFormalizer,
  evidenceGatherer,
  FORMALIZE_VERSION,
  type Formalizer,
  perClassFormalizer,
} from "../formalize/index.js";
import type { Services } from "./services.js";
import type { ObserverOptions } from "./settings.js";

/** Lean's evidence about each of a problem's answers, heaviest first. It may be asked again as the answers grow. */
export type Gather = (answers: string[]) => Promise<Evidence[]>;

export interface EvidenceStage {
  /** This stage's part of the pipeline. */
  identity: Record<"statements" | "formalizer" | "prover" | "lean", unknown>;
  /** It is shown no reference and no label. */
  open(problem: Pick<Problem, "problem" | "statements">): Gather;
}

function formalizerOf({ formalizer = "builtin" }: ObserverOptions, services: Services): Formalizer | undefined {
  switch (formalizer) {
    case false:
    case "none":
      return undefined;
    case "builtin":
      return builtinFormalizer;
    case "blind":
      return blindFormalizer(services.model("formalizer"));
    case "per-class":
      return perClassFormalizer(services.model("formalizer"));
    default:
      return formalizer;
  }
}

/** @throws {ServiceError} If there is no Lean. */
export async function createEvidenceStage(options: ObserverOptions, services: Services): Promise<EvidenceStage> {
  const formalizer = formalizerOf(options, services);
  const lean = await services.lean();
  const prover =
    options.prover &&
    (await (
      await import("../prove/index.js")
    ).createProblemProver(options.prover, { lean, model: services.model("prover"), store: services.store }));
  return {
    identity: {
      statements: options.statementsSource ?? null,
      formalizer: formalizer?.identity ?? null,
      prover: prover?.identity ?? null,
      lean: { ...(await lean.identity()), faithfulness: FORMALIZE_VERSION },
    },
    open: ({ problem, statements }) =>
      evidenceGatherer({ problem, statements, formalizer, lean, prover: prover?.open() }),
  };
}
