import { setTimeout } from "node:timers/promises";
import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_LIMITS, type Limits, startServer, TOKEN_VARIABLE } from "../../integrations/server/index.js";
import { readCertificate } from "../certificate-file.js";
import { addPipelineOptions, type PipelineFlags, settingsOf } from "../observe-options.js";
import { addExample, positiveInteger } from "../options.js";

interface Flags extends PipelineFlags, Limits {
  host: string;
  port: number;
  certificate?: string;
}

/** Within the ten seconds that `docker stop` allows. */
const GRACE_MS = 8000;

/** A body becomes one string, and V8's longest is 536 MB. */
const LARGEST_BODY = 500;

const between =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };

export function define(command: Command): void {
  const { maxBody, maxBatch, maxQueue } = DEFAULT_LIMITS;
  command
    .option("--host <address>", `any but loopback needs a token in ${TOKEN_VARIABLE}`, "127.0.0.1")
    .option("-p, --port <n>", "0 takes a free one; the address goes to stdout", between(0, 65_535), 8642)
    .option("-c, --certificate <file>", "what `covcal certify -o` wrote; /judge needs it")
    .option("--max-body <mb>", "the most megabytes in a request", between(1, LARGEST_BODY), maxBody)
    .option("--max-batch <rows>", "the most rows in a request", positiveInteger, maxBatch)
    .option("--max-queue <rows>", "the most rows under way on a route", positiveInteger, maxQueue);
  addPipelineOptions(command);
  addExample(
    command,
    "covcal serve --certificate certificate.json &",
    `curl localhost:8642/grade -d '[{"response": "0.5", "reference": "1/2"}]'`,
  );
  command.action(serve);
}

/** Its listeners stay, so that no later signal ends the process before its workers. */
const nextSignal = (): Promise<unknown> =>
  new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));

async function serve(flags: Flags): Promise<void> {
  const { host, port, maxBody, maxBatch, maxQueue } = flags;
  const server = await startServer({
    host,
    port,
    token: process.env[TOKEN_VARIABLE]?.trim() || undefined,
    // A batch that the empty queue cannot hold must be told so, not told to try again.
    limits: { maxBody, maxBatch: Math.min(maxBatch, maxQueue), maxQueue },
    settings: await settingsOf(flags),
    certificate: flags.certificate === undefined ? undefined : await readCertificate(flags.certificate),
    warn: (message) => console.error(`warning: ${message}`),
  });
  const stop = nextSignal();
  // The console ignores a closed pipe, so the server outlives whoever read its address.
  console.log(server.url);
  console.error(`Listening on ${server.url}; the routes are described at ${server.url}/openapi.json`);
  await stop;
  await server.close(Promise.race([nextSignal(), setTimeout(GRACE_MS, undefined, { ref: false })]));
}
