import type { Command } from "commander";
import { workOn } from "../../integrations/queue/index.js";
import { createObserver } from "../../judge/index.js";
import { reportUsage } from "../model-options.js";
import { addPipelineOptions, type PipelineFlags, settingsOf } from "../observe-options.js";
import { addExample } from "../options.js";
import { notify } from "../progress.js";

export function define(command: Command): void {
  command.requiredOption("--queue <url>", "the Redis that `covcal observe --queue` sends its problems to");
  addPipelineOptions(command);
  addExample(command, "covcal worker --queue redis://localhost:6379 --sampler my-model");
  command.action(work);
}

async function work(flags: PipelineFlags & { queue: string }): Promise<void> {
  const observer = await createObserver(await settingsOf(flags));
  const stopping = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopping.abort());
  try {
    await workOn(flags.queue, observer, { signal: stopping.signal, notify });
    reportUsage(observer.services);
  } finally {
    await observer.close();
  }
}
