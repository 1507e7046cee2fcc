import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import type { Limits } from "./limits.js";
import type { Route } from "./routes.js";
import { errorSchema, healthSchema } from "./schemas.js";

const FAILURES = {
  400: "The body or one of its rows is malformed.",
  401: "The token is missing or wrong.",
  403: "The Host or Origin header is not this machine's.",
  409: "The route is switched off on this server.",
  413: "The body or the batch is past its limit.",
  429: "The queue is full. Try again after Retry-After seconds.",
  503: "Lean or a model failed, or the server is stopping. Finished rows are cached, so a retry is cheap.",
};

function content(schema: z.ZodType, io: "input" | "output" = "output"): object {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io });
  return { "application/json": { schema: json } };
}

export function describeApi(routes: Record<string, Route>, { maxBatch }: Limits, needsToken: boolean): object {
  const failures = Object.entries(FAILURES).map(([status, description]) => [
    status,
    { description, content: content(errorSchema) },
  ]);
  const batches = Object.entries(routes).map(([path, { summary, row, result }]) => [
    path,
    {
      post: {
        operationId: path.slice(1),
        summary,
        requestBody: { required: true, content: content(z.array(row).max(maxBatch).or(row), "input") },
        responses: {
          200: {
            description: "A result for each row, in order; a bare row gets a bare result.",
            content: content(z.array(result).or(result)),
          },
          ...Object.fromEntries(failures),
        },
      },
    },
  ]);
  const health = {
    operationId: "health",
    summary: "Say that the server is ready. Where a token is set, only `status` is given without it",
    security: [],
    responses: { 200: { description: "Ready.", content: content(healthSchema) } },
  };
  return {
    openapi: "3.1.0",
    info: { title: "covcal", version: manifest.version, description: manifest.description },
    paths: { ...Object.fromEntries(batches), "/health": { get: health } },
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    security: needsToken ? [{ token: [] }] : [],
  };
}
