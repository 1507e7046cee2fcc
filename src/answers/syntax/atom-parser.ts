import { refuse } from "../limits.js";
import { fromDecimal } from "../numbers/rational.js";
import { Cursor, ENDS_ITEM } from "./cursor.js";
import type { Token } from "./token.js";
import { binary, call, type FunctionName, integer, type Tree } from "./tree.js";
import { canonicalUnitWord } from "./units.js";
import { FUNCTIONS, wordSet } from "./vocabulary.js";

const LETTER_SUFFIXES = wordSet("_ ' ^ (");
const CURRENCIES = wordSet(String.raw`\$ € £ ¥ ₹`);
const NUMBER_SETS = wordSet("ℝ ℤ ℕ ℚ ℂ");
const MANY_ARGUMENTS = wordSet("min max gcd lcm binomial log");
const INVERSES: Partial<Record<string, FunctionName>> = { sin: "arcsin", cos: "arccos", tan: "arctan", cot: "arccot" };

const isWhole = (token: Token): boolean => token.kind === "number" && /^\d+$/.test(token.text);
const isMinusOne = (tree: Tree): boolean =>
  tree.kind === "negate" && tree.operand.kind === "number" && Number(tree.operand.value.numerator) === 1;

/** Numbers, letters, calls and notation such as `\frac`. What stands between and inside them is left to the subclasses. */
export abstract class AtomParser extends Cursor {
  protected openBars = 0;
  private readonly indices: string[] = [];

  /** A faithful parser refuses what a reader could take two ways, such as `1/2x` and `x^23`. */
  constructor(
    tokens: readonly Token[],
    protected readonly faithful: boolean,
  ) {
    super(tokens);
  }

  protected abstract bracketed(): Tree;
  protected abstract environment(): Tree;
  protected abstract sum(): Tree;
  protected abstract signed(operand: () => Tree): Tree;
  protected abstract term(): Tree;
  protected abstract juxtaposed(stopAtFunction: boolean): Tree;
  protected abstract power(): Tree;
  protected abstract exponent(): Tree;
  protected abstract startsFactor(): boolean;

  /** `5 (since n is odd)`, `kπ (k ∈ ℤ)`. */
  protected startsRemark(): boolean {
    return (
      this.sees("(") &&
      (this.peek(1).kind === "word" ||
        /^[∈≥≤<>≠≈]$/.test(this.peek(2).text) ||
        this.sees("≈", 1) ||
        this.sees("\\mod", 1))
    );
  }

  /** Without braces, TeX takes one digit where plain text takes them all. */
  protected refuseLongNumber(): void {
    if (this.faithful && this.peek().kind === "number" && this.peek().text.length > 1) refuse();
  }

  /** One braced group, or one token. */
  protected argument(oneDigit: boolean): Tree {
    if (oneDigit) this.splitDigit();
    const { kind } = this.peek();
    if (kind === "number") return this.number(this.next());
    if (kind === "letter" && !this.sees("_", 1)) return this.variable(this.next().text);
    const isLone = this.signs[this.at] === "{" && this.signs[this.at + 2] === "}" && this.peek(1).kind === "number";
    if (!isLone) return this.atom();
    this.countFactor();
    this.at += 3;
    return this.number(this.peek(-2));
  }

  /** A number that is a whole item, as most are, read without descending through the grammar. */
  protected loneNumber(): Tree | null {
    const start = this.signs[this.at] === "-" ? 1 : 0;
    const token = this.tokens[this.at + start];
    if (token?.kind !== "number" || !ENDS_ITEM.has(this.signs[this.at + start + 1])) return null;
    this.countFactor();
    this.at += start + 1;
    return start === 0 ? this.number(token) : { kind: "negate", operand: this.number(token) };
  }

  protected inside<T>(parse: () => T): T {
    const { openBars } = this;
    this.openBars = 0;
    const result = parse();
    this.openBars = openBars;
    return result;
  }

  private enclosed(close: string): Tree {
    const tree = this.inside(() => this.sum());
    this.expect(close);
    return tree;
  }

  protected atom(): Tree {
    const token = this.tokens[this.at] ?? refuse();
    if (token.kind === "letter" && !LETTER_SUFFIXES.has(this.signs[this.at + 1] ?? ""))
      return this.variable(this.next().text);
    if (token.kind !== "number") return this.nested(() => this.nestingAtom(token));
    this.at++;
    return this.mixedNumber(token) ?? this.number(token);
  }

