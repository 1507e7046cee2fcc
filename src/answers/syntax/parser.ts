import { attempt, LIMITS, refuse } from "../limits.js";
import { divide, rational } from "../numbers/rational.js";
import { ExpressionParser } from "./expression-parser.js";
import { tokenize } from "./lexer.js";
import type { Token } from "./token.js";
import { binary, call, integer, type Joiner, literal, type RelationOperator, type Tree, variablesOf } from "./tree.js";
import { canonicalUnit, canonicalUnitWord, measureOf } from "./units.js";
import { CONDITION_WORDS, MULTIPLIERS, wordSet } from "./vocabulary.js";

const RELATIONS = wordSet("= ≠ < ≤ > ≥ ≈ ∈ ≡");
/** Words before a value that do not change it. */
const FILLERS = wordSet(
  "only about approximately approx around roughly exactly just either both namely simply indeed therefore thus in on at by after",
);
/** These label a value even with no colon or equals sign after them. */
const LABELS = wordSet("maximum minimum area perimeter volume radius center centre length width height slope day");
const QUANTIFIERS = wordSet("for all any every positive real natural integer integers number numbers value values of");
const PLACE_WORDS = wordSet("attained achieved reached occurring counting measured");
const isJoiner = (word: string): word is "and" | "or" => word === "and" || word === "or";

/** The structure around expressions: lists, labels, units, conditions, relations, brackets and matrices. */
class Parser extends ExpressionParser {
  /** The item that was read last. */
  private latest: Tree | null = null;

  whole(): Tree {
    const tree = this.qualified();
    return this.done ? tree : refuse();
  }

  private qualified(): Tree {
    if (this.faithful) return this.list();
    // "all integers n ≥ 3"
    const lead: string[] = [];
    while (QUANTIFIERS.has(this.word(lead.length))) lead.push(this.word(lead.length));
    const quantifies =
      lead.length > 0 && this.peek(lead.length).kind === "letter" && RELATIONS.has(this.peek(lead.length + 1).text);
    if (quantifies) this.at += lead.length;
    const body = this.list();
    if (this.startsCondition()) return this.withCondition(body, this.tokens.length);
    return quantifies ? { kind: "qualified", body, condition: lead } : body;
  }

  private withCondition(body: Tree, end: number, lead: string[] = []): Tree {
    const condition = this.tokens
      .slice(this.at, end)
      .map(({ kind, text }) => (kind === "word" ? text.toLowerCase() : text.replace("\\pmod", "\\mod")))
      .filter((text) => !",;.(){}".includes(text));
    this.at = end;
    return { kind: "qualified", body, condition: [...lead, ...condition] };
  }

