import type { AnswerClass, Observation } from "./observation.js";
import type { Candidate } from "./problem.js";
import { shareOf, sumWeights } from "./shares.js";

/** The heaviest of the classes that pass `test`, but for `except`. A tie goes to the first listed, everywhere. */
export function heaviest<T extends { weight: number }>(
  classes: readonly T[],
  test?: (candidate: T) => boolean,
  except?: T,
): T | undefined {
  let best: T | undefined;
  for (const candidate of classes) {
    if (candidate === except || (best !== undefined && candidate.weight <= best.weight)) continue;
    if (!test || test(candidate)) best = candidate;
  }
  return best;
}

export const weightsOf = (classes: readonly { weight: number }[]): number[] => classes.map(({ weight }) => weight);

export const candidateWeights = (candidates: readonly Candidate[]): number[] =>
  candidates.map((candidate) => (typeof candidate === "string" ? 1 : candidate.weight));

/** Whether one total is truly above another: weights that were summed or normalised elsewhere are off by a hair. */
export const exceeds = (total: number, other: number): boolean => total > other * (1 + 1e-9);

export const isProved = ({ status }: { status?: AnswerClass["status"] | undefined }): boolean => status === "proved";

/** The share of an observation's samples that some weights add up to. */
export function shareIn({ samples, classes }: Observation, weights: readonly number[]): number {
  return shareOf(weights, samples === undefined ? weightsOf(classes) : [samples]);
}

/** The number of samples where all weights are counts, as they nearly always are; else undefined. */
function sampleCount({ samples, classes }: Observation): number | undefined {
  if (samples !== undefined) return Number.isSafeInteger(samples) ? samples : undefined;
  let total = 0;
  for (const { weight } of classes) {
    if (!Number.isInteger(weight)) return undefined;
    total += weight;
  }
  return Number.isSafeInteger(total) ? total : undefined;
}

/** By what share of the samples one class leads another, or nothing. */
export function leadOver(observation: Observation, leader: AnswerClass, rival: AnswerClass | undefined): number {
  const samples = sampleCount(observation);
  const behind = rival ? rival.weight : 0;
  // Counts need no decimal arithmetic, and this runs for every row.
  if (samples && Number.isInteger(leader.weight) && Number.isInteger(behind)) {
    return (leader.weight - behind) / samples;
  }
  return shareIn(observation, [leader.weight, -behind]);
}

/** The summed weight of the candidates that a problem came with, whether or not all were used. */
export function offeredWeight(observation: Observation): number {
  const { offered, samples, classes } = observation;
  return offered ?? samples ?? sampleCount(observation) ?? sumWeights(weightsOf(classes));
}

/** The self-consistency pick: the heaviest class, whatever Lean said. */
export function plurality({ classes }: Observation): AnswerClass | undefined {
  const first = heaviest(classes);
  return first?.weight ? first : undefined;
}
