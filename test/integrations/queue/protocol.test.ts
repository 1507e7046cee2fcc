import { expect, test } from "vitest";
import { pipelineOf, queueName } from "../../../src/integrations/queue/protocol.js";
import { createObserver } from "../../../src/judge/index.js";

test("a worker that draws another number of candidates has another queue", async () => {
  const queueOf = async (sample) => {
    const model = { model: "m", baseUrl: "http://localhost:1/v1" };
    return queueName(pipelineOf(await createObserver({ lean: false, sample, model })));
  };
  expect(await queueOf(8)).toBe(await queueOf(8));
  expect(await queueOf(8)).not.toBe(await queueOf(4));
});
