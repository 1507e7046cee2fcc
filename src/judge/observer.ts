import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { ANSWER_ENGINE_VERSION } from "../answers/index.js";
import { DEFAULT_STOPPING, stoppingPolicySchema } from "../certify/index.js";
import { InputError } from "../errors.js";
import {
  type Candidate,
  firstIssue,
  type Observation,
  type Pipeline,
  type Problem,
  parseToFirstFault,
  problemSchema,
} from "../evidence/index.js";
import { createSampler } from "../models/index.js";
import { drawn, poll, recorded } from "./poll.js";
import { openServices, type Services } from "./services.js";
import { checkSettings, type ObserverOptions } from "./settings.js";

/** Under the `sample` option a problem needs no candidates. */
export type ProblemInput = Problem | Pick<Problem, "id" | "problem" | "reference" | "statements">;

export interface Observed {
  observation: Observation;
  /** The candidates that it rests on. */
  candidates: Candidate[];
}

export interface Observer {
  /** What every observation from this observer records about its making. */
  readonly pipeline: Pipeline;
  /** How many candidates it draws for a problem, if it draws them. */
  readonly sample: number | undefined;
  /** How many problems to have under way, to keep Lean and the models busy. */
  readonly concurrency: number;
  readonly services: Services;
  observe(problem: ProblemInput): Promise<Observed>;
  close(): Promise<void>;
}

const bareProblemSchema = problemSchema.partial({ candidates: true });

/** A row's own fields of these names are not carried along: the observation gives them another meaning. */
const OWN_FIELDS = new Set(["id", "candidates", "statements", "classes", "samples", "offered", "supplied", "pipeline"]);

/** More than any server's usual batch, as requests wait in the client's own queue anyway. */
const MODEL_CONCURRENCY = 64;

const idOf = ({ id, problem }: ProblemInput): Observation["id"] =>
  id ?? createHash("sha256").update(problem).digest("hex").slice(0, 16);

function checkOptions({ formalizer, ...options }: ObserverOptions): void {
  const custom = typeof formalizer === "object" && typeof formalizer?.formalize === "function";
  checkSettings({ ...options, formalizer: custom || formalizer === false ? undefined : formalizer }, "the options");
  if (options.lean === false && (options.prover || custom || formalizer === "blind" || formalizer === "per-class")) {
    throw new InputError("A formalizer or a proving agent needs Lean: choose either it or --no-lean.");
  }
  if (options.sample !== undefined && options.sampler !== undefined) {
    throw new InputError("--sampler names the source of recorded candidates; under --sample it is already known.");
  }
}

/** @throws {ServiceError} If Lean is wanted and missing. */
export async function createObserver(options: ObserverOptions = {}): Promise<Observer> {
  checkOptions(options);
  const { sample, stopEarly, jobs = availableParallelism() } = options;
  const services = openServices(options);
  const sampler = sample === undefined ? undefined : createSampler(services.model("sampler"), options.sampling);
  const policy = stopEarly ? stoppingPolicySchema.parse(stopEarly === true ? DEFAULT_STOPPING : stopEarly) : undefined;
  const stage =
    options.lean === false
      ? undefined
      : await (await import("./evidence-stage.js")).createEvidenceStage(options, services);
  const pipeline: Pipeline = {
    sampler: sampler?.identity ?? options.sampler ?? null,
    stopping: policy ?? null,
    answers: { version: ANSWER_ENGINE_VERSION, grading: options.strict ? "strict" : "lenient" },
    lean: null,
    statements: null,
    formalizer: null,
    prover: null,
    ...stage?.identity,
  };
  const usesModel = Object.keys(services.usage()).length > 0;
  const modelConcurrency = Math.max(MODEL_CONCURRENCY, options.model?.concurrency ?? 0);

  return {
    pipeline,
    sample,
    services,
    concurrency: (stage ? 4 * jobs : 1) + (usesModel ? modelConcurrency : 0),
    close: services.close,
    async observe(input) {
      const { data: row, error } = parseToFirstFault(sampler ? bareProblemSchema : problemSchema, input);
      if (error)
        throw new InputError(`Bad problem ${JSON.stringify(input?.id) ?? "with no id"}: ${firstIssue(error)}.`);
      const { problem, statements } = row;
      const source = sampler && sample ? drawn(sampler, problem, sample) : recorded(row.candidates ?? []);
      const { classes, candidates, samples } = await poll(source, stage?.open({ problem, statements }), policy);
      const observation: Observation = {
        id: idOf(row),
        classes,
        samples,
        ...(policy && { offered: source.offered }),
        ...(stage && statements?.length ? { supplied: true } : {}),
        ...Object.fromEntries(Object.entries(row).filter(([field]) => !OWN_FIELDS.has(field))),
        pipeline,
      };
      return { observation, candidates };
    },
  };
}
