#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { InputError, messageOf } from "../errors.js";
import { EXIT } from "./exit.js";
import { summaries } from "./summaries.js";

interface CommandModule {
  define(command: Command): void;
}

/** Only the command that runs is loaded, which keeps start-up short. */
const load = (name: string): Promise<CommandModule> => import(`./commands/${name}.ts`);

async function run(args: string[]): Promise<void> {
  const program = new Command("covcal").description(manifest.description).version(manifest.version).exitOverride();
  const wanted = args[0] === "help" ? args[1] : args[0];
  for (const [name, summary] of Object.entries(summaries)) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load(name)).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

function exitCodeOf(error: unknown): number {
  // Commander has already printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  // Messages quote ids and file names, which must not drive the terminal.
  process.stderr.write(`covcal: ${messageOf(error).replace(/[^\P{Cc}\n\t]/gu, " ")}\n`);
  if (/Cannot find (package|module)/.test(messageOf(error))) {
    process.stderr.write("This needs an optional dependency: install covcal without --omit=optional.\n");
  }
  return error instanceof InputError ? EXIT.badInput : EXIT.failure;
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  process.exitCode = exitCodeOf(error);
}
