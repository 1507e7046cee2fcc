import { defineConfig } from "vitest/config";
import config from "./vitest.config.js";

/** Tests that install gigabytes or run for minutes. */
export default defineConfig({
  test: {
    ...config.test,
    include: ["test/slow/*.slow.ts"],
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
    maxWorkers: 1,
  },
});
