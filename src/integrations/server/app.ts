import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import manifest from "../../../package.json" with { type: "json" };
import { InputError, ServiceError } from "../../errors.js";
import { carriesToken, isForeign } from "./access.js";
import { Allowance } from "./allowance.js";
import { answerAll, checkBatch } from "./batch.js";
import { discardRest, parseBody } from "./body.js";
import { BODIES_HELD, type Limits } from "./limits.js";
import { describeApi } from "./openapi.js";
import { type Engine, routesOf } from "./routes.js";

export interface AppOptions {
  limits: Limits;
  token: string | undefined;
  loopback: boolean;
  /** Told of failures that are not the caller's. */
  warn(message: string): void;
}

type App = Hono<{ Bindings: HttpBindings }>;

const MB = 1_000_000;

function refuse(status: ContentfulStatusCode, message: string): never {
  throw new HTTPException(status, { message });
}

function statusOf(error: Error): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof InputError) return 400;
  return error instanceof ServiceError ? 503 : 500;
}

export function createApp(engine: Engine, { limits, token, loopback, warn }: AppOptions): App {
  const app: App = new Hono();
  const routes = routesOf(engine);
  const queues = new Map<string, Allowance>();
  const maxSize = limits.maxBody * MB;
  const bodies = new Allowance(BODIES_HELD * maxSize, "bytes of requests");
  const trusted = (c: Context): boolean => token === undefined || carriesToken(c.req.header("authorization"), token);

  app.onError((error, c) => {
    const status = statusOf(error);
    if (status >= 500 && !c.req.raw.signal.aborted) warn(`${c.req.path}: ${error.message}`);
    if (status === 401) c.header("WWW-Authenticate", "Bearer");
    if (status === 429 || status === 503) c.header("Retry-After", "1");
    return c.json({ error: error.message }, status);
  });
  app.notFound((c) => {
    const error = `No such route. POST to ${Object.keys(routes).join(", ")}, or GET /health or /openapi.json.`;
    return c.req.path in routes ? c.json({ error: "Use POST." }, 405, { Allow: "POST" }) : c.json({ error }, 404);
  });

  app.use(async (c, next) => {
    await next();
    await discardRest(c.env.incoming);
  });
  app.use((c, next) => {
    if (loopback && isForeign(c.req.header("host"), c.req.header("origin"))) {
      refuse(403, "This server answers programs on its own machine: the Host or Origin header names another.");
    }
    return next();
  });
  app.get("/health", (c) => {
    if (!trusted(c)) return c.json({ status: "ok" });
    const queued = Object.fromEntries([...queues].map(([path, { used }]) => [path, used]));
    return c.json({ status: "ok", version: manifest.version, queued, drift: engine.certified?.drift.report().warning });
  });
  app.use((c, next) => (trusted(c) ? next() : refuse(401, "Send the server's token as `Authorization: Bearer …`.")));
  app.get("/openapi.json", (c) => c.json(describeApi(routes, limits, token !== undefined)));

  // A body of unstated length may turn out to be the largest.
  app.post("*", (c, next) => bodies.lend(Math.min(maxSize, Number(c.req.header("content-length") ?? maxSize)), next));
  app.post(
    "*",
    bodyLimit({ maxSize, onError: () => refuse(413, `The body is past the limit of ${limits.maxBody} MB.`) }),
  );

  for (const [path, { row, answer, concurrency }] of Object.entries(routes)) {
    if (typeof answer === "string") {
      app.post(path, () => refuse(409, `This server has no ${path}: ${answer}.`));
      continue;
    }
    const queue = new Allowance(limits.maxQueue, `rows for ${path}`);
    queues.set(path, queue);
    app.post(path, async (c) => {
      const body = parseBody(await c.req.arrayBuffer());
      const rows = checkBatch(Array.isArray(body) ? body : [body], row, limits.maxBatch);
      const { signal } = c.req.raw;
      const results = await queue.lend(rows.length, () => answerAll(rows, answer, { concurrency, signal }));
      return c.json(Array.isArray(body) ? results : results[0]);
    });
  }
  return app;
}
