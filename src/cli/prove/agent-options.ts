import { type Command, InvalidArgumentError, Option } from "commander";
import { AGENTS, MEMORY_MODES, type ProverSettings, proverSettingsSchema, TOOLS } from "../../prove/settings.js";
import { given, positiveInteger, repeatable } from "../options.js";

export type AgentFlags = Omit<ProverSettings, "leansearchUrl" | "tavilyUrl">;

const OWN_FLAGS = { ax: ["memory", "history", "tools"], oprover: ["proofs", "topK"] } as const;

function toolList(text: string): AgentFlags["tools"] {
  const { data, error } = proverSettingsSchema.shape.tools.safeParse(text === "none" ? [] : text.split(","));
  if (error) throw new InvalidArgumentError(`Expected none, or some of ${TOOLS.join(",")}.`);
  return data;
}

export function addAgentOptions(command: Command): void {
  const { agent, rounds, width, tokens, memory, history, tools, topK } = proverSettingsSchema.parse({});
  command
    .optionsGroup("Proving agent:")
    .addOption(new Option("--agent <design>", `the agent's design (default: ${agent})`).choices(AGENTS))
    .option("--rounds <n>", `depth: the most attempts in a rollout (default: ${rounds})`, positiveInteger)
    .option("--width <n>", `independent rollouts on a theorem (default: ${width})`, positiveInteger)
    .option(
      "--tokens <n>",
      `the agent's budget for a rollout, or an observed problem (default: ${tokens})`,
      positiveInteger,
    )
    .option("--no-review", "ax: do not have the model review what the kernel accepts")
    .addOption(
      new Option("--memory <mode>", `ax: what is kept of earlier attempts (default: ${memory})`).choices(MEMORY_MODES),
    )
    .option("--history <n>", `ax: the attempts that --memory history shows (default: ${history})`, positiveInteger)
    .option(
      "--tools <list>",
      `ax: none, or some of ${TOOLS.join(",")}; only local stays offline (default: ${tools})`,
      toolList,
    )
    .option("--proofs <file>", "oprover: JSONL of { statement, proof } for the memory; may be repeated", repeatable)
    .option("--top-k <n>", `oprover: the proofs retrieved for a theorem (default: ${topK})`, (text) =>
      text === "0" ? 0 : positiveInteger(text),
    )
    .optionsGroup("Options:");
}

/** `base` with the flags that were given laid over it. */
export function withAgentFlags(flags: AgentFlags, base: ProverSettings = {}): ProverSettings {
  const { agent, rounds, width, tokens, memory, history, tools, proofs, topK } = flags;
  const review = flags.review === false ? false : undefined;
  const settings = {
    ...base,
    ...given({ agent, rounds, width, tokens, review, memory, history, tools, proofs, topK }),
  };
  const other = settings.agent === "oprover" ? "ax" : "oprover";
  for (const name of OWN_FLAGS[other]) {
    if (flags[name] === undefined) continue;
    process.stderr.write(`covcal: --${name === "topK" ? "top-k" : name} has no effect without --agent ${other}.\n`);
  }
  return settings;
}