  private startsCondition(): boolean {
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

  private list(): Tree {
    const items = [this.item()];
    const joiners: Joiner[] = [];
    for (let joiner = this.joiner(); joiner; joiner = this.joiner()) {
      joiners.push(joiner);
      items.push(this.item());
    }
    return items.length === 1 && items[0] ? items[0] : { kind: "list", items, joiners };
  }

  private joiner(): Joiner | null {
    this.skipQuantifier();
    if (this.done || this.startsCondition()) return null;
    const mark = this.take(",") || this.take("\\\\") ? "," : this.take(";") ? ";" : null;
    const word = this.word();
    if (!isJoiner(word)) return mark;
    this.at++;
    return word;
  }

  /** In "f(x) = 0 for all x, or f(x) = x" the first condition says nothing and must not end the list. */
  private skipQuantifier(): void {
    if (this.faithful || this.word() !== "for" || this.word(1) !== "all" || this.peek(2).kind !== "letter") return;
    const end = this.sees("∈", 3) ? 5 : 3;
    const next = this.sees(",", end) ? end + 1 : end;
    if (isJoiner(this.word(next)) && this.sees("(", next + 2)) this.at += end;
  }

  private item(): Tree {
    this.startItem();
    if (this.faithful) return this.relation();
    const label = this.takeLabel();
    while (
      FILLERS.has(this.word()) ||
      (this.word() === "the" && FILLERS.has(this.word(-1))) ||
      this.sees("≈") ||
      this.sees("=")
    )
      this.at++;
    const body = this.relation();
    this.latest = body;
    return label ? { kind: "labelled", label, body } : body;
  }

  /** `Maximum =`, `Sequence 1:`, `(a)`. */
  private takeLabel(): string | null {
    if (this.sees("(") && /^(?:[a-d]|[1-4])$/.test(this.peek(1).text) && this.sees(")", 2)) {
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
      /^[a-d]$/.test(this.peek().text) &&
      this.sees(")", 1) &&
      (this.at === 0 || this.sees(";", -1)) &&
      this.peek(2).text !== ""
    ) {
      this.at += 2;
      return `part ${this.peek(-2).text}`;
    }
    const first = this.peek();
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

  private relation(): Tree {
    const first = this.sets();
    const operands = [first];
    const operators: RelationOperator[] = [];
    while (RELATIONS.has(this.peek().text)) {
      operators.push(this.next().text as RelationOperator);
      operands.push(this.sets());
    }
    return operators.length === 0 ? first : { kind: "relation", operators, operands };
  }

  private sets(): Tree {
    let left = this.ratio();
    for (;;) {
      const { text } = this.peek();
      const operator = text === "∪" || text === "∩" || text === "∖" ? text : null;
      if (!operator) return left;
      this.at++;
      left = binary(operator, left, this.ratio());
    }
  }

  private ratio(): Tree {
    const first = this.measured();
    if (!this.sees(":")) return first;
    const terms = [first];
    while (this.take(":")) terms.push(this.measured());
    return { kind: "ratio", terms };
  }

  /** A value with its unit. `1 hour 30 minutes` and `30° 15'` count in the first of their units. */
  private measured(): Tree {
    const first = this.withUnit();
    if (first.kind !== "quantity" || this.faithful) return first;
    let { amount } = first;
    for (let parts = 0; parts < 2; parts++) {
      if (this.word() === "and" && /^(?:h min|dollar cent)/.test(`${first.unit} ${this.word(2)}`)) this.at++;
      if (this.peek().kind !== "number") break;
      const part = this.withUnit();
      const marks = first.unit === "degree" && this.take("'") ? (this.take("'") ? 2n : 1n) : 0n;
      const [from, to] = [part.kind === "quantity" ? measureOf(part.unit) : null, measureOf(first.unit)];
      const share = marks
        ? rational(1n, 60n ** marks)
        : from && from.dimension === to?.dimension
          ? divide(from.size, to.size)
          : refuse();
      if (share.numerator >= share.denominator) refuse();
      amount = binary("+", amount, binary("*", part.kind === "quantity" ? part.amount : part, literal(share)));
    }
    return { ...first, amount };
  }

  private withUnit(): Tree {
    let amount = this.sum();
    if (this.faithful || (this.peek().kind !== "word" && !/^[/¢€£]$|^\\\$$/.test(this.peek().text))) return amount;
    for (let factor = MULTIPLIERS.get(this.word()); factor; factor = MULTIPLIERS.get(this.word())) {
      this.at++;
      amount = binary("*", amount, integer(factor));
    }
    const words = this.unitWords();
    if (words.length === 0) return amount;
    const unit = canonicalUnit(words) ?? refuse();
    if (amount.kind !== "quantity") return { kind: "quantity", amount, unit };
    return unit === amount.unit ? amount : { ...amount, unit: `${amount.unit} ${unit}`.replace(" / ", "/") };
  }

  private unitWords(): string[] {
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

  protected bracketed(): Tree {
    const open = this.next().text;
    const isSet = open === "{" || open === "\\{";
    const closer = open === "{" ? "}" : "\\}";
    if (isSet && this.take(closer)) return { kind: "brackets", open: "{", close: "}", items: [] };
    const colon = this.sees("∈", 1) ? 3 : 1;
    if (isSet && this.peek().kind === "letter" && this.sees(":", colon))
      this.tokens[this.at + colon] = { ...this.peek(colon), text: "|" };
    const body = this.list();
    // The lone brace before a system of equations.
    if (open === "\\{" && this.peek(-1).kind === "end" && !this.sees(closer)) return body;
    if (open === "{" && (this.sees("\\over") || this.sees("\\choose"))) {
      const isFraction = this.next().text === "\\over";
      const lower = this.sum();
      this.expect("}");
      return isFraction ? binary("/", body, lower) : call("binomial", body, lower);
    }
    if (isSet && this.take("|")) {
      const condition = this.list();
      this.expect(closer);
      return { kind: "setBuilder", element: body, condition };
    }
    const items = body.kind === "list" ? body.items : [body];
    if (isSet) {
      this.expect(closer);
      const isGroup = open === "{" && (items.length === 1 || items.some(({ kind }) => kind === "relation"));
      return isGroup ? body : { kind: "brackets", open: "{", close: "}", items };
    }
    if (open === "⟨") {
      this.expect("⟩");
      return { kind: "brackets", open: "(", close: ")", items };
    }
    if (this.sees(".") && !this.faithful) this.at++;
    const close = this.take(")") ? ")" : this.take("]") ? "]" : refuse();
    const matched = (open === "(") === (close === ")");
    if (items.length === 1 || (body.kind === "list" && body.joiners.includes("or"))) return matched ? body : refuse();
    return matched || items.length === 2
      ? { kind: "brackets", open: open === "(" ? "(" : "[", close, items }
      : refuse();
  }

  protected environment(): Tree {
    const name = this.next().text;
    const isSystem = this.sees("\\{", -2) || /^(?:d?cases|aligned|align\*?|gathered)$/.test(name);
    const isMatrix = !isSystem && (/^(?:[pbB]?matrix|smallmatrix|array)$/.test(name) || refuse());
    const rows: Tree[][] = [];
    while (this.peek().kind !== "end") {
      if (!isMatrix) this.dropAlignment();
      const row = [isMatrix ? this.relation() : this.piece()];
      while (isMatrix && this.take("&")) row.push(this.relation());
      rows.push(row);
      if (!isMatrix && !this.take(",")) this.take(".");
      if (!this.take("\\\\")) break;
    }
    if (this.next().kind !== "end" || rows.some((row) => row.length !== rows[0]?.length) || !rows[0]) refuse();
    const items = rows.flat();
    if (isMatrix && !items.some(({ kind }) => kind === "relation")) return { kind: "matrix", rows };
    return { kind: "list", items, joiners: items.slice(1).map(() => ",") };
  }

  /** One row of a system, or of a definition by cases with its condition. */
  private piece(): Tree {
    const body = this.item();
    if (this.sees(",") && this.sees("&", 1)) this.at++;
    const commaLeads =
      body.kind !== "relation" && this.sees(",") && !this.sees("\\\\", 1) && this.peek(1).kind !== "end";
    if (this.faithful || !(this.take("&") || (commaLeads && this.take(",")))) return body;
    const end = this.tokens.findIndex(
      ({ kind, text }, index) => index >= this.at && (kind === "end" || text === "\\\\"),
    );
    return this.withCondition(body, end < 0 ? refuse() : end, ["if"]);
  }

  /** The `&` of `x &= 1` only lines the rows up. */
  private dropAlignment(): void {
    for (let ahead = 0; this.peek(ahead).text !== "" && !this.sees("\\\\", ahead); ahead++) {
      if (this.sees("&", ahead) && (ahead === 0 || RELATIONS.has(this.peek(ahead + 1).text))) {
        this.tokens.splice(this.at + ahead, 1);
        return;
      }
    }
  }
}

/** Drops the punctuation that ends a sentence, and reads the plain-text union `(0, 1) U (2, 3)`. */
export function trimTokens(tokens: Token[]): Token[] {
  let end = tokens.length;
  while (end > 0 && /^(?:[.,;]|\\\\?|respectively)$/.test(tokens[end - 1]?.text ?? "")) end--;
  const isUnion = (index: number): boolean =>
    /^(?:[)\]}]|\\\})$/.test(tokens[index - 1]?.text ?? "") && /^(?:[([{]|\\\{)$/.test(tokens[index + 1]?.text ?? "");
  const [first, last] = [tokens[0], tokens[end - 1]];
  // ]1, 2[ is the open interval in some countries.
  const turned = (token: Token): Token =>
    token === first && token.text === "]"
      ? { ...token, text: "(" }
      : token === last && token.text === "["
        ? { ...token, text: ")" }
        : token;
  return tokens
    .slice(0, end)
    .map((token, index) =>
      token.text === "U" && isUnion(index) ? { ...token, kind: "sign", text: "∪" } : turned(token),
    );
}

/** The tree of an answer, which may carry labels, units and conditions; `null` if it is outside the grammar. */
export function parseTokens(tokens: readonly Token[]): Tree | null {
  return attempt(() => new Parser([...tokens], false).whole());
}

/**
 * The faithful tree of an expression, a relation or a list of them. Every token is used: words, unknown notation and
 * what a reader could take two ways (`1/2x`, `x^23`) give `null`.
 * @example parseMath("2x + 1 = 7"); // => { kind: "relation", operators: ["="], operands: […] }
 */
export function parseMath(text: string): Tree | null {
  if (
    text.length > LIMITS.answerLength ||
    /\\(?:vec|hat|widehat|mathbf|boldsymbol|overrightarrow|underline)\b/.test(text)
  )
    return null;
  return attempt(() => new Parser(trimTokens(tokenize(text, { lettersAreVariables: true })), true).whole());
}
