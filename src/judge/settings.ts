import * as z from "zod";
import { stoppingPolicySchema } from "../certify/index.js";
import type { Formalizer } from "../formalize/index.js";
import { modelSettingsSchema, samplerSettingsSchema } from "../models/index.js";
import { proverSettingsSchema } from "../prove/settings.js";
import { parseSettings } from "../settings.js";

export const FORMALIZERS = ["builtin", "blind", "per-class", "none"] as const;

/** Stated limits, far above what a run needs. */
const MAX_JOBS = 512;
const MAX_SAMPLES = 100_000;

/** Defaults are left out here, so that a role's settings override the shared ones only where they are given. */
const modelOverridesSchema = z
  .strictObject(
    Object.fromEntries(
      Object.entries(modelSettingsSchema.shape).map(([name, field]) => [
        name,
        field instanceof z.ZodDefault ? field.unwrap() : field,
      ]),
    ),
  )
  .partial() as z.ZodType<ModelOverrides, ModelOverrides>;

export type ModelOverrides = Partial<z.input<typeof modelSettingsSchema>>;

/** The options of `createJudge` that are plain data, which is also the format of a config file. */
export const settingsSchema = z.strictObject({
  /** False to go by votes alone, or a Lake project to work in. */
  lean: z
    .union([z.boolean(), z.strictObject({ project: z.string(), imports: z.array(z.string()) }).partial()])
    .optional(),
  formalizer: z.enum(FORMALIZERS).optional(),
  /** False for no cache, or its folder. */
  cache: z.union([z.boolean(), z.string().min(1)]).optional(),
  /** Lean workers; one a core by default. */
  jobs: z.int().min(1).max(MAX_JOBS).optional(),
  /** Your name for the model and settings that wrote the candidates. */
  sampler: z.string().min(1).optional(),
  /** Your name for whatever wrote the problems' own `statements`. */
  statementsSource: z.string().min(1).optional(),
  /** Label without grading conventions. */
  strict: z.boolean().optional(),
  stopEarly: z.union([z.boolean(), stoppingPolicySchema]).optional(),
  /** Draw this many candidates from the model, in place of any that a problem has. */
  sample: z.int().min(1).max(MAX_SAMPLES).optional(),
  sampling: samplerSettingsSchema.optional(),
  /** A proving agent for the classes that the tactics leave unsettled. */
  prover: proverSettingsSchema.optional(),
  /** The model for every role. */
  model: modelOverridesSchema.optional(),
  /** What differs for one role. */
  models: z
    .strictObject({ sampler: modelOverridesSchema, formalizer: modelOverridesSchema, prover: modelOverridesSchema })
    .partial()
    .optional(),
  /** Tokens for the whole run, which stops when they are spent. */
  tokenBudget: z.int().positive().optional(),
});

export type Settings = z.input<typeof settingsSchema>;
export type ModelRole = keyof NonNullable<Settings["models"]>;

export interface ObserverOptions extends Omit<Settings, "formalizer"> {
  /** A built-in kind, one of your own, or false for supplied statements only. */
  formalizer?: Settings["formalizer"] | Formalizer | false;
}

/** @throws {InputError} Naming `source` and each setting that is wrong. */
export function checkSettings(settings: unknown, source: string): Settings {
  parseSettings(settingsSchema, settings, `settings in ${source}`);
  return settings as Settings;
}
