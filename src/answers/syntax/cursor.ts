import { LIMITS, refuse } from "../limits.js";
import type { Token } from "./token.js";

const END: Token = { kind: "sign", text: "", spaced: true };

const signOf = ({ kind, text }: Token): string => (kind === "sign" ? text : "");

/** The signs that end an item of a list; `undefined` is the end of the tokens. */
export const ENDS_ITEM: ReadonlySet<string | undefined> = new Set([undefined, ",", ")", "]", "}", "\\}"]);

/** A position in a list of tokens. */
export class Cursor {
  protected at = 0;
  private depth = 0;
  private factors = 0;

  protected readonly tokens: Token[];
  /** Each token's text if it is a sign, else empty. The busiest rules read it directly, to spare a call for each token. */
  protected readonly signs: string[];

  constructor(tokens: readonly Token[]) {
    this.tokens = [...tokens];
    this.signs = tokens.map(signOf);
  }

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
    return this.signs[this.at + ahead] === sign;
  }

  /** The word that comes next, in lower case; empty if it is no word. */
  protected word(ahead = 0): string {
    const token = this.tokens[this.at + ahead] ?? END;
    return token.kind === "word" ? token.text.toLowerCase() : "";
  }

  protected take(sign: string): boolean {
    const found = this.signs[this.at] === sign;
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
    this.replace(0, { ...token, text: token.text.charAt(0) }, rest);
  }

  /** Puts other tokens, or none, in the place of one. */
  protected replace(ahead: number, ...tokens: Token[]): void {
    this.tokens.splice(this.at + ahead, 1, ...tokens);
    this.signs.splice(this.at + ahead, 1, ...tokens.map(signOf));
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
