import { inspect } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { resolveEndpoint } from "../../src/models/endpoint.js";
import { createModelClient } from "../../src/models/index.js";
import { requestBodies } from "../../src/models/request.js";
import { modelSettingsSchema } from "../../src/models/settings.js";
import { ask, scripted } from "./support.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const OPENAI = "https://api.openai.com/v1";
const PROXY = "https://proxy.example/v1";

// These only resolve settings; nothing is sent.
test.each([
  [{}, {}, "Bearer main"],
  [{ baseUrl: OPENAI }, {}, "Bearer main"],
  [{ baseUrl: PROXY }, {}, undefined],
  [{ baseUrl: "http://api.openai.com/v1" }, {}, undefined],
  [{ baseUrl: "https://api.openai.com.example/v1" }, {}, undefined],
  [{}, { OPENAI_BASE_URL: PROXY }, "Bearer main"],
  [{ baseUrl: "https://proxy.example:8443/v1" }, { OPENAI_BASE_URL: PROXY }, undefined],
  [{ baseUrl: PROXY }, { OPENAI_BASE_URL: "nonsense" }, undefined],
  [{ baseUrl: PROXY, apiKeyEnv: "OTHER" }, { OTHER: "other\n" }, "Bearer other"],
])("settings %j with variables %j authorize as %s", (settings, env, authorization) => {
  expect(resolveEndpoint(settings, { OPENAI_API_KEY: "main", ...env }).authorization).toBe(authorization);
});

test.each([
  [{}, {}, "Set OPENAI_API_KEY"],
  [{ baseUrl: OPENAI }, { OPENAI_BASE_URL: PROXY, OPENAI_API_KEY: "for the proxy" }, "taken to be for OPENAI_BASE_URL"],
  [{}, { OPENAI_BASE_URL: "nonsense" }, "not an http or https URL"],
  [{ baseUrl: PROXY, apiKeyEnv: "OTHER" }, {}, "OTHER, named for the API key, is not set"],
  [{}, { OPENAI_API_KEY: "two\nlines" }, "characters that no API key has"],
])("settings %j with variables %j are refused", (settings, env, message) => {
  expect(() => resolveEndpoint(settings, env)).toThrow(message);
});

test("OpenAI gets the token limit under its newer name", () => {
  const settings = modelSettingsSchema.parse({ model: "m", maxTokens: 9 });
  const [body] = requestBodies(ask(), settings, resolveEndpoint(settings, { OPENAI_API_KEY: "main" }));
  expect([body.max_completion_tokens, body.max_tokens]).toEqual([9, undefined]);
});

test("no OPENAI_ variable reaches another server, and all reach their own", async () => {
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, `secret-${name}`);
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Token: secret-header");
  const { client, server, connect } = await scripted(["4"]);
  await client.complete(ask());
  expect(JSON.stringify(server.requests[0])).not.toMatch(/secret|authorization/);
  vi.stubEnv("OPENAI_BASE_URL", server.url);
  await connect({ baseUrl: undefined }).complete(ask());
  expect(server.requests[1].headers).toMatchObject({
    authorization: "Bearer secret-API_KEY",
    "openai-organization": "secret-ORG_ID",
    "x-token": "secret-header",
  });
});

test("a redirect to another server does not take the key along", async () => {
  vi.stubEnv("MY_KEY", "secret-key");
  const { server } = await scripted(["4"]);
  const moved = { status: 307, headers: { location: `${server.url}/chat/completions` } };
  await (await scripted([moved], { apiKeyEnv: "MY_KEY" })).client.complete(ask());
  expect(server.requests[0].headers).not.toHaveProperty("authorization");
});

test.each([
  [401, "application/json", (echo) => JSON.stringify({ error: { message: echo } }), "Bearer ***"],
  [500, "text/plain", (echo) => `${"x".repeat(482)}${echo}`, "Bearer ***"],
  [200, "application/json", (echo) => echo.slice(7), "not valid JSON"],
  [200, "text/event-stream", (echo) => `data: ${echo.slice(7)}\n\n`, "not valid JSON"],
])("a key echoed with status %d as %s reaches no error and no log", async (status, type, bodyOf, message) => {
  vi.stubEnv("MY_KEY", "secret-key-0123456789-0123456789");
  vi.stubEnv("OPENAI_LOG", "debug");
  const logs = ["error", "warn", "info", "debug"].map((level) => vi.spyOn(console, level));
  const echo = ({ headers }) => ({ status, headers: { "content-type": type }, body: bodyOf(headers.authorization) });
  const { client } = await scripted(echo, { apiKeyEnv: "MY_KEY" });
  const error = await client.complete(ask()).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(inspect(error)).not.toContain("secret");
  expect(logs.flatMap(({ mock }) => mock.calls)).toEqual([]);
});

test("credentials in the URL are sent, and kept out of errors", async () => {
  const { server, connect } = await scripted(({ url, headers }) => ({
    status: 403,
    body: url + headers.authorization,
  }));
  const baseUrl = `${server.url.replace("//", "//someone:secret%40word@")}/?token=secret%2Fquery`;
  const error = await connect({ baseUrl })
    .complete(ask())
    .catch((thrown) => thrown);
  expect(server.requests[0].url).toBe("/v1/chat/completions?token=secret%2Fquery");
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa("someone:secret@word")}`);
  expect(error.message).toBe(`Model m at ${server.url} failed: 403 /v1/chat/completions?token=***Basic ***`);
});

test("a key given in place of its variable's name is refused and not repeated", () => {
  expect(() => createModelClient({ model: "m", apiKeyEnv: "sk-secret" })).toThrow(/^(?!.*secret).*not the key itself/s);
});
