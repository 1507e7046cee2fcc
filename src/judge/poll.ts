import { groupAnswers } from "../answers/index.js";
import { type StoppingPolicy, shouldStop } from "../certify/index.js";
import { InputError } from "../errors.js";
import { type AnswerClass, type Candidate, candidateWeights, sumWeights } from "../evidence/index.js";
import type { Sampler } from "../models/index.js";
import type { Gather } from "./evidence-stage.js";

/** A problem's candidates, recorded or still to be drawn. */
export interface CandidateSource {
  count: number;
  offered: number;
  take(from: number, to: number): Candidate[] | Promise<Candidate[]>;
}

export interface Poll {
  classes: AnswerClass[];
  /** The candidates used, and their summed weight. */
  candidates: Candidate[];
  samples: number;
}

/** Past this many candidates the policy is asked at ever longer steps, so that regrouping stays linear in all. */
const SINGLE_STEPS = 32;

const weightOf = (candidates: Candidate[]): number => sumWeights(candidateWeights(candidates));

export function recorded(candidates: Candidate[]): CandidateSource {
  const offered = weightOf(candidates);
  if (offered === Number.POSITIVE_INFINITY) throw new InputError("The sum of the candidates' weights is not finite.");
  return { count: candidates.length, offered, take: (from, to) => candidates.slice(from, to) };
}

export function drawn(sampler: Sampler, problem: string, count: number): CandidateSource {
  return { count, offered: count, take: (from, to) => sampler.draw(problem, from, to) };
}

async function classify(candidates: Candidate[], gather: Gather | undefined): Promise<AnswerClass[]> {
  const groups = groupAnswers(candidates);
  const evidence = await gather?.(groups.map(({ answer }) => answer));
  return groups.map(({ answer, weight }, rank) => ({ answer, weight, status: "unformalized", ...evidence?.[rank] }));
}

/** Takes all the candidates, or under a policy only as many as it asks for, and returns their classes. */
export async function poll(source: CandidateSource, gather?: Gather, policy?: StoppingPolicy): Promise<Poll> {
  const { count, offered } = source;
  let candidates: Candidate[] = [];
  for (;;) {
    const taken = candidates.length;
    const step = policy ? Math.max(1, Math.floor((2 * taken) / SINGLE_STEPS)) : count;
    candidates = candidates.concat(await source.take(taken, Math.min(count, taken + step)));
    const classes = await classify(candidates, gather);
    const samples = weightOf(candidates);
    if (taken + step >= count || shouldStop({ classes, used: samples, offered }, policy)) {
      return { classes, candidates, samples };
    }
  }
}
