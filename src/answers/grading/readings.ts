import { soleValueIn } from "../extraction/prose.js";
import { equal } from "../numbers/rational.js";
import { parseAnswer } from "../values/parse.js";
import type { Value } from "../values/value.js";
import { differByConstant, isSameFamily, renamings } from "./free-letters.js";
import type { Side } from "./marker.js";

/** Another way to read a pair that does not match as first read. */
export interface Rereading {
  answer: Value;
  reference: Value;
  explanation: string;
}

const CONSTANT_OF_INTEGRATION = /\+\s*[Cc]\s*\$?\.?$/;

interface Rewrite {
  pattern: RegExp;
  replacement: string;
  applies?: (other: Side, problem: string) => boolean;
  explanation: string;
}

/** Notation that has a second meaning, which only the other side or the problem can pick. */
const REWRITES: Rewrite[] = [
  {
    pattern: /^([^\d([{]*\d+),(\d+)(?=\D*$)/,
    replacement: "$1.$2",
    applies: ({ value, text }) => value.kind !== "list" && /\d\.\d/.test(text),
    explanation: "The comma is a decimal point.",
  },
  {
    pattern: CONSTANT_OF_INTEGRATION,
    replacement: "",
    applies: (_, problem) => /\\int|∫|integral|integrate|antiderivative/i.test(problem),
    explanation: "The constant of integration is left out.",
  },
  { pattern: /^.+(?:≈|\\approx)/s, replacement: "", explanation: "The approximation given on one side is used." },
  {
    pattern: /(?:\\text\{ *to *\}|\bto\b)(.*)/,
    replacement: ":$1",
    applies: ({ value }) => value.kind === "ratio",
    explanation: "The ratio is written in words.",
  },
  { pattern: /\\text\{ *out of *\}|\bout of\b/, replacement: "/", explanation: "The fraction is written in words." },
  {
    pattern: /\\?log(?![_\w])/,
    replacement: "\\lg",
    applies: ({ text }) => /\\lg|log_\{?10/.test(text),
    explanation: "log is read in base 10.",
  },
  {
    pattern:
      /^\$?(?:\\(?:lim|int)(?![a-z]).*|[PE] ?[([].*[)\]]|f\(x\)_\S+|\\d?frac\{(?:dy\}\{dx|[a-z]\}\{[a-z])\}|\\Delta [a-zA-Z]|\|z\||\\(?:sin|cos|tan) ?(?:\\angle )?\\?[A-Za-z]+) *=(?=[^=]*$)/,
    replacement: "",
    applies: ({ text }) => !text.includes("="),
    explanation: "The name is left out on one side.",
  },
  {
    pattern: /^\$?(?:\\left)?\\\{ ?([a-z]) ?(?:\||\\mid) ?(\1 ?=.*)\\\}\$?$/,
    replacement: "$2",
    explanation: "A set of solutions is read as its formula.",
  },
];

const UNIT_LETTER = /(?<=[\d}π]|\\pi )\s*([mg])(?:\^\{?[23]\}?)?\$?$/;

const UNIT_NAMES: Record<string, RegExp> = { m: /\bmet(?:er|re)s?\b|\d m\b/, g: /\bgrams?\b|\d g\b/ };

/** Other values that one side's text may stand for, given what the other side is. */
function otherValues({ text, value }: Side, other: Side, problem: string): [Value, string][] {
  const found: [Value, string][] = [];
  const rewrite = (pattern: RegExp, replacement: string, explanation: string): void => {
    found.push([parseAnswer(text.replace(pattern, replacement)), explanation]);
  };
  if (other.value.kind === "list" && /\d,\d{3}/.test(text)) {
    found.push([parseAnswer(text, { commasSeparate: true }), "The commas separate values."]);
  }
  for (const { pattern, replacement, applies, explanation } of REWRITES) {
    if (pattern.test(text) && (applies?.(other, problem) ?? true)) rewrite(pattern, replacement, explanation);
  }
  if (
    value.kind === "expression" &&
    other.value.kind === "rational" &&
    /\\pi|π/.test(text) &&
    problem.includes("3.14")
  ) {
    const rough = parseAnswer(text.replace(/\\pi|π/g, "(3.14)"));
    if (rough.kind === "rational" && equal(rough.value, other.value.value)) found.push([rough, "π is taken as 3.14."]);
  }
  const letter = UNIT_LETTER.exec(text)?.[1];
  if (letter && UNIT_NAMES[letter]?.test(problem) && !problem.includes(`$${letter}$`)) {
    rewrite(UNIT_LETTER, "", "The unit is left out on one side.");
  }
  const stated = value.kind === "words" && other.value.kind !== "words" ? soleValueIn(text) : null;
  if (stated) found.push([parseAnswer(stated), "A sentence is read as the value that it states."]);
  return found;
}

export function rereadings(answer: Side, reference: Side, problem: string): Rereading[] {
  const found: Rereading[] = [];
  const add = (a: Value, b: Value, explanation: string): void =>
    void found.push({ answer: a, reference: b, explanation });
  for (const [value, why] of otherValues(answer, reference, problem)) add(value, reference.value, why);
  for (const [value, why] of otherValues(reference, answer, problem)) add(answer.value, value, why);
  if (/pi|π/.test(answer.text) && isSameFamily(answer.value, reference.value, problem)) {
    add(reference.value, reference.value, "The same family of solutions is counted differently.");
  }
  if (CONSTANT_OF_INTEGRATION.test(answer.text) && differByConstant(answer, reference)) {
    add(reference.value, reference.value, "The antiderivatives differ by a constant.");
  }
  for (const renamed of renamings(answer, reference, problem)) {
    add(parseAnswer(answer.text, { renamed }), reference.value, "A free letter is renamed.");
  }
  return found;
}
