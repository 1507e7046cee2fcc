import { expect, test } from "vitest";
import { settingsOf } from "../../src/cli/observe-options.js";
import { scratch } from "../support/cli.js";

const [HOME, OTHER] = ["http://localhost:1/v1", "http://localhost:2/v1"];

test.each([
  [{ baseUrl: HOME }, { formalizerBaseUrl: OTHER }, undefined],
  [{}, { formalizerBaseUrl: OTHER }, undefined],
  [{}, { baseUrl: OTHER }, undefined],
  [{ baseUrl: HOME }, { baseUrl: OTHER }, "KEY"],
  [{}, { formalizerBaseUrl: HOME, formalizerModel: "m" }, "KEY"],
  [{}, {}, "KEY"],
])("a role's key stays with the file's server: role %j, flags %j", async (role, flags, key) => {
  const file = { model: { baseUrl: HOME }, models: { formalizer: { ...role, apiKeyEnv: "KEY" } } };
  const { models } = await settingsOf({ config: scratch().write("config.json", JSON.stringify(file)), ...flags });
  expect(models.formalizer.apiKeyEnv).toBe(key);
});
