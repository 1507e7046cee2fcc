import { onTestFinished } from "vitest";
import { createModelClient } from "../../src/models/index.js";
import { startModelServer } from "../support/model-server.js";

export const ask = (content = "What is 2 + 2?") => ({ messages: [{ role: "user" as const, content }] });

/** A scripted server that lasts for one test, and a client of it that does not retry. */
export async function scripted(script, settings = {}, options = {}) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const connect = (more = {}, moreOptions = {}) =>
    createModelClient(
      { model: "m", baseUrl: server.url, retries: 0, ...settings, ...more },
      { ...options, ...moreOptions },
    );
  return { server, client: connect(), connect };
}
