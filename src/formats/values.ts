import type * as z from "zod";
import { InputError } from "../errors.js";
import type { Candidate, Id } from "../evidence/index.js";
import { parseToFirstFault } from "../evidence/limits.js";
import type { Fields } from "./types.js";

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cf}]+/gu, " ");

/** A value from a file, short and harmless enough for a message. */
export function quoted(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? "nothing");
  return text.length > 60 ? `${printable(text.slice(0, 60))}…` : printable(text);
}

/** The column that a value came from, for messages. */
export interface Place {
  where: string;
  column: string;
}

export function badValue({ where, column }: Place, expected: string, value: unknown): InputError {
  return new InputError(`${where}: \`${printable(column)}\` must be ${expected}, but is ${quoted(value)}.`);
}

/** Checks a value against a schema, and names the first fault. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const result = parseToFirstFault(schema, value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  const found = path.reduce<unknown>((parent, key) => (parent as Fields | undefined)?.[key as string], value);
  const field = printable(path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join(""));
  if (field === "") throw new InputError(`${where}: ${message}.`);
  const fault = found === undefined ? " is missing" : `: ${message}; found ${quoted(found)}`;
  throw new InputError(`${where}: \`${field.replace(/^\./, "")}\`${fault}.`);
}

/** A number with no exponent: in an answer, `1e-7` could also be Euler's number minus 7. */
export function plainDigits(value: number): string {
  const [, sign, lead, tail = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(String(value)) ?? [];
  if (exponent === undefined) return String(value).replace("Infinity", "\\infty");
  const shift = Number(exponent);
  return shift < 0 ? `${sign}0.${"0".repeat(-shift - 1)}${lead}${tail}` : `${sign}${lead}${tail.padEnd(shift, "0")}`;
}

/** The text of a scalar, of a chat message, of its content's parts, or of the last message that `role` sent in a chat. */
export function textOf(value: unknown, role: "user" | "assistant", place: Place): string | undefined {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return undefined;
  if (typeof value === "number") return plainDigits(value);
  if (typeof value === "boolean") return String(value);
  if (isFields(value)) {
    const key = ["text", "content", "message", "response", "completion", "output", "answer"].find(
      (key) => key in value,
    );
    if (key) return textOf(value[key], role, place);
  } else if (Array.isArray(value) && value.every(isFields)) {
    if (isChat(value)) {
      return textOf(
        value.findLast((message) => message.role === role),
        role,
        place,
      );
    }
    // Reasoning and images are parts too, but hold no answer.
    if (value.every((part) => typeof part.type === "string")) {
      const parts = value.filter((part) => /^(input_|output_)?text$/.test(String(part.type)));
      return parts.map((part) => textOf(part.text, role, place)).join("\n");
    }
  }
  throw badValue(place, "text, a number or a chat message", value);
}

export const isChat = (value: unknown[]): boolean =>
  value.length > 0 && value.every((message) => isFields(message) && "role" in message);

export function referenceOf(value: unknown, place: Place): string | undefined {
  if (!Array.isArray(value)) return textOf(value, "assistant", place)?.trim() || undefined;
  // Several could be alternatives, or the parts of one answer.
  if (value.length > 1) throw badValue(place, "one answer, not a list of several", value);
  return referenceOf(value[0], place);
}

export function idOf(value: unknown, place: Place): Id | undefined {
  if (value === null || value === undefined || value === "") return undefined;
  if (typeof value === "string" || Number.isFinite(value)) return value as Id;
  throw badValue(place, "text or a number", value);
}

export function weightOf(value: unknown, place: Place): number {
  const weight = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  if (typeof weight === "number" && weight >= 0 && weight < Infinity) return weight;
  throw badValue(place, "a finite number, not negative", value);
}

/** A sample with no text still counts as a sample. */
export function candidateOf(value: unknown, place: Place): Candidate {
  const text = textOf(value, "assistant", place) ?? "";
  if (!isFields(value) || !("weight" in value)) return text;
  return { text, weight: weightOf(value.weight, { ...place, column: `${place.column}.weight` }) };
}

const SCORES = new Map<string, boolean>([
  ...["true", "1", "1.0", "c"].map((word) => [word, true] as const),
  ...["false", "0", "0.0", "i", "n"].map((word) => [word, false] as const),
]);

/** A harness's pass or fail; null for partial credit and for anything else. */
export function scoreOf(value: unknown): boolean | null {
  return typeof value === "object" ? null : (SCORES.get(String(value).toLowerCase()) ?? null);
}
