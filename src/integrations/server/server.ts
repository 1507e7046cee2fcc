import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { type Certificate, watchDrift } from "../../certify/index.js";
import { InputError, messageOf, ServiceError } from "../../errors.js";
import { createObserver, type Observer, type Settings } from "../../judge/index.js";
import { judgeWith } from "../certified-judge.js";
import { isLoopback } from "./access.js";
import type { Limits } from "./limits.js";
import type { Engine } from "./routes.js";

export const TOKEN_VARIABLE = "COVCAL_TOKEN";

export interface ServerOptions {
  host: string;
  /** 0 takes a free one. */
  port: number;
  token?: string;
  limits: Limits;
  settings: Settings;
  certificate?: Certificate;
  warn(message: string): void;
}

export interface RunningServer {
  url: string;
  /** Takes no more requests, lets those under way finish until `patience` settles, and ends the Lean workers. */
  close(patience: Promise<unknown>): Promise<void>;
}

/** Longer than a proxy's usual minute, so that the client is the one to drop an idle connection. */
const KEEP_ALIVE_MS = 75_000;

/** For the refusals of the requests that were cut short to reach their callers. */
const FAREWELL_MS = 1000;

async function addressOf(host: string, token: string | undefined): Promise<string> {
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    throw new InputError(`${TOKEN_VARIABLE} must be visible ASCII characters with no spaces, to fit in a header.`);
  }
  // Node would take an empty host for every address.
  if (host === "") throw new InputError("--host is empty.");
  const { address } = await lookup(host).catch((error) => {
    throw new InputError(`Cannot find the host ${host}: ${messageOf(error)}.`);
  });
  if (token === undefined && !isLoopback(address)) {
    throw new InputError(`Other machines can reach ${host}, so a token is needed: put one in ${TOKEN_VARIABLE}.`);
  }
  return address;
}

async function warmUp(observer: Observer, { settings, certificate, warn }: ServerOptions): Promise<Engine> {
  const certified = certificate && { ...judgeWith(certificate, observer), drift: watchDrift(certificate) };
  if (certificate?.certified === false) warn("the certificate certifies nothing, so every row will be an abstention.");
  const lean = settings.lean === false ? undefined : await observer.services.lean();
  // The preamble is never cached, so each of these calls starts a worker.
  await Promise.all(Array.from({ length: settings.jobs ?? availableParallelism() }, () => lean?.preamble()));
  return { settings, observer, lean, certified };
}

function closerOf(server: Server, observer: Observer): RunningServer["close"] {
  const underWay = new Set<ServerResponse>();
  server.on("request", (_, response: ServerResponse) => {
    underWay.add(response);
    response.once("close", () => underWay.delete(response));
  });
  return async (patience) => {
    const drained = once(server.close(), "close");
    for (const response of underWay) response.shouldKeepAlive = false;
    await Promise.race([drained, patience]);
    await observer.close();
    await Promise.race([drained, setTimeout(FAREWELL_MS, undefined, { ref: false })]);
    server.closeAllConnections();
    await drained;
  };
}

/**
 * Listens only once every Lean worker is ready.
 * @throws {InputError} If the address needs a token, or the certificate is of another pipeline.
 * @throws {ServiceError} If Lean is wanted and missing, or the port cannot be had.
 */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, token, limits, warn } = options;
  const address = await addressOf(host, token);
  const observer = await createObserver(options.settings);
  try {
    const [engine, { createApp }, { getRequestListener }] = await Promise.all([
      warmUp(observer, options),
      import("./app.js"),
      import("@hono/node-server"),
    ]);
    const app = createApp(engine, { limits, token, loopback: isLoopback(address), warn });
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(app.fetch));
    await once(server.listen(port, address), "listening").catch((error) => {
      throw new ServiceError(`Cannot listen: ${messageOf(error)}. Choose another --port, or 0 for a free one.`);
    });
    const url = `http://${isIPv6(address) ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`;
    return { url, close: closerOf(server, observer) };
  } catch (error) {
    await observer.close();
    throw error;
  }
}
