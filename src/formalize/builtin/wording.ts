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

const FORMULA =
  /\$\$([\s\S]+?)\$\$|\$((?:\\.|[^$\\])+)\$|\\\[([\s\S]+?)\\\]|\\\(([\s\S]+?)\\\)|\\begin\{(?:align|eqnarray|equation)\*?\}([\s\S]+?)\\end\{(?:align|eqnarray|equation)\*?\}|(?<![\w.])((?:(?<=\s)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+)(?:\\?%|!)?(?:\s*[-+*/^×÷]\s*\d+(?:\.\d+)?)*)/g;

const FORMS =
  "(?:an? )?(?:(?:common|simplified|reduced|improper|single|terminating|positive|exact) )*(?:fraction|decimal|integer|whole number|mixed number|ordered pair(?: §\\d+)?|polynomial)(?: in (?:lowest terms|simplest form))?|(?:simplest|simplified|lowest|reduced|decimal)(?: radical| fractional)? (?:form|terms)";

/** Remarks on how to write or find the answer, which leave its value alone. */
const ASIDES = new RegExp(
  [
    `(?:and )?(?:please )?(?:express|write|give|enter|leave|state) (?:your|the) (?:final )?(?:answer|result) (?:as|in) (?:${FORMS})`,
    `(?:(?:expressed|written) )?(?:as|in) (?:${FORMS})(?= [?.]| *$)`,
    "(?:enter|list|give) (?:all )?(?:of )?(?:the |your )?(?:\\w+ )?(?:solutions|roots|values|answers) separated by commas",
    "(?:do not use|without(?: using)?|without the use of) a calculator",
    "in your head|as much as possible|completely|simplify your answer|(?:and )?rationalize the denominator(?= [?.]| *$)",
    "(?:answer|reply) with (?:just |only )?(?:the|a) (?:number|answer)(?: only)?",
  ].join("|"),
  "g",
);

const BASE_ASIDE = new RegExp(`(?:express|write|give) (?:your|the) (?:answer|result) in base[ -](${COUNT})`);

export function readWording(problem: string): Wording {
  // These mark slots here and in `Scope`.
  if (/§|Z_/.test(problem)) refuse();
  const formulas: string[] = [];
  const slot = (formula: string): string => ` §${formulas.push(formula) - 1} `;
  const prose = problem.replace(FORMULA, (_, ...groups: (string | undefined)[]) => {
    const raw = tidy(groups.slice(0, 6).find((group) => group !== undefined) ?? "");
    const [, formula = "", stop = ""] = /^([\s\S]*?)([\s.,?:;]*)$/.exec(raw) ?? [];
    const rows = groups[4] === undefined ? [formula] : formula.replaceAll("&", "").split("\\\\");
    const parts = rows.flatMap((row) => row.split(/(?<=^[a-z]):/)).map((row) => row.replace(/^\s+|[\s.,]+$/g, ""));
    return (
      parts
        .filter(Boolean)
        .map(slot)
        .join(groups[4] === undefined ? " " : " and ") + stop
    );
  });
  // "base-8" and "3-digit" read as "base 8" and "3 digit".
  let words = prose
    .toLowerCase()
    .replace(/[.?!]/g, " . ")
    .replace(/[,:;]|(?<=[a-z ])-(?=[a-z]| §)(?<! - )/g, " ");
  words = words
    .replace(/\s+/g, " ")
    .replace(/\( ?mod(?:ulo)? (§\d+) ?\)/g, "modulo $1")
    .replace("what's", "what is");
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
    .replace(/,\\! ?(?=\d{3})|\{,\}(?=\d{3})|\\!/g, "")
    .trim();
}
