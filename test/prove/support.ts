import { afterAll, onTestFinished } from "vitest";
import { createLeanPool } from "../../src/lean/index.js";
import { createModelClient } from "../../src/models/index.js";
import { createProver } from "../../src/prove/index.js";
import { startModelServer } from "../support/model-server.js";

export const fence = (code) => `\`\`\`lean4\n${code}\n\`\`\``;

export function sharedLean() {
  const lean = createLeanPool({ jobs: 1 });
  afterAll(() => lean.close());
  return lean;
}

export async function scripted(script, options = {}) {
  const server = await startModelServer(script);
  const model = createModelClient({ model: "scripted", baseUrl: server.url, retries: 0 }, options);
  onTestFinished(() => {
    model.close();
    return server.close();
  });
  return { model, requests: server.requests };
}

export async function collect(rows) {
  const all = [];
  for await (const row of rows) all.push(row);
  return all;
}

/** Runs an agent alone: no tactics, and no review unless the settings ask for one. */
export async function run(lean, statements, script, settings = {}, options = {}) {
  const { model, requests } = await scripted(script);
  const prover = await createProver({ review: false, ...settings }, { lean, model, tactics: false, ...options });
  const results = await collect(prover.proveRows([statements].flat().map((statement) => ({ statement }))));
  return { results, result: results[0], requests, prompts: requests.map(({ prompt }) => prompt) };
}
