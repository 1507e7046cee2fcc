import { refuse } from "../limits.js";
import { fromDecimal } from "../numbers/rational.js";
import { Cursor } from "./cursor.js";
import type { Token } from "./token.js";
import { type BinaryOperator, binary, call, type FunctionName, integer, type Tree } from "./tree.js";
import { canonicalUnitWord } from "./units.js";
import { FUNCTIONS, wordSet } from "./vocabulary.js";

const OPENERS = wordSet(String.raw`( [ { \frac \binom √ ∛ ∜ π ∞ ⌊ ⌈ ∑ ∏ … \overline`);
const CURRENCIES = wordSet(String.raw`\$ € £ ¥ ₹`);
const NUMBER_SETS = wordSet("ℝ ℤ ℕ ℚ ℂ");
const MANY_ARGUMENTS = wordSet("min max gcd lcm binomial log");
const INVERSES: Partial<Record<string, FunctionName>> = { sin: "arcsin", cos: "arccos", tan: "arctan", cot: "arccot" };

const isWhole = (token: Token): boolean => token.kind === "number" && /^\d+$/.test(token.text);
const isMinusOne = (tree: Tree): boolean =>
  tree.kind === "negate" && tree.operand.kind === "number" && Number(tree.operand.value.numerator) === 1;

/** Arithmetic, from sums down to atoms. What may stand inside brackets is left to the subclass. */
export abstract class ExpressionParser extends Cursor {
  private openBars = 0;
  private readonly indices: string[] = [];

  /** A faithful parser refuses what a reader could take two ways, such as `1/2x` and `x^23`. */
  constructor(
    tokens: Token[],
    protected readonly faithful: boolean,
  ) {
    super(tokens);
  }

  protected abstract bracketed(): Tree;
  protected abstract environment(): Tree;

  protected sum(): Tree {
    let left = this.signed(() => this.term());
    for (;;) {
      const { text, kind } = this.peek();
      if (kind !== "sign" || !(text === "+" || text === "-" || text === "±" || text === "∓")) break;
      this.at++;
      const right = this.signed(() => this.term());
      left = binary(text, left, right);
    }
    return this.take("\\mod") ? binary("mod", left, this.term()) : left;
  }

  private signed(operand: () => Tree): Tree {
    const { text, kind } = this.peek();
    if (kind !== "sign" || !(text === "+" || text === "-" || text === "±" || text === "∓")) return operand();
    this.at++;
    const tree = this.nested(() => this.signed(operand));
    if (text === "+") return tree;
    return text === "-" ? { kind: "negate", operand: tree } : binary(text, integer(0), tree);
  }

  private term(): Tree {
    let left = this.power();
    let divided = false;
    for (;;) {
      let operator: BinaryOperator = "*";
      if (this.take("÷")) {
        // 6x ÷ 2x divides by the whole of 2x.
        const divisor = this.signed(() => (this.faithful ? this.power() : this.juxtaposed(false)));
        left = binary("/", left, divisor);
        divided = true;
        continue;
      }
      if (this.sees("/") && this.peek(1).kind !== "word") operator = "/";
      else if (!this.sees("*")) {
        if (!this.startsFactor()) return left;
        if (divided && this.faithful) refuse();
        left = binary("*", left, this.power());
        continue;
      }
      this.at++;
      divided = operator === "/";
      const right = this.signed(() => this.power());
      left = binary(operator, left, right);
    }
  }

  private startsFactor(): boolean {
    const token = this.peek();
    if (token.kind === "number") {
      // `(1+x)2` is a product, while `x2` and `1 2` are anyone's guess.
      const previous = this.peek(-1);
      return (
        (previous.kind === "sign" && ")}!…".includes(previous.text)) ||
        (this.sees("^", 1) && previous.kind === "letter")
      );
    }
    if (token.kind !== "sign") return token.kind === "letter" || token.kind === "function" || token.kind === "begin";
    if (token.text === "|") return this.openBars === 0 && this.barCloses();
    if (token.text === "(" && this.startsRemark()) return false;
    return OPENERS.has(token.text);
  }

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

  /** In `{x | x > 0}` the bar opens nothing. */
  private barCloses(): boolean {
    for (let ahead = 1; ahead < 200; ahead++) {
      const { text } = this.peek(ahead);
      if (text === "|") return ahead > 1;
      if (text === "" || text === "\\}" || "=<>≤≥≠∈,".includes(text)) return false;
    }
    return false;
  }

  /** Factors with no sign between them, as in the argument of `\sin 2x`. */
  private juxtaposed(stopAtFunction: boolean): Tree {
    let left = this.power();
    while (this.startsFactor() && !(stopAtFunction && (this.peek().kind === "function" || this.sees("(")))) {
      left = binary("*", left, this.power());
    }
    return left;
  }

  private power(): Tree {
    let base = this.nested(() => this.atom());
    for (;;) {
      this.countFactor();
      if (this.takeDegree()) base = { kind: "quantity", amount: base, unit: "degree" };
      else if (this.take("%")) base = { kind: "quantity", amount: base, unit: "percent" };
      else if (this.take("!")) base = call(this.take("!") ? "doubleFactorial" : "factorial", base);
      else if (this.sees("^")) {
        this.at++;
        base = binary("^", base, this.exponent());
      } else return base;
    }
  }

  private takeDegree(): boolean {
    if (this.take("°")) return true;
    if (!this.sees("^")) return false;
    const braced = this.sees("{", 1) && this.sees("°", 2) && this.sees("}", 3);
    if (!braced && !this.sees("°", 1)) return false;
    this.at += braced ? 4 : 2;
    return true;
  }

  /** Without braces, TeX takes one digit where plain text takes them all. */
  private refuseLongNumber(): void {
    if (this.faithful && this.peek().kind === "number" && this.peek().text.length > 1) refuse();
  }

  private exponent(): Tree {
    this.refuseLongNumber();
    const tree = this.signed(() => this.argument(false));
    return this.sees("^") && !this.sees("°", 1) && this.take("^")
      ? binary(
          "^",
          tree,
          this.nested(() => this.exponent()),
        )
      : tree;
  }

  /** One braced group, or one token. */
  private argument(oneDigit: boolean): Tree {
    if (oneDigit) this.splitDigit();
    const { kind } = this.peek();
    if (kind === "number") return this.number(this.next());
    if (kind === "letter" && !this.sees("_", 1)) return this.variable(this.next().text);
    return this.nested(() => this.atom());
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

  private atom(): Tree {
    const { kind, text } = this.peek();
    if (kind === "begin") return this.environment();
    if (kind === "sign" && (text === "(" || text === "[" || text === "{" || text === "\\{" || text === "⟨")) {
      return this.inside(() => this.bracketed());
    }
    const token = this.next();
    if (kind === "number") return this.mixedNumber(token) ?? this.number(token);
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
    const point = text.indexOf(".");
    const value = fromDecimal(point === 0 ? `0${text}` : text);
    if (point < 0) return { kind: "number", value };
    const [fraction = "", exponent = 0] = text.slice(point + 1).split("e");
    return { kind: "number", value, places: fraction.length - Number(exponent) };
  }

  /** `3\frac{5}{6}` and `3 5/6`. An improper fraction after an integer is a factor. */
  private mixedNumber(whole: Token): Tree | null {
    const slashed = this.peek().spaced && this.peek().kind === "number" && this.sees("/", 1);
    if (!(slashed || this.sees("\\frac")) || !isWhole(whole)) return null;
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
    const inverse = ["^", "{", "-", "1", "}", "("].every((text, ahead) => this.peek(ahead).text === text);
    if (inverse && "fgh".includes(letter)) {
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
