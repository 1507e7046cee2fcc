import { add, divide, fromDecimal, rational } from "../numbers/rational.js";
import type { Reading, Token } from "./token.js";
import { literal, type Tree } from "./tree.js";

const PLAIN_NUMBER = /\d+(?:\.\d+)?|\.\d+/y;
/** A quick way out for most numbers: what follows cannot be a separator, a base or a repeating part. */
const LONE_NUMBER =
  /\d+(?:\.\d+)?(?=$|[-})\]+/^$]| [^\db({i\\.…]|,\d{1,2}(?!\d)|,(?!\d|\\!))|\d+(?=[a-df-z]| ?\\[a-su-z])/y;
const MARKED_GROUPS = /\d{1,3}(?:(?: ?\{, ?\} ?|,\\! ?|\\,|\\ |\\;|~| )\d{3})+(?!\d)(?:\.\d+)?/y;
const COMMA_GROUPS = /[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)(?:\.\d+)?/y;
const DECIMAL_COMMA = /\d+\{,\}\d+/y;
const EXPONENT = /[eE][+-]?\d{1,4}(?![\d.a-zA-Z^])/y;
const REPEATING =
  /(\d*)\.(\d*)(?: ?\\(?:overline|bar) ?(?:\{(\d+)\}|(\d))|\\dot ?\{?(\d)\}?(?:(\d*)\\dot ?\{?(\d)\}?)?|\((\d+)\)|((?:\d[\u0304\u0305])+)| ?(?:\.\.\.|…|\\[lc]?dots))/y;
const NUMERAL =
  /([\dA-Z]+(?:\.[\dA-Z]+)?)(?:(?:\{\})?_(?:(\d\d?)|\{ ?\(?(\d\d?)\)? ?\}|\((\d\d?)\)|\{\\text\{(?:base )?(\d\d?)\}\})|(?: |\\text\{ ?)\(?(?:in )?base[ -]?\}? ?(\d\d?)\)?\}?)/y;

/** Each must match where a long pattern above does, which is then seldom compiled. */
const BEFORE_BASE = /[\dA-Z.]+(?:\{\})?_/y;
const BEFORE_GROUP = /\d{1,3}\D{1,6}\d{3}/y;
const BEFORE_CYCLE = /\d*\.\d*[^\w,;)}]/y;

/** A position in the text, and the ways of writing a number: separators, exponents, repeating decimals and bases. */
export class NumberScanner {
  protected readonly tokens: Token[] = [];
  protected at = 0;
  protected spaced = false;
  protected bracketDepth = 0;

  constructor(
    protected readonly source: string,
    protected readonly reading: Reading,
  ) {}

  protected match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.source);
  }

  protected push(kind: Token["kind"], text: string, tree?: Tree): void {
    this.tokens.push({
      kind,
      text: (kind === "letter" && this.reading.renamed?.get(text)) || text,
      spaced: this.spaced,
      tree,
    });
    this.spaced = false;
  }

  protected ahead(skip: number): string {
    return this.source.slice(this.at + skip, this.at + skip + 8);
  }

  protected numeral(): boolean {
    if (!this.source.includes("base") && !this.sees(BEFORE_BASE)) return false;
    const start = this.at;
    const found = this.match(NUMERAL);
    const base = Number(found?.slice(2).find(Boolean));
    const digits = found?.[1] ?? "";
    // `2A_1` is a multiple of a variable; a numeral with letters needs a base that has them.
    if (base >= 2 && base <= 36 && (!/[A-Z]/.test(digits) || (base > 10 && /^[\dA-F.]{2,}$/.test(digits)))) {
      this.push("number", `${digits}_${base}`, { kind: "numeral", digits: digits.replace(/^0+(?=\w)/, ""), base });
      return true;
    }
    this.at = start;
    return false;
  }

  protected number(): boolean {
    const plain = this.match(LONE_NUMBER);
    if (plain) this.push("number", plain[0]);
    return plain !== null || this.markedNumber();
  }

  private markedNumber(): boolean {
    const previous = this.tokens.at(-1)?.text;
    const argument = previous === "_" || previous === "^" || previous === "\\frac" ? this.match(PLAIN_NUMBER) : null;
    if (argument) {
      this.push("number", argument[0]);
      return true;
    }
    if (this.numeral() || this.repeatingDecimal()) return true;
    const continuesList = previous === "," && !this.spaced && this.tokens.at(-2)?.kind === "number";
    const commasGroup = !this.reading.commasSeparate && !continuesList && this.commasMayGroup();
    const grouped = this.sees(BEFORE_GROUP)
      ? (this.match(MARKED_GROUPS) ?? (commasGroup ? this.match(COMMA_GROUPS) : null))
      : null;
    const text =
      grouped?.[0].replace(/[^\d.]/g, "") ??
      this.match(DECIMAL_COMMA)?.[0].replace("{,}", ".") ??
      this.match(PLAIN_NUMBER)?.[0];
    if (text === undefined) return false;
    this.push("number", text + (this.match(EXPONENT)?.[0].toLowerCase() ?? ""));
    return true;
  }

  /** In `(1,100)` the comma separates, while in `(1,000, 2)` it cannot. */
  private commasMayGroup(): boolean {
    return this.bracketDepth <= 0 || /^\d+,0\d\d/.test(this.ahead(0));
  }

  private repeatingDecimal(): boolean {
    const found = this.sees(BEFORE_CYCLE) && this.match(REPEATING);
    if (!found) return false;
    const [text, whole = "", fixed = "", ...marked] = found;
    // 0.1(6) repeats as a whole answer, but in 0.5(4) + 1 and in a problem's text the bracket is a factor.
    const isFactor =
      text.endsWith(")") &&
      (this.reading.lettersAreVariables ||
        /^ ?[-+*/=(]/.test(this.ahead(0)) ||
        /\S ?[-+*] ?$/.test(this.source.slice(Math.max(0, found.index - 4), found.index)));
    // Before an ellipsis, the digits themselves must show the cycle: 0.333… repeats, 3.14… is only cut short.
    const shown = /(\d)\1\1$|(\d{2,6})\2$/.exec(fixed);
    const cycle = marked.join("").replace(/\D/g, "") || shown?.[1] || shown?.[2];
    if (isFactor || (!cycle && (fixed === "" || this.reading.lettersAreVariables))) {
      this.at = found.index;
      return false;
    }
    if (!cycle) {
      this.push("number", `${whole}.${fixed}`);
      return true;
    }
    const scale = (10n ** BigInt(cycle.length) - 1n) * 10n ** BigInt(fixed.length);
    const tail = divide(rational(BigInt(cycle)), rational(scale));
    this.push("number", text, literal(add(fromDecimal(`0${whole}.${fixed}`), tail)));
    return true;
  }
}
