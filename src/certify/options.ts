import { InputError } from "../errors.js";
import type { Observation } from "../evidence/index.js";

/** A string keeps its quotes, so that "0.1" is not mistaken for the number. */
function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export const badOption = (name: string, expected: string, value: unknown): InputError =>
  new InputError(`Expected \`${name}\` to be ${expected}, got ${shown(value)}.`);

/** A misspelt option would leave its default in force, and the caller with a promise that they did not ask for. */
export function checkOptionNames<Options extends object>(options: Options, names: readonly (keyof Options)[]): void {
  if (typeof options !== "object" || options === null || Symbol.iterator in options) {
    throw badOption("options", "an object of named options", options);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name as keyof Options));
  if (unknown !== undefined) {
    throw new InputError(`Unknown option ${JSON.stringify(unknown)}: the options are ${names.join(", ")}.`);
  }
}

export function checkProbability(name: string, value: number): void {
  // Negated so that NaN is rejected too.
  if (!(typeof value === "number" && value > 0 && value < 1)) throw badOption(name, "strictly between 0 and 1", value);
}

export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw badOption(name, `one of ${choices.join(", ")}`, value);
}

export function checkWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw badOption(name, `a whole number from ${least} to ${most}`, value);
}

/** The generator behind `evaluate` keeps 31 bits of a seed. */
export const checkSeed = (seed: number): void => checkWhole("seed", seed, 0, 2 ** 31 - 1);

export function listed(name: string, rows: readonly Observation[]): readonly Observation[] {
  if (typeof rows === "object" && rows?.[Symbol.iterator]) return rows;
  throw badOption(name, "a list of observations", rows);
}
