import { refuse } from "../limits.js";
import { AtomParser } from "./atom-parser.js";
import { type BinaryOperator, binary, call, integer, type Tree } from "./tree.js";
import { synonyms, wordSet } from "./vocabulary.js";

const OPENERS = wordSet(String.raw`( [ { \frac \binom √ ∛ ∜ π ∞ ⌊ ⌈ ∑ ∏ … \overline`);
const ENDS_TERM = wordSet("+ - , = ) }");
const POSTFIXES = wordSet("° % ! ^");
const ADDITIVE = synonyms<BinaryOperator>("+; -; ±; ∓");

/** Arithmetic, from sums down to powers. */
export abstract class ExpressionParser extends AtomParser {
  protected sum(): Tree {
    const term = (): Tree => this.term();
    let left = this.signed(term);
    for (;;) {
      const sign = this.signs[this.at] ?? "";
      const operator = ADDITIVE.get(sign);
      if (!operator && sign !== "\\mod") return left;
      this.at++;
      if (!operator) return binary("mod", left, this.term());
      left = binary(operator, left, this.signed(term));
    }
  }

  protected signed(operand: () => Tree): Tree {
    const text = ADDITIVE.get(this.signs[this.at] ?? "");
    if (!text) return operand();
    this.at++;
    const tree = this.nested(() => this.signed(operand));
    if (text === "+") return tree;
    return text === "-" ? { kind: "negate", operand: tree } : binary(text, integer(0), tree);
  }

  protected term(): Tree {
    let left = this.power();
    let divided = false;
    for (;;) {
      let operator: BinaryOperator = "*";
      const sign = this.signs[this.at] ?? "";
      if (ENDS_TERM.has(sign)) return left;
      if (sign === "÷") {
        this.at++;
        // 6x ÷ 2x divides by the whole of 2x.
        const divisor = this.signed(() => (this.faithful ? this.power() : this.juxtaposed(false)));
        left = binary("/", left, divisor);
        divided = true;
        continue;
      }
      if (sign === "/" && this.peek(1).kind !== "word") operator = "/";
      else if (sign !== "*") {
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

  protected startsFactor(): boolean {
    const token = this.peek();
    if (token.kind === "number") {
      // `(1+x)2` is a product, while `x2` and `1 2` are anyone's guess. Minutes follow `^{\circ}`.
      const previous = this.peek(-1);
      return (
        (previous.kind === "sign" && ")}!…".includes(previous.text) && !this.sees("°", -2)) ||
        (this.sees("^", 1) && previous.kind === "letter")
      );
    }
    if (token.kind !== "sign") return token.kind === "letter" || token.kind === "function" || token.kind === "begin";
    if (token.text === "|") return this.openBars === 0 && this.barCloses();
    if (token.text === "(" && this.startsRemark()) return false;
    return OPENERS.has(token.text);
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
  protected juxtaposed(stopAtFunction: boolean): Tree {
    let left = this.power();
    while (this.startsFactor() && !(stopAtFunction && (this.peek().kind === "function" || this.sees("(")))) {
      left = binary("*", left, this.power());
    }
    return left;
  }

  protected power(): Tree {
    let base = this.atom();
    for (;;) {
      this.countFactor();
      if (!POSTFIXES.has(this.signs[this.at] ?? "")) return base;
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

  protected exponent(): Tree {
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
}