  private nestingAtom({ kind, text }: Token): Tree {
    if (kind === "begin") return this.environment();
    if (kind === "sign" && (text === "(" || text === "[" || text === "{" || text === "\\{" || text === "⟨")) {
      return this.inside(() => this.bracketed());
    }
    this.next();
    if (kind === "letter") return this.named(text);
    if (kind === "function") return this.functionCall(text);
    return kind === "sign" ? this.notation(text) : refuse();
  }

  private notation(sign: string): Tree {
    switch (sign) {
      case "\\frac":
        return binary("/", this.argument(true), this.argument(true));
      case "\\binom":
        return call("binomial", this.argument(true), this.argument(true));
      case "√": {
        const degree = this.take("[") ? this.enclosed("]") : null;
        this.refuseLongNumber();
        const radicand = this.argument(false);
        return degree ? call("root", radicand, degree) : call("sqrt", radicand);
      }
      case "∛":
      case "∜":
        return call("root", this.argument(false), integer(sign === "∛" ? 3 : 4));
      case "π":
        return { kind: "constant", name: "pi" };
      case "∞":
        return { kind: "constant", name: "infinity" };
      case "∅":
        return { kind: "brackets", open: "{", close: "}", items: [] };
      case "⌊":
        return call("floor", this.enclosed("⌋"));
      case "⌈":
        return call("ceil", this.enclosed("⌉"));
      case "|": {
        this.openBars++;
        const tree = this.sum();
        this.openBars--;
        this.expect("|");
        return call("abs", tree);
      }
      case "∑":
      case "∏":
        return this.series(sign === "∑" ? "sum" : "product");
    }
    if (CURRENCIES.has(sign)) {
      return { kind: "quantity", amount: this.signed(() => this.power()), unit: canonicalUnitWord(sign) ?? sign };
    }
    if (this.faithful) refuse();
    if (sign === "…") return { kind: "symbol", name: sign };
    if (NUMBER_SETS.has(sign))
      return { kind: "symbol", name: sign + (this.take("^") || this.take("_") ? this.label() : "") };
    if (sign === "\\overline") return { kind: "symbol", name: `overline ${this.label()}` };
    if (sign !== "∠" && sign !== "△") refuse();
    let name = sign;
    while (this.peek().kind === "letter" || (name === sign && isWhole(this.peek()))) {
      name += this.next().text;
      if (this.take("_")) name += this.label();
    }
    return { kind: "symbol", name };
  }

  private number({ text, tree }: Token): Tree {
    if (tree) return tree;
    if (/^\d+$/.test(text)) return { kind: "number", value: { numerator: BigInt(text), denominator: 1n } };
    const point = text.indexOf(".");
    const value = fromDecimal(point === 0 ? `0${text}` : text);
    if (point < 0) return { kind: "number", value };
    const [fraction = "", exponent = 0] = text.slice(point + 1).split("e");
    return { kind: "number", value, places: fraction.length - Number(exponent) };
  }

  /** `3\frac{5}{6}` and `3 5/6`. An improper fraction after an integer is a factor. */
  private mixedNumber(whole: Token): Tree | null {
    const { spaced, kind, text } = this.peek();
    const slashed = spaced && kind === "number" && this.sees("/", 1);
    if (!(slashed || text === "\\frac") || !isWhole(whole)) return null;
    const written = this.tokens.slice(this.at, this.at + 8).map(({ text }) => text);
    const found = (slashed ? /^(\d+) \/ (\d+) / : /^\\frac (?:\{ (\d+) \} |(\d) ?)(?:\{ (\d+) \} |(\d) )(?!\^)/).exec(
      `${written.join(" ")} `,
    );
    const [top, bottom] = found?.slice(1).filter(Boolean) ?? [];
    if (!top || !bottom || BigInt(top) >= BigInt(bottom)) return null;
    if (!slashed) return binary("+", this.number(whole), this.atom());
    const numerator = this.number(this.next());
    this.at++;
    return binary("+", this.number(whole), binary("/", numerator, this.number(this.next())));
  }

  /** The text of a subscript. */
  private label(): string {
    if (!this.take("{")) return this.next().text;
    let text = "";
    for (let depth = 1; ; ) {
      const token = this.next();
      depth += token.text === "{" ? 1 : token.text === "}" ? -1 : 0;
      if (depth === 0) return text;
      if (token.text !== "{" && token.text !== "}") text += token.text;
    }
  }

