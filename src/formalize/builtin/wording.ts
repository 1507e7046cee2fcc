import { refuse } from "../../answers/limits.js";

/** A problem as lower-case words with no punctuation, where `§3` stands for `formulas[3]`. */
export interface Wording {
  words: string;
  formulas: string[];
  /** The base that the answer is to be written in, when the problem says so apart from its question. */
  base?: number;
}

const SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen";
const ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
const NUMBER_WORDS = new Map([SMALL, ORDINALS].flatMap((list) => list.split(" ").map((word, n) => [word, n] as const)));

/** Matches a formula or a small number in words. */
export const COUNT = `(?:§\\d+|${SMALL.replaceAll(" ", "|")})`;
export const ORDINAL = `(?:§\\d+ ?(?:st|nd|rd|th)?|${ORDINALS.replaceAll(" ", "|")})`;

/** The number that `COUNT` or `ORDINAL` matched. */
export function countOf(text: string, formulas: string[]): number {
  const formula = text.startsWith("§") ? formulas[Number.parseInt(text.slice(1), 10)] : undefined;
  const digits = /^(\d{1,6})(?:\^?\{?(?:\\(?:text|mathrm|rm) ?\{?)?\s*(?:st|nd|rd|th)\}*)?$/.exec(formula ?? "")?.[1];
  return digits ? Number(digits) : (NUMBER_WORDS.get(text) ?? refuse());
}

const DISPLAY = String.raw`\{(?:align|eqnarray|equation)\*?\}`;
const OPERAND = String.raw`(?:\d!?|\.(?=\d)|[a-z](?![a-z])|[()])+`;
/** Each alternative has one group, the formula. Only the first can hold several rows. */
const FORMULA = new RegExp(
  [
    String.raw`\\begin${DISPLAY}(.+?)\\end${DISPLAY}`,
    String.raw`\$\$(.+?)\$\$|\$((?:\\.|[^$\\])+)\$|\\\[(.+?)\\\]|\\\((.+?)\\\)`,
    // Arithmetic, a number or a variable in plain text.
    String.raw`(?<![\w.])((?:(?<=\s)-)?${OPERAND}(?: ?[-+*/^×÷=<>] ?-?${OPERAND})+)`,
    String.raw`(?<![\w.])((?:(?<=\s)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+)(?:\\?%|!)?|(?<=\s)[b-z](?![\w'-]))`,
  ].join("|"),
  "gs",
);

const FORMS =
  "(?:an? )?(?:(?:common|simplified|reduced|improper|single|terminating|positive|exact) )*(?:fraction|decimal|integer|whole number|mixed number|ordered pair(?: §\\d+)?|polynomial)(?: in (?:lowest terms|simplest form))?|(?:simplest|simplified|lowest|reduced|decimal)(?: radical| fractional)? (?:form|terms)";

/** Remarks on how to write or find the answer, which leave its value alone. */
const ASIDES = new RegExp(
  [
    `(?:and )?(?:please )?(?:express|write|give|enter|leave|state) (?:your|the) (?:final )?(?:answer|result) (?:as|in) (?:${FORMS})`,
    `(?:(?:expressed|written) )?(?:as|in) (?:${FORMS})(?= [?.]| *$)`,
    "(?:enter|list|give) (?:all )?(?:of )?(?:the |your )?(?:\\w+ )?(?:solutions|roots|values|answers) separated by commas",
    "(?:do not use|without(?: using)?|without the use of) a calculator",

    "(?<=average )\\(mean\\)|(?<=mean )\\(average\\)",
    "in your head|as much as possible|completely|simplify your answer|(?:and )?rationalize the denominator(?= [?.]| *$)",
    "(?:answer|reply) with (?:just |only )?(?:the|a) (?:number|answer)(?: only)?",
  ].join("|"),
  "g",
);

const RESIDUE_ASIDE =
  /(?:express|write|give) (?:your|the) answer as (?:an integer|a residue|a number) (?:from|between) §(\d+) (?:to|and) §\d+(?: inclusive)?/;
const BASE_ASIDE = new RegExp(`(?:express|write|give) (?:your|the) (?:answer|result) in base[ -](${COUNT})`);

export function readWording(problem: string): Wording {
  // These mark slots here and in `Scope`.
  if (/§|Z_/.test(problem)) refuse();
  const formulas: string[] = [];
  const slot = (formula: string): string => ` §${formulas.push(formula) - 1} `;
  // Unlike a full stop, an ellipsis says something.
  const prose = problem.replace(/\.{2,}|…/g, "\\dots ").replace(FORMULA, (_, ...groups: (string | undefined)[]) => {
    const raw = tidy(groups.slice(0, 7).find((group) => group !== undefined) ?? "");
    const [, formula = "", stop = ""] = /^([\s\S]*?)([\s.,?:;]*)$/.exec(raw) ?? [];
    const rows = groups[0] === undefined ? [formula] : formula.replaceAll("&", "").split("\\\\");
    const equations = rows.flatMap((row) =>
      row.includes("\\begin") ? row : row.split(/(?<==.*)(?:\\q?quad\s*)+(?=.*=)/),
    );
    const trimmed = equations.map((row) => row.replace(/^\s+|[\s.,]+$/g, "")).filter(Boolean);
    // "Solve for $x: 2x = 6$" holds two formulas.
    return (
      trimmed
        .map((row) =>
          row
            .split(/(?<=^[a-z]):\s*/)
            .map(slot)
            .join(" "),
        )
        .join(" and ") + stop
    );
  });
  if (/§\d+ +!/.test(prose)) refuse();
  // "base-8" and "3-digit" read as "base 8" and "3 digit".
  let words = prose
    .toLowerCase()
    .replace(/[.?!]/g, " . ")
    .replace(/[,:;]|(?<=[a-z])-(?=[a-z]| §)|(?<=§\d+ )-(?=[a-z])/g, " ");
  words = words
    .replace(/\s+/g, " ")
    .replace(/\( ?mod(?:ulo)? (§\d+) ?\)/g, "modulo $1")
    .replace("what's", "what is");
  // Residues are counted from 0 here in any case.
  words = words.replace(RESIDUE_ASIDE, (aside, low) => (formulas[low] === "0" ? "" : aside));
  const base = BASE_ASIDE.exec(words)?.[1];
  words = words
    .replace(BASE_ASIDE, "")
    .replace(ASIDES, "")
    .replace(/\([ .]*\)|\./g, " ")
    .replace(/\s+/g, " ")
    .trim();
  return { words, formulas, ...(base && { base: countOf(base, formulas) }) };
}

/** Drops what only affects how a formula looks. */
function tidy(formula: string): string {
  return formula
    .replace(/\\(?:left|right)\.|\\(?:left|right|displaystyle|[bB]igg?[lr]?)(?![a-z])|(?<!\\)\\[,; ]|~/g, " ")
    .replace(
      /(?:\\mathop\{)?\\(?:text|mathrm|operatorname)\{(lcm|gcd)\}\}?\s*[[(]([^()[\]]*)[\])]/g,
      "\\operatorname{$1}($2)",
    )
    .replace(/,\\! ?(?=\d{3})|\{,\}(?=\d{3})|\\!/g, "")
    .trim();
}
