import type { Command } from "commander";

interface CommandEntry {
  summary: string;
  /** Only the command that runs is loaded, which keeps start-up short. */
  load(): Promise<{ define(command: Command): void }>;
}

export const commands: Record<string, CommandEntry> = {};
