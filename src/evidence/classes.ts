import type { AnswerClass, Observation } from "./observation.js";
import type { Candidate } from "./problem.js";
import { shareOf, sumWeights } from "./shares.js";

/** The heaviest of the classes that pass `test`. A tie goes to the first listed, here and everywhere. */
export function heaviest<T extends { weight: number }>(
  classes: readonly T[],
  test: (candidate: T) => boolean = () => true,
): T | undefined {
  let best: T | undefined;
  for (const candidate of classes) {
    if ((best === undefined || candidate.weight > best.weight) && test(candidate)) best = candidate;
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

/** By what share of the samples one class leads another, or nothing. */
export function leadOver(observation: Observation, leader: AnswerClass, rival: AnswerClass | undefined): number {
  const { samples } = observation;
  const behind = rival ? rival.weight : 0;
  // Counts need no decimal arithmetic, and this runs for every row.
  if (samples && Number.isSafeInteger(samples) && Number.isInteger(leader.weight) && Number.isInteger(behind)) {
    return (leader.weight - behind) / samples;
  }
  return shareIn(observation, [leader.weight, -behind]);
}

/** The summed weight of the candidates that a problem came with, whether or not all were used. */
export function offeredWeight({ offered, samples, classes }: Observation): number {
  return offered ?? samples ?? sumWeights(weightsOf(classes));
}

/** The self-consistency pick: the heaviest class, whatever Lean said. */
export function plurality({ classes }: Observation): AnswerClass | undefined {
  return heaviest(classes, ({ weight }) => weight > 0);
}
