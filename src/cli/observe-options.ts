import { type Command, Option } from "commander";
import { checkSettings, FORMALIZERS, type Settings } from "../judge/index.js";
import { addLeanOptions, type LeanFlags, withLeanFlags } from "./lean-options.js";
import { addModelOptions, configuredSettings, type ModelFlags, overridden } from "./model-options.js";
import { given, positiveInteger } from "./options.js";
import { type AgentFlags, addAgentOptions, withAgentFlags } from "./prove/agent-options.js";

export interface PipelineFlags
  extends LeanFlags,
    ModelFlags,
    AgentFlags,
    Pick<Settings, "formalizer" | "sample" | "sampler" | "statementsSource" | "strict"> {
  lean?: boolean;
  stopEarly?: boolean;
  prompt?: string;
  formalizerModel?: string;
  formalizerBaseUrl?: string;
  proverModel?: string;
  proverBaseUrl?: string;
}

/** The flags that make up a pipeline. A certificate holds only for runs with the same ones. */
export function addPipelineOptions(command: Command): void {
  command
    .optionsGroup("Pipeline:")
    .option("--no-lean", "go by votes alone")
    .option("--sampler <name>", "your name for the model and settings that wrote the candidates")
    .option("--sample <k>", "draw k candidates for each problem from --model", positiveInteger)
    .option("--prompt <text>", "the prompt for --sample, with {problem} where the problem goes")
    .option("--stop-early", "use no more candidates once a class is proved or leads by enough")
    .option("--strict", "label without grading conventions (rounding, units, percent, names)")
    .option("--statements-source <name>", "your name for whatever wrote the supplied statements")
    .addOption(
      new Option("--formalizer <kind>", "what states a problem that has no statement (default: builtin)").choices(
        FORMALIZERS,
      ),
    )
    .option("--formalizer-model <name>", "the formalizer's model, if not --model")
    .option("--formalizer-base-url <url>", "the formalizer's endpoint, if not --base-url")
    .option("--prover-model <name>", "the model of --agent, if not --model")
    .option("--prover-base-url <url>", "the endpoint of --agent, if not --base-url");
  addAgentOptions(command);
  const agent = command.options.find(({ long }) => long === "--agent");
  if (agent) agent.description = "send the classes that the tactics leave unsettled to this agent (default: none)";
  addLeanOptions(command);
  addModelOptions(command);
}

export async function settingsOf(flags: PipelineFlags): Promise<Settings> {
  const { formalizer, sample, sampler, statementsSource, strict, prompt } = flags;
  const base = withLeanFlags(flags, await configuredSettings(flags));
  const formalizerModel = given({ model: flags.formalizerModel, baseUrl: flags.formalizerBaseUrl });
  const proverModel = given({ model: flags.proverModel, baseUrl: flags.proverBaseUrl });
  const settings: Settings = {
    ...base,
    ...given({ formalizer, sample, sampler, statementsSource, strict }),
    ...(flags.lean === false && { lean: false }),
    ...(flags.stopEarly && { stopEarly: base.stopEarly || true }),
    ...((flags.agent || base.prover) && { prover: withAgentFlags(flags, base.prover) }),
    sampling: { ...base.sampling, ...given({ prompt }) },
    models: {
      ...base.models,
      formalizer: overridden(base.models?.formalizer, formalizerModel, base.model?.baseUrl),
      prover: overridden(base.models?.prover, proverModel, base.model?.baseUrl),
    },
  };
  return checkSettings(settings, "the flags");
}
