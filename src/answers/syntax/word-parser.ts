import { refuse } from "../limits.js";
import { ExpressionParser } from "./expression-parser.js";
import { type Tree, variablesOf } from "./tree.js";
import { canonicalUnitWord } from "./units.js";
import { CONDITION_WORDS, wordSet } from "./vocabulary.js";

/** Words before a value that do not change it. */
const FILLERS = wordSet(
  "only about approximately approx around roughly exactly just either both namely simply indeed therefore thus in on at by after",
);
/** These label a value even with no colon or equals sign after them. */
const LABELS = wordSet("maximum minimum area perimeter volume radius center centre length width height slope day");
const PLACE_WORDS = wordSet("attained achieved reached occurring counting measured");
export const isJoiner = (word: string): word is "and" | "or" => word === "and" || word === "or";

/** The words around a value: a label or filler before it, and a unit or condition after it. */
export abstract class WordParser extends ExpressionParser {
  /** The item that was read last. */
  protected latest: Tree | null = null;

  protected withCondition(body: Tree, end: number, lead: string[] = []): Tree {
    const condition = this.tokens
      .slice(this.at, end)
      .map(({ kind, text }) => (kind === "word" ? text.toLowerCase() : text.replace("\\pmod", "\\mod")))
      .filter((text) => !",;.(){}".includes(text));
    this.at = end;
    return { kind: "qualified", body, condition: [...lead, ...condition] };
  }

  protected startsCondition(): boolean {
    const skip = this.sees(",") || this.sees(";") ? 1 : 0;
    if (CONDITION_WORDS.has(this.word(skip)) || this.sees("∀", skip) || this.sees("\\pmod")) return true;
    if (this.startsRemark() || this.startsPlace(skip) || (skip === 1 && this.restrictsEquation())) return true;
    // `, k ∈ ℤ` and `, a, b ∈ ℝ`
    let ahead = skip;
    while (this.peek(ahead).kind === "letter" && this.sees(",", ahead + 1)) ahead += 2;
    return (
      this.peek(ahead).kind === "letter" && this.sees("∈", ahead + 1) && /^[ℤℕℝℚℂZNR]$/.test(this.peek(ahead + 2).text)
    );
  }

  /** `7 at x = 2`, `7, attained when x = 2`. */
  private startsPlace(skip: number): boolean {
    return PLACE_WORDS.has(this.word(skip)) || (this.word(skip) === "at" && this.sees("=", skip + 2));
  }

  /** The `, c > 0` of `f(x) = cx, c > 0`. In `a = 1, a > 4` it is a further solution. */
  private restrictsEquation(): boolean {
    const start = this.peek(1).kind === "number" && /^[<≤]$/.test(this.peek(2).text) ? 3 : 1;
    const { kind, text } = this.peek(start);
    if (kind !== "letter" || this.faithful || this.latest?.kind !== "relation" || this.latest.operators.join() !== "=")
      return false;
    const restricts = (side: Tree): boolean => side.kind !== "symbol" && variablesOf(side).includes(text);
    const endsList = !this.tokens.slice(this.at).some((token) => token.text === "=" || token.text === "\\\\");
    return endsList && /^[≠<≤>≥]$/.test(this.peek(start + 1).text) && this.latest.operands.some(restricts);
  }

  /** In "f(x) = 0 for all x, or f(x) = x" the first condition says nothing and must not end the list. */
  protected skipQuantifier(): void {
    if (this.faithful || this.word() !== "for" || this.word(1) !== "all" || this.peek(2).kind !== "letter") return;
    const end = this.sees("∈", 3) ? 5 : 3;
    const next = this.sees(",", end) ? end + 1 : end;
    if (isJoiner(this.word(next)) && this.sees("(", next + 2)) this.at += end;
  }

  protected skipFillers(): void {
    for (; ; this.at++) {
      const { kind, text } = this.peek();
      if (kind !== "word" && text !== "≈" && text !== "=") return;
      if (kind === "word" && !FILLERS.has(this.word(this.word() === "the" ? -1 : 0))) return;
    }
  }

  /** `Maximum =`, `Sequence 1:`, `(a)`. */
  protected takeLabel(): string | null {
    const first = this.peek();
    if (first.kind === "number" || (first.kind === "sign" && first.text !== "(")) return null;
    if (first.text === "(" && this.sees(")", 2) && /^(?:[a-d]|[1-4])$/.test(this.peek(1).text)) {
      const after = this.peek(3);
      if (
        !after.spaced ||
        after.text === "" ||
        (after.kind === "sign" && !/^(?:\\\{|\\frac|√|\(|\[)$/.test(after.text))
      ) {
        return null;
      }
      this.at += 3;
      return `part ${this.peek(-2).text}`;
    }
    if (
      this.sees(")", 1) &&
      /^[a-d]$/.test(first.text) &&
      (this.at === 0 || this.sees(";", -1)) &&
      this.peek(2).text !== ""
    ) {
      this.at += 2;
      return `part ${this.peek(-2).text}`;
    }
    if (
      first.kind === "letter" &&
      this.sees("-", 1) &&
      /^(?:intercept|coordinate)s?$/.test(this.word(2)) &&
      (this.sees("=", 3) || this.sees(":", 3))
    ) {
      this.at += 4;
      return `${first.text} ${this.word(-2).replace(/s$/, "")}`;
    }
    const isExtreme = first.kind === "function" && (first.text === "min" || first.text === "max");
    if (!(first.kind === "word" || isExtreme) || FILLERS.has(this.word())) return null;
    if (LABELS.has(this.word()) && /^[\d(-]|^\\frac|^√/.test(this.peek(1).text) && !this.sees(":", 2))
      return this.next().text.toLowerCase();
    const of = this.word(1) === "value" ? 2 : 1;
    if (LABELS.has(this.word()) && this.word(of) === "of" && /^[\d-]|^\\frac|^√/.test(this.peek(of + 1).text)) {
      this.at += of + 1;
      return first.text.toLowerCase();
    }
    const words: string[] = [];
    for (let ahead = 0; ahead < 8; ahead++) {
      const { kind, text } = this.peek(ahead);
      if (text === ":" || text === "=" || text === "≈" || (ahead > 0 && this.word(ahead) === "is")) {
        // In "odd n = 3" or "not x = 3" the words say something about the variable.
        if (text !== ":" && this.peek(ahead - 1).kind === "letter" && this.peek(ahead - 1).text >= "a") return null;
        this.at += ahead + 1;
        return words.filter((word) => word !== "the").join(" ");
      }
      if ((kind === "sign" && text !== "'") || /^(?:not|no|if|or|except|than|bound)$/i.test(text)) return null;
      words.push(text.toLowerCase());
    }
    return null;
  }

  protected unitWords(): string[] {
    const words: string[] = [];
    for (;;) {
      const word = this.word();
      const { kind, text } = this.peek();
      if (word && !isJoiner(word) && !CONDITION_WORDS.has(word) && !this.startsPlace(0)) words.push(this.next().text);
      else if (kind === "sign" && text !== "/" && canonicalUnitWord(text)) words.push(this.next().text);
      else if (/^[/*.'-]$/.test(text) && this.word(1) && (words.length > 0 || text === "/")) {
        if (this.next().text === "/") words.push("/");
      } else if (text === "^") {
        this.at++;
        const braced = this.take("{");
        const exponent = (this.take("-") ? "-" : "") + this.next().text;
        words.push(`^${exponent}`);
        if (braced) this.expect("}");
      } else return words.length > 6 ? refuse() : words;
    }
  }
}
