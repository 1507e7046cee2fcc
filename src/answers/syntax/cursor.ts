import { LIMITS, refuse } from "../limits.js";
import type { Token } from "./token.js";

const END: Token = { kind: "sign", text: "", spaced: true };

const CLOSERS = new Set([END.text, ")", "]", "}", "\\}"]);

/** A position in a list of tokens. */
export class Cursor {
  protected at = 0;
  private depth = 0;
  private factors = 0;

  constructor(protected readonly tokens: Token[]) {}

  protected peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? END;
  }

  protected get done(): boolean {
    return this.at >= this.tokens.length;
  }

  protected next(): Token {
    return this.tokens[this.at++] ?? refuse();
  }

  protected sees(sign: string, ahead = 0): boolean {
    return this.sign(ahead) === sign;
  }

  /** The sign that comes next; empty if it is no sign. */
  protected sign(ahead = 0): string {
    const token = this.tokens[this.at + ahead] ?? END;
    return token.kind === "sign" ? token.text : "";
  }

  /** Whether the tokens, or a bracket, end here. */
  protected closes(): boolean {
    return CLOSERS.has(this.peek().text);
  }

  protected endsItem(ahead = 0): boolean {
    const { text } = this.tokens[this.at + ahead] ?? END;
    return text === "," || CLOSERS.has(text);
  }

  /** The word that comes next, in lower case; empty if it is no word. */
  protected word(ahead = 0): string {
    const token = this.tokens[this.at + ahead] ?? END;
    return token.kind === "word" ? token.text.toLowerCase() : "";
  }

  protected take(sign: string): boolean {
    const found = this.sign() === sign;
    if (found) this.at++;
    return found;
  }

  protected expect(sign: string): void {
    if (!this.take(sign)) refuse();
  }

  /** Leaves the first digit of the next number as a token of its own, as TeX reads `\frac12`. */
  protected splitDigit(): void {
    const token = this.peek();
    if (token.kind !== "number" || token.tree || !/^\d[\d.]/.test(token.text)) return;
    const rest: Token = { kind: "number", text: token.text.slice(1), spaced: false };
    this.tokens.splice(this.at, 1, { ...token, text: token.text.charAt(0) }, rest);
  }

  protected countFactor(): void {
    if (++this.factors > LIMITS.factors) refuse();
  }

  protected startItem(): void {
    if (this.depth === 0) this.factors = 0;
  }

  protected nested<T>(parse: () => T): T {
    if (++this.depth > LIMITS.nesting) refuse();
    const result = parse();
    this.depth--;
    return result;
  }
}
