import { expect, test } from "vitest";
import { createSampler } from "../../src/models/index.js";
import { openStore } from "../../src/store/index.js";
import { scratch } from "../support/cli.js";
import { scripted } from "./support.js";

test("drawing in steps gives the candidates of one draw, and asks for each once", async () => {
  const { client, server, connect } = await scripted(({ body }) => `${body.seed}`);
  const atOnce = await createSampler(client).draw("2 + 2", 0, 8);
  const sampler = createSampler(connect({}, { store: openStore(scratch().dir) }));
  expect([...(await sampler.draw("2 + 2", 0, 3)), ...(await sampler.draw("2 + 2", 3, 5))]).toEqual(atOnce.slice(0, 5));
  expect(await sampler.draw("2 + 2", 0, 8)).toEqual(atOnce);
  expect(new Set(atOnce).size).toBe(8);
  expect(server.requests).toHaveLength(16);
});

test("a truncated reply is a candidate with no answer, and reasoning is never one", async () => {
  const script = [
    { text: "So far \\boxed{5}, but", finish: "length" },
    { reasoning: "\\boxed{5}", finish: "length" },
    { reasoning: "\\boxed{5}", text: "\\boxed{4}" },
  ];
  const { client } = await scripted(script, { concurrency: 1 });
  expect(await createSampler(client).draw("2 + 2", 0, 3)).toEqual(["", "", "\\boxed{4}"]);
  expect(client.usage.truncated).toBe(2);
});

test("the problem goes into the template as it is, after the system turn and the examples", async () => {
  const { client, server } = await scripted(["4"]);
  const settings = { prompt: "Q: {problem}", system: "Be brief.", examples: [{ problem: "1 + 1", reply: "2" }] };
  await createSampler(client, settings).draw("$$x$$, $' and {problem}", 0, 1);
  expect(server.requests[0].body.messages).toEqual([
    { role: "system", content: "Be brief." },
    { role: "user", content: "Q: 1 + 1" },
    { role: "assistant", content: "2" },
    { role: "user", content: "Q: $$x$$, $' and {problem}" },
  ]);
});

test("each part of the prompt is in the identity, and a template needs its placeholder", async () => {
  const { client } = await scripted([]);
  const variants = [{}, { prompt: "{problem}" }, { system: "s" }, { examples: [{ problem: "p", reply: "r" }] }];
  expect(new Set(variants.map((settings) => createSampler(client, settings).identity.prompt)).size).toBe(4);
  expect(() => createSampler(client, { prompt: "Solve it." })).toThrow("{problem}");
});
