const SUPERSCRIPTS = /[⁰¹²³⁴-⁹⁺⁻ⁿⁱˣ]+/g;
const SUBSCRIPTS = /[₀-₉₊₋ₙ]+/g;
const ORDINAL =
  /(?<=\d)\^(?:\{?\\(?:text|mathrm)\{(?:st|nd|rd|th)\}\}|\\(?:text|mathrm)\{(?:st|nd|rd|th)\}|\{th\}|th)/g;
const plain = (text: string): string => text.normalize("NFKC").replaceAll("−", "-");

/** What a control character was before a careless string literal ate its backslash. */
const EATEN: Record<string, string> = { "\f": "\\f", "\t": "\\t", "\b": "\\b", "\r": "\\r", "\v": "\\v" };

const HYPERBOLIC: Record<string, string> = { s: "sinh", c: "cosh", t: "tanh" };

/** Undoes damage in transit and folds Unicode variants, so that the lexer meets each character in one form. */
export function tidy(text: string): string {
  let result = text;
  if (/[^ -~\n]/.test(result)) {
    result = result
      .replace(/\f(?=rac|orall)|\t(?=ext|imes|heta|frac|an\b)|[\b](?=[a-z])|\r(?=ight|angle|floor)|\v(?=ec|ar)/g, (c) =>
        String(EATEN[c]),
      )
      .replace(SUPERSCRIPTS, (run) => `^{${plain(run)}}`)
      .replace(SUBSCRIPTS, (run) => `_{${plain(run)}}`)
      .replace(/[¼-¾⅐-⅞]/g, (fraction) => `\\frac{${plain(fraction).replace("⁄", "}{")}}`)
      .replace(/[①-⑨]{2,}|[①-⑨]/g, (run) => [...plain(run)].join(", "))
      .replace(/[º˚]/g, "°")
      .replace(/[！-～℃℉\u{1d400}-\u{1d7ff}]/gu, plain)
      .replace(/[−–—‐‑]/g, "-")
      .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ")
      .replace(/[\u200b-\u200d\u2060-\u2064\ufeff]/g, "")
      .replaceAll("。", ".")
      .replaceAll("、", ",");
  }
  if (result.includes("10")) result = result.replace(/(?<=\d) ?x ?(?=10\^)/g, "×");
  if (result.includes("^") && /\d\^\{?\\?[mt]/.test(result)) result = result.replace(ORDINAL, " ");
  if (result.includes("\\prime"))
    result = result.replace(/\^(?:\{(?: ?\\prime)+ ?\}|\\prime)/g, (marks) =>
      "'".repeat(marks.split("prime").length - 1),
    );
  if (result.includes("Rs")) result = result.replace(/\bRs\.? ?(?=[\d}\\])/g, "₹");
  // Scanned books space out bold digits.
  if (result.includes("bf{"))
    result = result.replace(/(?<=bf\{)\d(?: \d)+(?=\})/g, (digits) => digits.replaceAll(" ", ""));
  if (result.includes("{:}")) result = result.replaceAll("{:}", ":");
  if (result.includes("h}"))
    result = result.replace(/\\operatorname\{([sct])h\}/g, (_, initial) => `\\${HYPERBOLIC[initial]} `);
  if (result.includes("np.") || result.includes("math.")) result = result.replace(/\b(?:np|math)\.(?=[a-z])/g, "");
  // (1011)_2 and \text{3A}_{16} are numerals.
  if (result.includes("_"))
    result = result.replace(/(?:\(([\dA-F]+)\)|\\(?:text|mathrm)\{([\dA-F]{2,})\})(?=_\{?\d)/g, "$1$2");
  if (result.includes("<su")) {
    result = result.replace(/<su([pb])>([^<]*)<\/su[pb]>/g, (_, kind, body) => `${kind === "p" ? "^" : "_"}{${body}}`);
  }
  // Outside an environment, or in one that is itself escaped twice, \\frac is \frac.
  if (result.includes("\\\\")) {
    if (result.includes("\\\\begin{") && result.includes("\\\\end{")) return result.replaceAll("\\\\", "\\");
    if (!result.includes("\\begin{")) return result.replace(/\\\\(?=[a-zA-Z]{2}|[{}%])/g, "\\");
  }
  return result;
}
