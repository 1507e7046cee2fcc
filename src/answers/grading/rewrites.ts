import type { Side } from "./marker.js";

export const CONSTANT_OF_INTEGRATION = /\+\s*[Cc]\s*\$?\.?$/;
export const APPROXIMATION = "The approximation given on one side is used.";
export const RESIDUE_CLASS = "A residue class is read as its formula.";
const DECIMAL_COMMA = "The comma is a decimal point.";
const BOUND = "The problem asks for this bound.";
const CLOCK = "The time is written another way.";
const FACTOR = "The factor is written in words.";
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
const hasHoursAndMinutes = ({ text }: Side): boolean => /\bh(?:ours?)?\b.*\bmin/.test(text);

/** Notation that has a second meaning, which only the other side or the problem can pick. */
const rewrites = (): Rewrite[] => [
  {
    cue: [","],
    pattern: /^([^\d([{]*\d+),(\d+)(?=\D*$)/,
    replacement: "$1.$2",
    applies: (other, _, own) => !isList(other) && (/\d\.\d/.test(other.text) || /^\$?0,/.test(own.text)),
    explanation: DECIMAL_COMMA,
  },
  {
    cue: ["≈", "approx"],
    pattern: /((?:≈|\\approx) ?-?\d+),(?=\d+\D*$)/,
    replacement: "$1.",
    explanation: DECIMAL_COMMA,
  },
  {
    cue: [";"],
    pattern: /(?<=\d),(?=\d)/g,
    replacement: ".",
    // Brackets that separate with semicolons keep the comma for decimals.
    applies: (_, __, own) => /[([][^()[\]]*;/.test(own.text),
    explanation: DECIMAL_COMMA,
  },
  {
    cue: ["**"],
    pattern: /^\*\*([^*]+)\*\*\.?$/,
    replacement: "$1",
    explanation: "Emphasis is left out.",
  },
  {
    cue: ["t most"],
    pattern: /^ ?at most\b/i,
    replacement: "",
    inWords: true,
    applies: (_, problem) => /at most how|(?:maximum|largest|greatest) (?:possible )?number/i.test(problem),
    explanation: BOUND,
  },
  {
    cue: ["t least"],
    pattern: /^ ?at least\b/i,
    replacement: "",
    inWords: true,
    applies: (_, problem) => /at least how|(?:minimum|smallest|least) (?:possible )?number/i.test(problem),
    explanation: BOUND,
  },
  {
    cue: [":"],
    pattern: /^\$?(\d\d?):([0-5]\d(?:\\d?frac\{\d+\}\{\d+\})?)\$?$/,
    replacement: "$1 hours $2 minutes",
    applies: hasHoursAndMinutes,
    explanation: CLOCK,
  },
  {
    cue: [":"],
    pattern: /^\$?(\d\d?):([0-5]\d):([0-5]\d)\$?$/,
    replacement: "$1 hours $2 minutes $3 seconds",
    applies: hasHoursAndMinutes,
    explanation: CLOCK,
  },
  {
    cue: ["clock"],
    pattern: /^ ?(\d\d?) +o['’]clock ?$/,
    replacement: "$1:00",
    inWords: true,
    explanation: CLOCK,
  },
  {
    cue: ["wice"],
    pattern: /^ ?twice(?: as [a-z]+)?[ .]*$/i,
    replacement: "2 times",
    inWords: true,
    explanation: FACTOR,
  },
  {
    cue: ["times "],
    pattern: /(?<= times) (?:larger|greater|bigger|as (?:large|much|many))[ .]*$/,
    replacement: "",
    inWords: true,
    applies: ({ value }) => value.kind !== "words",
    explanation: FACTOR,
  },
  {
    cue: ["I"],
    pattern: /^ ?(I{1,3}|IV) ?$/,
    replacement: "quadrant $1",
    inWords: true,
    applies: ({ text }) => /quadrant/i.test(text),
    explanation: "A numeral stands for its quadrant.",
  },
  {
    cue: ["A_", "P_"],
    pattern: /(?<![a-zA-Z])[AP]_(\{(?:[3-9]|\d{2,})\}|[3-9])\^(\{\d+\}|\d)/g,
    replacement: "(\\binom{$1}{$2} \\cdot {$2}!)",
    explanation: "A or P with two indices is read as a number of arrangements.",
  },
  {
    cue: ["+"],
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
      /^\$?(?:\\(?:lim|int)(?![a-z])[^≠<>]*|[PE] ?[([][^()[\]]*[)\]]|f\(x\)_\S+|\\d?frac\{(?:dy\}\{dx|\\partial [a-z]\}\{\\partial [a-z]|[a-z]\}\{[a-z])\}|\\Delta [a-zA-Z]|\|z\||\\(?:sin|cos|tan) ?(?:\\angle )?\\?[A-Za-z]+) *=(?=[^=]*$)/,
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
  ...(["even", "odd"] as const).map(
    (parity, remainder): Rewrite => ({
      cue: [parity],
      pattern: new RegExp(
        `^[ $]*(?:(?:all|any|every) )?(?:[nm][ $]+(?:is|must be) )?${parity}(?: (?:integers?|numbers?))?(?:[ $]+[nm])?[ $.]*$`,
        "i",
      ),
      replacement: `2k + ${remainder}`,
      inWords: true,
      applies: ({ text }) => /mod|2 ?k/.test(text),
      explanation: RESIDUE_CLASS,
    }),
  ),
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

let cued: { cue: string; rewrite: Rewrite }[] | undefined;

/** The rewrites that may match a text. Most verdicts need none, so the table is built on first use. */
export function rewritesFor(text: string): Set<Rewrite> {
  cued ??= rewrites().flatMap((rewrite) => rewrite.cue.map((cue) => ({ cue, rewrite })));
  return new Set(cued.filter(({ cue }) => text.includes(cue)).map(({ rewrite }) => rewrite));
}
