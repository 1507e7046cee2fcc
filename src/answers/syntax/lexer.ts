import { NumberScanner } from "./number-scanner.js";
import { tidy } from "./tidy.js";
import type { Reading, Token } from "./token.js";
import { canonicalUnitWord } from "./units.js";
import { FUNCTIONS, GREEK, LAYOUT, SHORT_WORDS, SIGNS, SPACING, TEXT_COMMANDS } from "./vocabulary.js";

const LETTERS = /[a-zA-Z]+/y;
const FOREIGN = /[\u00c0-\u00d6\u00d9-\u00f6\u00f8-\u024f\u0400-\u1fff\u3040-\ud7af]+/y;
const LONG_SIGN = /\*\*|<=|>=|==|:=|\+\/-|\.\.\./y;
const BRACED_NAME = /\s*\{\s*([a-zA-Z*]+)\s*\}/y;
const SEGMENT = /\s*\{\s*([A-Z]{2})\s*\}/y;
const OPENING_BRACE = /\s*\{/y;
const IGNORED_ARGUMENT = /\*?\s*\{[^{}]*\}/y;
const ROW_SPACING = /\[-?[\d.]+ ?(?:pt|em|ex|mm|cm)\]/y;
const GLUED_COMMAND =
  /^(?:q?quad|(?:[lg]eq(?:slant)?|neq|[lg]e|cdot|times|pi|pm|in|(?:arc)?(?:sin|cos|tan|cot)|sec|csc|ln|log|sqrt)(?=[a-su-zA-Z]$)|(?:sin|cos|tan|ln|pi)(?=t$))/;
const AFTER_UNIT_LETTER = /\.?\s*$|\s*[,;]|\/[a-z]| (?:and|or|per) |\^\{?[23]\}?\.?\s*$/y;

/** `days` is a word, while `abc`, `xy` and `ABC` are products of letters. */
function looksLikeWord(run: string): boolean {
  if (run.length < 3) return SHORT_WORDS.has(run.toLowerCase()) && /[a-z]$/.test(run);
  if (/^(?:YES|TRUE|FALSE|NONE|AND|DNE)$/.test(run)) return true;
  if (!/^[A-Za-z][a-z]+$/.test(run) || !/[aeiouy]/i.test(run)) return false;
  return (
    !/^(?:[a-d]{3,4}|[abc]?[xyz]{2,4}|[a-cmnk]{1,2}[xyz]|abcde?f?|uvw|ijk|[a-c][mn][mn])$/.test(run) || run === "bad"
  );
}

class Lexer extends NumberScanner {
  /** For each open `{`: whether it belongs to a text command, and so leaves no token. */
  private readonly braces: boolean[] = [];
  private textDepth = 0;

  run(): Token[] {
    while (this.at < this.source.length) this.step();
    return this.tokens;
  }

  private sign(spelling: string): void {
    const text = SIGNS.get(spelling) ?? spelling;
    if (text === "(" || text === "[" || text === "\\{") this.bracketDepth++;
    else if (text === ")" || text === "]" || text === "\\}") this.bracketDepth--;
    if (text === "∨" || text === "∧") this.push("word", text === "∨" ? "or" : "and");
    else this.push("sign", text);
  }

  /** One token and the space before it. The commonest characters come first. */
  private step(): void {
    const { source } = this;
    let character = source.charAt(this.at);
    while (character === " " || character === "$") {
      this.spaced = true;
      character = source.charAt(++this.at);
    }
    if (character === "{" || character === "}" || character === "," || character === "-" || character === "^") {
      this.at++;
      if (character === "{") this.braces.push(false);
      // What is left of a box that was cut out carelessly.
      else if (character === "}" && this.braces.length === 0 && this.at === source.length) return;
      if (character === "}" && this.braces.pop()) this.textDepth--;
      else this.push("sign", character);
    } else if (character >= "0" && character <= "9") this.number();
    else if (character === "\\") this.command();
    else if ((character >= "a" && character <= "z") || (character >= "A" && character <= "Z")) this.letters();
    else if (character === "(" || character === ")") {
      this.at++;
      this.sign(character);
    } else if (character === "." && /^(?:\d|\\ov|\\bar)/.test(this.ahead(1)) && this.number()) return;
    else if (character > "~" && this.foreignWord()) return;
    else {
      const long = "*<>=:+.".includes(character) ? this.match(LONG_SIGN)?.[0] : undefined;
      if (!long) this.at++;
      if (character <= " " || character === "~" || character === "`") this.spaced = true;
      else if (
        character === "!" &&
        source.charAt(this.at) === "=" &&
        (this.spaced || source.charAt(this.at + 1) !== " ")
      ) {
        this.at++;
        this.sign("≠");
      } else if (character > "~" && GREEK.has(character)) this.push("letter", GREEK.get(character) ?? character);
      else this.sign(long ?? character);
    }
  }

  private foreignWord(): boolean {
    const word = this.match(FOREIGN)?.[0];
    if (word) this.push("word", word === "或" ? "or" : word === "和" || word === "且" ? "and" : word);
    return word !== undefined;
  }

  private letters(): void {
    if (this.source.charAt(this.at) <= "F" && /^[A-F][\dA-F]+_/.test(this.ahead(0)) && this.numeral()) return;
    const run = this.match(LETTERS)?.[0] ?? "";
    const previous = this.tokens.at(-1);
    const afterValue = previous?.kind === "number" || ")}π".includes(previous?.text || " ");
    if (run.length === 1) {
      this.push(this.letterIsWord(run, afterValue) ? "word" : "letter", run);
    } else if (previous?.kind === "number" && /^(?:st|nd|rd|th)$/.test(run) && !this.spaced) {
      // An ordinal is its number.
      this.spaced = true;
    } else if (this.isUnit(run, afterValue)) this.push("word", run);
    else if (!this.knownName(run)) {
      // The `at` of `2at^2` is no preposition.
      const isFactor =
        run.length === 2 &&
        !/^(?:or|no|rs)$/i.test(run) &&
        (!/^ +\S/.test(this.ahead(0)) || (afterValue && !this.spaced));
      if (this.textDepth > 0 ? !/^[A-Z]+$/.test(run) || looksLikeWord(run) : looksLikeWord(run) && !isFactor) {
        this.push("word", run);
      } else for (const letter of run) this.push("letter", letter);
    }
  }

  private isUnit(run: string, afterValue: boolean): boolean {
    if (this.reading.lettersAreVariables && this.textDepth === 0) return false;
    if (run === "sq") return true;
    if (canonicalUnitWord(run) === undefined) return false;
    if (FUNCTIONS.has(run) && !/^\s*(?:$|[.,;}$]|\d+ ?s|and)/.test(this.ahead(0))) return false;
    if (this.afterUnit()) return true;
    return afterValue && (this.spaced || this.textDepth > 0 || /^(?:cm|km|mm|kg|ft|ml|mL|mph|lbs?|oz)$/.test(run));
  }

  private afterUnit(): boolean {
    const previous = this.tokens.at(-1);
    return previous?.kind === "word"
      ? !/^(?:and|or)$/.test(previous.text) && /^(?:sq|square|cubic|per|degrees?)$/.test(previous.text)
      : previous?.text === "°" || (previous?.text === "/" && this.tokens.at(-2)?.kind === "word");
  }

  private letterIsWord(letter: string, afterValue: boolean): boolean {
    if (this.afterUnit()) return canonicalUnitWord(letter) !== undefined;
    if (!afterValue || "eik".includes(letter)) return false;
    if (this.textDepth > 0) return canonicalUnitWord(letter) !== undefined;
    const standsApart = this.spaced || (letter === "m" && this.tokens.at(-1)?.text.includes("."));
    if (this.reading.lettersAreVariables || !standsApart || !"mgshLNJWVK".includes(letter)) return false;
    // Only a lone number takes a bare letter as its unit: in `1 + 2 m` the letter is a variable.
    const before = this.tokens.at(-2);
    AFTER_UNIT_LETTER.lastIndex = this.at;
    return (
      this.tokens.at(-1)?.kind === "number" &&
      (!before || before.kind === "word" || "=≈,;".includes(before.text)) &&
      AFTER_UNIT_LETTER.test(this.source)
    );
  }

  private knownName(run: string): boolean {
    const name = FUNCTIONS.get(run);
    const glued = /^(sin|cos|tan|ln|log)([a-z])$/.exec(run);
    if (name) this.push("function", name);
    else if (run === "pi" || run === "Pi") this.sign("π");
    else if (/^(?:inf|infty|infinity|oo)$/i.test(run)) this.sign("∞");
    else if (run === "mod" || run === "frac") this.sign(`\\${run}`);
    // What is left of \frac once its \f has been dropped as a control character.
    else if (run === "rac" && this.source.charAt(this.at) === "{") this.sign("\\frac");
    else if (run.length > 2 && GREEK.has(run)) this.push("letter", GREEK.get(run) ?? run);
    else if (glued && /[xyz]/.test(glued[2] ?? "")) {
      this.at--;
      this.knownName(glued[1] ?? "");
    } else return false;
    return true;
  }

  private command(): void {
    this.at++;
    const name = this.match(LETTERS)?.[0];
    if (name === undefined) {
      // A backslash before a digit or a minus is what is left of `\ ` in text stripped of its spaces.
      const character = /^[\d-]/.test(this.ahead(0)) ? " " : this.source.charAt(this.at++);
      if (character <= " " || ",;:>()[]".includes(character)) this.spaced = true;
      else if (character !== "!") this.sign(`\\${character}`);
      if (character === "\\") this.match(ROW_SPACING);
    } else this.namedCommand(name);
  }

  private namedCommand(name: string): void {
    const arrow = name === "vec" || name === "overrightarrow" ? this.match(SEGMENT) : null;
    if (arrow) this.push("letter", `→${arrow[1]}`);
    // A cross product does not commute, so it stays outside the grammar.
    else if (name === "times" && /^ *\\(?:vec|overr|mathbf|bold)/.test(this.ahead(0))) this.push("sign", "⨯");
    else if (SIGNS.has(`\\${name}`)) this.sign(`\\${name}`);
    else if (LAYOUT.has(name)) {
      if ((name === "left" || name === "right") && this.source.charAt(this.at) === ".") this.at++;
    } else if (TEXT_COMMANDS.has(name) || name === "mathrm" || name === "operatorname") this.openText();
    else if (SPACING.has(name)) this.spaced = true;
    else if (name === "begin" || name === "end") this.environment(name);
    else if (/^(?:[hv]space|phantom|color|textcolor|tag|label)$/.test(name)) this.match(IGNORED_ARGUMENT);
    else if (name === "mathbb" || name === "Bbb") this.numberSet();
    else if (GREEK.has(name)) this.push("letter", GREEK.get(name) ?? name);
    else if (!this.knownName(name)) this.unknownCommand(name);
  }

  /** Scraped text often loses the space after a command: `\quadx`, `\leqx`, `\pir`. */
  private unknownCommand(name: string): void {
    const known = GLUED_COMMAND.exec(name)?.[0];
    if (!known) this.sign(`\\${name}`);
    else {
      this.at -= name.length - known.length;
      this.namedCommand(known);
    }
  }

  private openText(): void {
    if (!this.match(OPENING_BRACE)) return;
    this.braces.push(true);
    this.textDepth++;
  }

  private numberSet(): void {
    const letter = this.match(BRACED_NAME)?.[1] ?? this.match(/ *([A-Z])/y)?.[1] ?? "";
    this.sign({ R: "ℝ", Z: "ℤ", N: "ℕ", Q: "ℚ", C: "ℂ" }[letter] ?? `\\mathbb{${letter}}`);
  }

  private environment(kind: "begin" | "end"): void {
    const name = this.match(BRACED_NAME)?.[1] ?? "";
    if (kind === "begin" && name === "array") this.match(IGNORED_ARGUMENT);
    this.push(kind, name);
  }
}

/** Reads the plain-text union `(0, 1) U (2, 3)`. */
function withUnions(tokens: Token[]): Token[] {
  const isUnion = (index: number): boolean =>
    /^(?:[)\]}]|\\\})$/.test(tokens[index - 1]?.text ?? "") && /^(?:[([{]|\\\{)$/.test(tokens[index + 1]?.text ?? "");
  return tokens.map((token, index) =>
    token.text === "U" && isUnion(index) ? { ...token, kind: "sign", text: "∪" } : token,
  );
}

/** Never fails on unknown notation: that becomes a sign, which the parser then refuses. */
export function tokenize(text: string, reading: Reading = {}): Token[] {
  const source = tidy(text);
  const tokens = new Lexer(source, reading).run();
  return source.includes("U") ? withUnions(tokens) : tokens;
}
