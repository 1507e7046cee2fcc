import type { Round } from "../records.js";
import type { Target } from "../target.js";

/** Raise it with any change to a prompt or to the reading of replies: certificates record it. */
export const AGENTS_VERSION = 1;

const MAX_CODE = 12_000;
const MAX_FILE = 40_000;
export const MAX_FEEDBACK = 6000;

/** Long text loses its middle: the start and the end say the most. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const kept = `${text.slice(0, limit / 2)}\n[… ${text.length - limit} characters left out …]\n${text.slice(-limit / 2)}`;
  // The cut may have split a surrogate pair, which some servers refuse.
  return kept.replace(/\p{Surrogate}/gu, "");
}

export const fenced = (code: string, limit: number = MAX_CODE): string => `\`\`\`lean4\n${clip(code, limit)}\n\`\`\``;

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

export const showFile = ({ file }: Target): string | undefined =>
  file?.before.trim() ? `The file so far:\n${fenced(file.before.trim(), MAX_FILE)}` : undefined;

export const showTheorem = ({ declaration }: Target): string => fenced(declaration, Number.POSITIVE_INFINITY);

export const showAttempt = (title: string, { attempt, feedback }: Round): string =>
  `${title}:\n${attempt ? fenced(attempt) : "(no code)"}\nFeedback:\n${feedback}`;
