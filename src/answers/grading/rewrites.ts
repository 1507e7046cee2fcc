import type { Side } from "./marker.js";

export const CONSTANT_OF_INTEGRATION = /\+\s*[Cc]\s*\$?\.?$/;
export const APPROXIMATION = "The approximation given on one side is used.";
export const RESIDUE_CLASS = "A residue class is read as its formula.";
const QUANTIFIER = "The quantifier is written in words.";

interface Rewrite {
  /** The text holds one of these wherever the pattern matches. They spare compiling and running most patterns. */
  cue: string[];
  pattern: RegExp;
  replacement: string;
  /** The pattern is matched after `\text{…}` has been unwrapped. */
  inWords?: true;
  applies?: (other: Side, problem: string, own: Side) => boolean;
  explanation: string;
}

const isList = ({ value }: Side): boolean => value.kind === "list";

/** Notation that has a second meaning, which only the other side or the problem can pick. */
export const REWRITES: Rewrite[] = [
  {
    cue: [","],
    pattern: /^([^\d([{]*\d+),(\d+)(?=\D*$)/,
    replacement: "$1.$2",
    applies: (other, _, own) => !isList(other) && (/\d\.\d/.test(other.text) || /^\$?0,/.test(own.text)),
    explanation: "The comma is a decimal point.",
  },
  {
    cue: ["C", "c"],
    pattern: CONSTANT_OF_INTEGRATION,
    replacement: "",
    applies: ({ text }, problem) =>
      !CONSTANT_OF_INTEGRATION.test(text) && /\\int|∫|integral|integrate|antiderivative/i.test(problem),
    explanation: "The constant of integration is left out.",
  },
  {
    cue: ["≈", "approx"],
    pattern: /^.+(?:≈|\\approx|or approximately)/s,
    replacement: "",
    inWords: true,
    explanation: APPROXIMATION,
  },
  {
    cue: ["approx", "about"],
    pattern: /,? or (?:approximately|about) (?=\$?-?\d+\.\d)/,
    replacement: "≈",
    inWords: true,
    explanation: "An approximation after the value is left out.",
  },
  {
    cue: ["to"],
    pattern: /\bto\b/,
    replacement: ":",
    inWords: true,
    applies: ({ value }) => value.kind === "ratio",
    explanation: "The ratio is written in words.",
  },
  {
    cue: ["out of"],
    pattern: /\bout of\b/,
    replacement: "/",
    inWords: true,
    explanation: "The fraction is written in words.",
  },
  {
    cue: ["log"],
    pattern: /\\?log(?![_\w])/g,
    replacement: "\\lg",
    applies: ({ text }) => /\\lg|log_\{?10/.test(text),
    explanation: "log is read in base 10.",
  },
  {
    cue: ["="],
    pattern:
      /^\$?(?:\\(?:lim|int)(?![a-z])[^≠<>]*|[PE] ?[([][^()[\]]*[)\]]|f\(x\)_\S+|\\d?frac\{(?:dy\}\{dx|[a-z]\}\{[a-z])\}|\\Delta [a-zA-Z]|\|z\||\\(?:sin|cos|tan) ?(?:\\angle )?\\?[A-Za-z]+) *=(?=[^=]*$)/,
    replacement: "",
    applies: ({ text }, _, own) => !text.includes("=") && /^\$?(?:[\\PE|]|f\(x\)_).*=/s.test(own.text),
    explanation: "The name is left out on one side.",
  },
  {
    cue: ["|", "\\mid"],
    pattern:
      /^\$?(?:\\left)? ?\\?\{ ?([a-z]) ?(?:\\(?:left|middle|big))?(?:\||\\mid) ?(\1 ?(?:=|≠|\\ne).*?)(?:\\right)?\\?\}\$?$/,
    replacement: "$2",
    explanation: "A set of solutions is read as its formula.",
  },
  {
    cue: ["bigcup_"],
    pattern: /\\bigcup_\{[a-z] ?\\in ?(?:\\mathbb\{Z\}|Z)\}/,
    replacement: "",
    explanation: "A union over the integers is read as its general term.",
  },
  {
    cue: ["["],
    pattern: /(?<!sqrt)\[([^[\],]+)\]/g,
    replacement: "⌊$1⌋",
    applies: ({ text }) => text.includes("floor") || text.includes("ceil"),
    explanation: "Square brackets are read as the floor.",
  },
  {
    cue: [")("],
    pattern: /(?<=^(?:\(\d\))*\(\d\))(?=(?:\(\d\))+$)/g,
    replacement: ",",
    applies: isList,
    explanation: "Numbers in brackets are read as a list.",
  },
  {
    cue: ["mod"],
    pattern: /^\$?([a-z]) ?(?:\\equiv|≡) ?(-?\d+)[ \\,;]*(?:\\pmod|\(?\\?b?mod) ?\{?(\d+)\}?\)?\$?\.?$/,
    replacement: "$1 = $3k + $2",
    explanation: RESIDUE_CLASS,
  },
  {
    cue: ["multiple", "divisible"],
    pattern:
      /^[ $]*(?:(?:all|any|every|the) )?(?:(?:positive )?(?:integers?|numbers?) )?(?:[nm][ $]+)?(?:(?:is|must be) )?(?:an? )?(?:multiples? of|divisible by)[ $]+(\d+)[ $.]*$/i,
    replacement: "$1k",
    inWords: true,
    explanation: RESIDUE_CLASS,
  },
  {
    cue: ["|", "\\mid"],
    pattern: /^\$?(\d+) ?(?:\||\\mid) ?([nm])\$?\.?$/,
    replacement: "$2 = $1k",
    explanation: RESIDUE_CLASS,
  },
  {
    cue: ["or all", "or any", "or every"],
    pattern: /^ ?for (?:all|any|every)\b/i,
    replacement: "∀",
    inWords: true,
    explanation: QUANTIFIER,
  },
  {
    cue: ["here exist"],
    pattern: /^ ?there exists?(?: an?(?= +[a-z]))?\b/i,
    replacement: "∃",
    inWords: true,
    explanation: QUANTIFIER,
  },
  {
    cue: ["¬", "neg"],
    pattern: /^\$?(?:¬|\\neg) ?p\$? ?[:：]/,
    replacement: "",
    explanation: "The name is left out on one side.",
  },
  {
    cue: ["C_"],
    pattern: /(?<![a-zA-Z])C_(\{[^{}]+\}|[a-z])\^(\{[^{}]+\}|\w)/g,
    replacement: "\\binom{$1}{$2}",
    explanation: "C with two indices is read as a binomial coefficient.",
  },
  {
    cue: ["factor of"],
    pattern: /^ ?by a factor of/i,
    replacement: "",
    inWords: true,
    explanation: "A sentence is read as the value that it states.",
  },
  {
    cue: ["except"],
    pattern: /^ ?all real(?:s| numbers| values)?(?: [a-z])?,? except(?: for)? (?:[a-z] ?= ?)?([^=]+)$/i,
    replacement: "ℝ ∖ \\{$1\\}",
    inWords: true,
    explanation: "The set is written in words.",
  },
  {
    cue: ["oss", "rofit", "ain", "crease"],
    pattern: /^ ?(?:an? )?(loss|profit|gain|increase|decrease)[sd]? (?:of|by) (.+)$/i,
    replacement: "$2 \\text{ $1}",
    inWords: true,
    explanation: "The change is worded differently.",
  },
  {
    cue: ["A ", "a "],
    pattern: /^ ?a (?=[a-z]{3})/i,
    replacement: "",
    inWords: true,
    applies: ({ value }) => value.kind === "words",
    explanation: "An article is left out.",
  },
  {
    cue: ["\\mathrm", "\\text", "\\Omega"],
    pattern:
      /(?<=[\d}])(?:[ ~]|\\[,; ])*(?:\\mu ?)?(?:\\Omega|\\(?:mathrm|text) ?\{[~ ]?(?:[kmMnpG]?(?:[gmsACFHJNTVW]|Pa|Hz|eV)|K|mol)(?:[ ~/]|\\,|[gmsK]|\^\{?-?\d\}?)*\})(?:\^\{?-?\d\}?|[ ~/]|\\,|\\cdot|\\(?:mathrm|text) ?\{[~ ]?[A-Za-z]{1,3}\})*\$?\.?$/,
    replacement: "",
    applies: ({ value }, _, own) =>
      value.kind === "rational" && (own.value.kind === "words" || own.value.kind === "expression"),
    explanation: "The unit is left out on one side.",
  },
];
