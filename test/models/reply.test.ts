import { expect, test } from "vitest";
import { MAX_REPLY_CHARACTERS, ReplyReader } from "../../src/models/reply.js";

function read(deltas, finish = "stop") {
  const reader = new ReplyReader();
  for (const delta of deltas) reader.add({ choices: [{ index: 0, delta }] });
  reader.add({ choices: [{ index: 0, finish_reason: finish }] });
  return reader.finish(40);
}

test.each([
  [[{ reasoning: "5?" }, { content: "4" }], "4", "5?"],
  [[{ reasoning_content: "5?", content: null }, { content: "4" }], "4", "5?"],
  [[{ reasoning: "5?", reasoning_content: "5?" }, { content: "<think>5?</think>4" }], "4", "5?"],
  [[{ content: "<thi" }, { content: "nk>5?</th" }, { content: "ink>\n\n4" }], "4", "5?"],
  [[{ content: "5?</think>4" }], "4", "5?"],
  [[{ content: "<think>\\boxed{5}, or" }], "", "\\boxed{5}, or"],
  [[{ content: "<think>5?</think><think>6?" }], "", "5?\n6?"],
  [[{ refusal: "I can't." }], "I can't.", ""],
  [[], "", ""],
])("%j reads as text %j and reasoning %j", (deltas, text, reasoning) => {
  expect(read(deltas)).toMatchObject({ text, reasoning, truncated: false });
});

test.each(["length", "content_filter"])("the finish reason %s marks a reply as truncated", (finish) => {
  expect(read([{ content: "4" }], finish).truncated).toBe(true);
});

test("a reply that the server aborted is a failure", () => {
  expect(() => read([{ content: "4" }], "abort")).toThrow("gave up");
});

test("missing token counts are estimated, so that budgets still end", () => {
  expect(read([{ reasoning: "12345678" }, { content: "4" }])).toMatchObject({ promptTokens: 10, completionTokens: 3 });
});

test("whole tool calls with no index stay apart", () => {
  const calls = ["a", "b"].map((name) => ({ function: { name, arguments: "{}" } }));
  expect(read([{ tool_calls: calls }]).toolCalls).toEqual([
    { id: "call_0", name: "a", arguments: "{}" },
    { id: "call_1", name: "b", arguments: "{}" },
  ]);
});

test("a reply that never ends is refused at the size limit", () => {
  expect(() => read([{ content: "x".repeat(MAX_REPLY_CHARACTERS) }, { reasoning: "x" }])).toThrow("is over");
});