  private variable(name: string): Tree {
    const isConstant = (name === "e" || name === "i") && !this.indices.includes(name);
    return isConstant ? { kind: "constant", name } : { kind: "symbol", name };
  }

  private named(letter: string): Tree {
    let name = letter;
    if (this.take("_")) {
      const start = this.at;
      const subscript = this.label();
      if (this.indices.includes(subscript) || /^\w+(?:[+-]\w+)+$/.test(subscript)) {
        this.at = start;
        return { kind: "apply", name: `${name}_`, args: [this.argument(false)] };
      }
      if (name === "C" && /^(?:n|[3-9]|\d{2,6})$/.test(subscript) && !this.faithful && this.sees("^")) {
        this.at++;
        return call("binomial", subscript === "n" ? this.variable("n") : integer(Number(subscript)), this.exponent());
      }
      name += `_${subscript}`;
    }
    while (this.take("'")) name += "'";
    if (
      "fgh".includes(letter) &&
      ["^", "{", "-", "1", "}", "("].every((text, ahead) => this.peek(ahead).text === text)
    ) {
      this.at += 5;
      return { kind: "apply", name: `${name}^-1`, args: this.arguments() };
    }
    if (!this.sees("(") || this.startsRemark()) return this.variable(name);
    // f(x + 1) and P(x) are calls, while a(x + 1) is a product.
    const simple = /^(?:letter|number)$/.test(this.peek(1).kind) && (this.sees(")", 2) || this.sees(",", 2));
    const isPoint = !this.faithful && letter <= "Z" && this.holdsComma();
    if (!simple && !isPoint && letter !== "f" && letter !== "g" && !name.endsWith("'")) {
      return this.faithful && !/^[a-dkmnt-z]/.test(name) ? refuse() : this.variable(name);
    }
    const args = this.arguments();
    const counts = name === "C" && args.length === 2 && !this.faithful && args.every(({ kind }) => kind !== "negate");
    return counts ? call("binomial", ...args) : { kind: "apply", name, args };
  }

  /** Whether the bracket that comes next lists several things, as in `A(-1, 0)`. */
  private holdsComma(): boolean {
    for (let ahead = 1; ahead < 40 && !this.sees(")", ahead) && !this.sees("(", ahead); ahead++) {
      if (this.sees(",", ahead) || this.sees(";", ahead)) return true;
    }
    return false;
  }

  private arguments(): Tree[] {
    const close = this.next().text === "(" ? ")" : "\\}";
    const args = this.inside(() => {
      const list = [this.sum()];
      while (this.take(",") || (!this.faithful && this.take(";"))) list.push(this.sum());
      return list;
    });
    this.expect(close);
    return args;
  }

  private functionCall(spelling: string): Tree {
    const name = FUNCTIONS.get(spelling) ?? refuse();
    let base: Tree | null = name === "lg" ? integer(10) : null;
    if (name === "log" && this.take("_")) {
      this.at++;
      const hasArgument = this.startsFactor() || this.peek().kind === "number";
      this.at--;
      base = this.argument(!hasArgument);
    } else if (name === "log" && !this.peek().spaced && /^(?:2|10)$/.test(this.peek().text) && this.sees("(", 1)) {
      base = this.number(this.next());
    }
    const exponent = this.take("^") ? this.signed(() => this.argument(false)) : null;
    const args =
      this.sees("(") || this.sees("\\{")
        ? this.arguments()
        : [name === "sqrt" || this.sees("{") ? this.argument(false) : this.signed(() => this.juxtaposed(true))];
    const most = !MANY_ARGUMENTS.has(name) || base ? 1 : name === "log" || name === "binomial" ? 2 : args.length;
    if (args.length > most) refuse();
    if (base) args.push(base);
    if (exponent && isMinusOne(exponent)) return call(INVERSES[name] ?? refuse(), ...args);
    const tree = name === "cbrt" ? call("root", ...args, integer(3)) : call(name === "lg" ? "log" : name, ...args);
    return exponent ? binary("^", tree, exponent) : tree;
  }

  private series(operator: "sum" | "product"): Tree {
    this.expect("_");
    this.expect("{");
    const index = this.peek().kind === "letter" ? this.next().text : refuse();
    this.expect("=");
    const from = this.enclosed("}");
    this.expect("^");
    const to = this.argument(false);
    this.indices.push(index);
    const body = this.term();
    this.indices.pop();
    return { kind: "series", operator, index, from, to, body };
  }
}
