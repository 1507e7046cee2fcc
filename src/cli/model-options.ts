import type { Command } from "commander";
import { InputError, messageOf } from "../errors.js";
import { readText } from "../formats/index.js";
import { checkSettings, type Services, type Settings } from "../judge/index.js";
import { finiteNumber, given, positiveInteger } from "./options.js";

export interface ModelFlags {
  config?: string;
  model?: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  temperature?: number;
  maxTokens?: number;
  concurrency?: number;
  tokenBudget?: number;
}

export function addModelOptions(command: Command): void {
  command
    .optionsGroup("Model:")
    .option("--config <file>", "settings in YAML or JSON; flags override them")
    .option("--model <name>", "the model's name on its server")
    .option("--base-url <url>", "an OpenAI-compatible endpoint; it needs no key")
    .option("--api-key-env <name>", "the environment variable that holds the endpoint's key")
    .option("--temperature <t>", "sampling temperature (default: 0.7)", finiteNumber)
    .option("--max-tokens <n>", "the most tokens in one reply", positiveInteger)
    .option("--concurrency <n>", "the most requests in flight (default: 8)", positiveInteger)
    .option("--token-budget <n>", "stop the run after this many tokens", positiveInteger)
    .optionsGroup("Options:");
}

async function readConfig(file: string): Promise<Settings> {
  const [text, { parse }] = await Promise.all([readText(file), import("yaml")]);
  let content: unknown;
  try {
    content = parse(text, { logLevel: "error" });
  } catch (error) {
    // The later lines quote the file, where a key may have been pasted.
    throw new InputError(`${file}: ${messageOf(error).split("\n")[0]?.replace(/:$/, ".")}`);
  }
  return checkSettings(content ?? {}, file);
}

type Model = NonNullable<Settings["model"]>;

const withoutKey = ({ apiKeyEnv: _, ...rest }: Model = {}): Model => rest;

/** A model's settings with flags laid over them. The file's key is meant for the file's server, so it does not move. */
export function overridden(settings: Model | undefined, flags: Model, sharedUrl: string | undefined): Model {
  const moved = flags.baseUrl !== undefined && flags.baseUrl !== (settings?.baseUrl ?? sharedUrl);
  return { ...(moved ? withoutKey(settings) : settings), ...flags };
}

/** The config file's settings, with the model flags laid over them. */
export async function configuredSettings(flags: ModelFlags): Promise<Settings> {
  const { config, model, baseUrl, apiKeyEnv, temperature, maxTokens, concurrency, tokenBudget } = flags;
  const base = config === undefined ? {} : await readConfig(config);
  const overrides = given({ model, baseUrl, apiKeyEnv, temperature, maxTokens, concurrency });
  const shared = overridden(base.model, overrides, base.model?.baseUrl);
  // A role with no server of its own moves with the shared one.
  const roles = Object.entries(base.models ?? {}).map(([role, own]) => [
    role,
    own?.baseUrl === undefined && shared.baseUrl !== base.model?.baseUrl ? withoutKey(own) : own,
  ]);
  return { ...base, ...given({ tokenBudget }), model: shared, models: Object.fromEntries(roles) };
}

export function reportUsage(services: Services): void {
  for (const [role, usage] of Object.entries(services.usage())) {
    const { requests, cached, truncated, promptTokens, completionTokens } = usage;
    process.stderr.write(
      `${role}: ${requests} replies drawn and ${cached} cached, ${truncated} of them truncated; ` +
        `${promptTokens} prompt and ${completionTokens} completion tokens\n`,
    );
  }
}
