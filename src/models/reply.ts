import * as z from "zod";
import type { Reply, ToolCall } from "./types.js";

/** About a million tokens, far past any model's longest reply. */
export const MAX_REPLY_CHARACTERS = 4_000_000;

const CHARACTERS_PER_TOKEN = 4;
const CUT_SHORT = new Set(["length", "max_tokens", "model_length", "content_filter"]);
const GAVE_UP = new Set(["abort", "error", "insufficient_system_resource"]);

const textSchema = z.string().nullish();
const countSchema = z.number().nonnegative().nullish();

const toolCallSchema = z.object({
  index: countSchema,
  id: textSchema,
  function: z.object({ name: textSchema, arguments: textSchema }).nullish(),
});

const deltaSchema = z.object({
  content: textSchema,
  refusal: textSchema,
  reasoning: textSchema,
  reasoning_content: textSchema,
  tool_calls: z.array(toolCallSchema).nullish(),
});

/** A chunk of a stream, or a whole completion from a server that does not stream. */
const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        index: countSchema,
        delta: deltaSchema.nullish(),
        message: deltaSchema.nullish(),
        finish_reason: textSchema,
      }),
    )
    .nullish(),
  error: z.unknown().optional(),
  usage: z.object({ prompt_tokens: countSchema, completion_tokens: countSchema }).nullish(),
});

/** Gathers one reply from a server's chunks. Its methods throw on anything that is not a whole, well-formed reply. */
export class ReplyReader {
  /** The characters received so far. */
  size = 0;
  finishReason: string | undefined;
  private content = "";
  private reasoning = "";
  private readonly calls = new Map<number | string, ToolCall>();
  private usage: z.infer<typeof chunkSchema>["usage"];

  add(data: unknown): void {
    const chunk = chunkSchema.safeParse(data).data;
    if (!chunk) throw new Error("the reply is not a chat completion");
    if (chunk.error) throw new Error(JSON.stringify(chunk.error));
    this.usage = chunk.usage ?? this.usage;
    const choice = chunk.choices?.find(({ index }) => !index);
    this.finishReason = choice?.finish_reason || this.finishReason;
    const delta = choice?.delta ?? choice?.message;
    this.content += this.counted(delta?.content || delta?.refusal);
    // Some vLLM versions send the same text under both names.
    this.reasoning += this.counted(delta?.reasoning || delta?.reasoning_content);
    for (const part of delta?.tool_calls ?? []) this.addToCall(part);
  }

  finish(promptCharacters: number): Reply {
    if (this.finishReason === undefined) throw new Error("the reply ended with no finish reason");
    if (GAVE_UP.has(this.finishReason)) throw new Error(`the server gave up on the reply (${this.finishReason})`);
    const { text, thoughts } = splitThoughts(this.content);
    return {
      text,
      reasoning: this.reasoning.trim() || thoughts,
      truncated: CUT_SHORT.has(this.finishReason),
      toolCalls: [...this.calls.values()],
      promptTokens: this.usage?.prompt_tokens || Math.ceil(promptCharacters / CHARACTERS_PER_TOKEN),
      completionTokens: this.usage?.completion_tokens || Math.ceil(this.size / CHARACTERS_PER_TOKEN),
    };
  }

  private addToCall({ index, id, function: part }: z.infer<typeof toolCallSchema>): void {
    const key = index ?? (id || this.calls.size);
    const call = this.calls.get(key) ?? { id: id || `call_${this.calls.size}`, name: "", arguments: "" };
    call.name ||= this.counted(part?.name);
    call.arguments += this.counted(part?.arguments);
    this.calls.set(key, call);
  }

  private counted(text: string | null | undefined): string {
    this.size += text?.length ?? 0;
    if (this.size > MAX_REPLY_CHARACTERS) throw new Error(`the reply is over ${MAX_REPLY_CHARACTERS} characters`);
    return text ?? "";
  }
}

/** Some chat templates put `<think>` in the prompt, so a closing tag alone ends reasoning too. */
function splitThoughts(content: string): { text: string; thoughts: string } {
  const closed = content.split("</think>");
  const [text = "", ...unclosed] = (closed.pop() ?? "").split("<think>");
  return { text: text.trim(), thoughts: [...closed, ...unclosed].join("\n").replaceAll("<think>", "").trim() };
}
