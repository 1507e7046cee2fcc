import { attempt, LIMITS, refuse } from "../limits.js";
import { divide, rational } from "../numbers/rational.js";
import { ENDS_ITEM } from "./cursor.js";
import { tokenize } from "./lexer.js";
import type { Token } from "./token.js";
import { binary, call, integer, type Joiner, literal, type RelationOperator, type Tree } from "./tree.js";
import { canonicalUnit, measureOf } from "./units.js";
import { MULTIPLIERS, wordSet } from "./vocabulary.js";
import { isJoiner, WordParser } from "./word-parser.js";

const RELATIONS = wordSet("= ≠ < ≤ > ≥ ≈ ∈ ≡");
const QUANTIFIERS = wordSet("for all any every positive real natural integer integers number numbers value values of");
const STARTS_VALUE = /^[-(\d]/;
const UNIT_SIGNS = wordSet(String.raw`/ ¢ € £ \$`);
/** The structure around expressions: lists, measures, relations, brackets and matrices. */
class Parser extends WordParser {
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
    if (!this.done && this.startsCondition()) return this.withCondition(body, this.tokens.length);
    return quantifies ? { kind: "qualified", body, condition: lead } : body;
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
    const sign = this.signs[this.at];
    if (sign !== "," && ENDS_ITEM.has(sign)) return null;
    // A condition starts with a word or a letter, unless it restricts an equation.
    if (sign === "," && this.latest?.kind !== "relation" && STARTS_VALUE.test(this.peek(1).text)) {
      this.at++;
      return ",";
    }
    this.skipQuantifier();
    if (this.done || this.startsCondition()) return null;
    const mark = this.take(",") || this.take("\\\\") ? "," : this.take(";") ? ";" : null;
    const word = this.word();
    if (!isJoiner(word)) return mark;
    this.at++;
    return word;
  }

  private item(): Tree {
    this.startItem();
    if (this.faithful) return this.relation();
    const number = this.loneNumber();
    const label = number ? null : this.takeLabel();
    if (!number) this.skipFillers();
    const body = number ?? this.relation();
    this.latest = body;
    return label ? { kind: "labelled", label, body } : body;
  }

  private relation(): Tree {
    const sum = this.sum();
    if (ENDS_ITEM.has(this.signs[this.at])) return sum;
    const first = this.sets(sum);
    if (!RELATIONS.has(this.peek().text)) return first;
    const operands = [first];
    const operators: RelationOperator[] = [];
    while (RELATIONS.has(this.peek().text)) {
      operators.push(this.next().text as RelationOperator);
      operands.push(this.sets(this.sum()));
    }
    return { kind: "relation", operators, operands };
  }

  /** This and the levels below it carry on from a sum that has been read. */
  private sets(sum: Tree): Tree {
    let left = this.ratio(sum);
    for (;;) {
      const { text } = this.peek();
      const operator = text === "∪" || text === "∩" || text === "∖" ? text : null;
      if (!operator) return left;
      this.at++;
      left = binary(operator, left, this.ratio(this.sum()));
    }
  }

  private ratio(sum: Tree): Tree {
    const first = this.measured(sum);
    if (!this.sees(":")) return first;
    const terms = [first];
    while (this.take(":")) terms.push(this.measured(this.sum()));
    return { kind: "ratio", terms };
  }

  /** A value with its unit. `1 hour 30 minutes` and `30° 15'` count in the first of their units. */
  private measured(sum: Tree): Tree {
    const first = this.withUnit(sum);
    if (first.kind !== "quantity" || this.faithful) return first;
    let { amount } = first;
    for (let parts = 0; parts < 2; parts++) {
      if (this.word() === "and" && /^(?:h min|dollar cent)/.test(`${first.unit} ${this.word(2)}`)) this.at++;
      if (this.peek().kind !== "number") break;
      const part = this.withUnit(this.sum());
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

  private withUnit(sum: Tree): Tree {
    let amount = sum;
    const { kind, text } = this.peek();
    if (this.faithful || (kind !== "word" && !UNIT_SIGNS.has(text))) return amount;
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

  protected bracketed(): Tree {
    const open = this.next().text;
    const isSet = open === "{" || open === "\\{";
    const closer = open === "{" ? "}" : "\\}";
    if (isSet && this.take(closer)) return { kind: "brackets", open: "{", close: "}", items: [] };
    if (isSet && this.peek().kind === "letter") {
      const colon = this.sees("∈", 1) ? 3 : 1;
      if (this.sees(":", colon)) this.replace(colon, { ...this.peek(colon), text: "|" });
    }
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
        this.replace(ahead);
        return;
      }
    }
  }
}

const TRAILING = wordSet(String.raw`. , ; \ \\ respectively`);

/** Drops the punctuation that ends a sentence, and reads `]1, 2[`, the open interval in some countries. */
export function trimTokens(tokens: Token[]): Token[] {
  let end = tokens.length;
  while (TRAILING.has(tokens[end - 1]?.text ?? "")) end--;
  const trimmed = tokens.slice(0, end);
  const [first, last] = [trimmed[0], trimmed[end - 1]];
  if (first?.text === "]") trimmed[0] = { ...first, text: "(" };
  if (last?.text === "[") trimmed[end - 1] = { ...last, text: ")" };
  return trimmed;
}

/** The tree of an answer, which may carry labels, units and conditions; `null` if it is outside the grammar. */
export function parseTokens(tokens: readonly Token[]): Tree | null {
  return attempt(() => new Parser(tokens, false).whole());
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
