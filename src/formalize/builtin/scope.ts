import { parseMath, type Tree, variablesOf } from "../../answers/index.js";
import { refuse } from "../../answers/limits.js";
import { compare } from "../../answers/numbers/rational.js";
import { binary, contains, substitute } from "../../answers/syntax/tree.js";
import { expandDots } from "./progressions.js";
import { rationalValue, Translator, wholeValue } from "./translate.js";

interface Definition {
  parameters: string[];
  /** A function defined by cases has several. */
  branches: { body: string; condition?: string }[];
}

const OPERATOR =
  /\\(?:star|bigstar|ast|oplus|ominus|otimes|odot|oslash|circ|diamond|[dD]iamond(?:suit)?|spadesuit|clubsuit|heartsuit|bowtie|triangle|nabla|bullet|square|[#&$])(?![a-z])|[@*#]/;
/** Bounds the readings tried and the definitions unfolded for one problem. */
const MAX_STEPS = 600;

/** What a problem has said so far: its formulas, definitions and conditions. */
export class Scope {
  readonly lean: Translator = new Translator();
  readonly formulas: string[];
  /** Relations that the problem assumes, as written. */
  readonly #givens: string[] = [];
  readonly #definitions = new Map<string, Definition>();
  #steps = 0;

  constructor(formulas: string[]) {
    this.formulas = formulas;
  }

  step(): void {
    if (++this.#steps > MAX_STEPS) refuse();
  }

  raw(slot: string): string {
    return this.formulas[Number(slot.trim().slice(1))] ?? refuse();
  }

  /** Takes in a definition or a condition. */
  assume(formula: string): void {
    const [, name, list = "", body = ""] =
      /^([a-zA-Z])\s*\(([a-z](?:\s*,\s*[a-z])*)\)\s*=([\s\S]+)$/.exec(formula) ?? [];
    const operation = new RegExp(`^([a-zA-Z])\\s*(${OPERATOR.source})\\s*([a-zA-Z])\\s*=(.+)$`, "s").exec(formula);
    if (name && !this.#definitions.has(name)) this.#define(name, list.split(/\s*,\s*/), body);
    else if (operation) this.#define(operation[2] ?? "", [operation[1] ?? "", operation[3] ?? ""], operation[4] ?? "");
    else this.#givens.push(formula);
  }

  #define(name: string, parameters: string[], body: string): void {
    if (this.#definitions.has(name) || new Set(parameters).size < parameters.length) refuse();
    const cases = /^\s*(?:\\\{\s*)?\\begin\{(?:cases\}|array\}\{\w+\})([\s\S]+)\\end\{(?:cases|array)\}\s*$/.exec(
      body,
    )?.[1];
    const rows = cases?.split("\\\\").filter((row) => row.trim());
    const branches = rows?.map((row) => {
      const [value = "", condition = ""] = row.split("&").map((cell) => cell.replace(/[\s.,]+$/, ""));
      return { body: value, condition: condition.replace(/\\(?:text|mbox)\s*\{\s*(?:if|for|when)\s*\}|\\quad/g, "") };
    });
    this.#definitions.set(name, { parameters, branches: branches ?? [{ body }] });
  }

  /** The values of the variables that the givens define outright, as in `x = 4`, and the other givens. */
  #settle(): { values: Map<string, Tree>; conditions: Tree[] } {
    const values = new Map<string, Tree>();
    const conditions = this.#givens.flatMap((formula) => {
      const tree = this.parse(formula);
      const relations = tree.kind === "list" && !tree.joiners.includes("or") ? tree.items : [tree];
      return relations.flatMap((written) => {
        const relation = put(written, values);
        if (relation.kind !== "relation") return refuse();
        const [left, right] = relation.operands as [Tree, Tree];
        if (relation.operators.join() !== "=" || left.kind !== "symbol" || variablesOf(right).length > 0)
          return relation;
        values.set(left.name, right);
        return [];
      });
    });
    const open = conditions.map((condition) => put(condition, values));
    return { values, conditions: open.filter((each) => variablesOf(each).length > 0 || (!holds(each) && refuse())) };
  }

  get conditions(): Tree[] {
    return this.#settle().conditions;
  }

  /** The formula in a slot, with the definitions unfolded and the known values put in. */
  tree(slot: string): Tree {
    return put(this.parse(this.raw(slot)), this.#settle().values);
  }

  /** The formulas of a list such as `§1 §2 and §3`; one formula may hold several items. */
  trees(slots: string): Tree[] {
    return (slots.match(/§\d+/g) ?? []).flatMap((slot) => {
      const tree = this.tree(slot);
      return tree.kind === "list" ? tree.items : [tree];
    });
  }

  /** The answer grammar knows nothing of a problem's own notation, so each use of it is read apart and put back. */
  parse(formula: string, bound: Map<string, Tree> = new Map()): Tree {
    this.step();
    if (/\\text|\\mbox|\\pm(?!od)|\\mp|\^\s*\{?\s*\\circ/.test(formula)) refuse();
    const parts = new Map(bound);
    const hold = (tree: Tree): string => {
      const index = parts.size + 1;
      parts.set(`Z_${index}`, tree);
      return `{Z_{${index}}}`;
    };
    const read = (text: string): Tree => this.parse(text, parts);
    let text = formula;
    for (const [name, definition] of this.#definitions) {
      if (OPERATOR.test(name))
        text = holdOperations(text, name, (sides) => hold(this.#unfold(definition, sides.map(read))));
    }
    text = this.#holdCalls(text, (definition, list) => {
      const args = read(list.replaceAll(",", ", "));
      return hold(this.#unfold(definition, args.kind === "list" ? args.items : [args]));
    });
    const congruence = /^([\s\S]+?)\s*(?:\\[pb]?mod\s*\{?([^{}]+?)\}?|\(\\mod\s*(\w+)\))\s*$/.exec(text);
    const tree = congruence
      ? this.#modular(congruence[1] ?? "", congruence[2] ?? congruence[3] ?? "")
      : (parseMath(expandDots(text, hold)) ?? refuse());
    if (
      contains(tree, (node) => node.kind === "apply" || (node.kind === "symbol" && this.#definitions.has(node.name)))
    ) {
      refuse();
    }
    const unfolded = put(tree, parts);
    let size = 0;
    return contains(unfolded, () => ++size > 2000) ? refuse() : unfolded;
  }

  #holdCalls(text: string, hold: (definition: Definition, list: string) => string): string {
    let done = "";
    let end = 0;
    for (const { 0: head, 1: name = "", index } of text.matchAll(/\\[a-zA-Z]+|([a-zA-Z])\s*\(/g)) {
      const definition = this.#definitions.get(name);
      if (!definition || index < end) continue;
      const close = scan(text, index + head.length, 1);
      done += text.slice(end, index) + hold(definition, text.slice(index + head.length, close));
      end = close + 1;
    }
    return done + text.slice(end);
  }

  #unfold({ parameters, branches }: Definition, args: Tree[]): Tree {
    if (args.length !== parameters.length) refuse();
    const bound = new Map(parameters.map((name, index) => [name, args[index] as Tree]));
    const [branch, rival] = branches.filter(({ condition }) => !condition || holds(this.parse(condition, bound)));
    return branch && !rival ? this.parse(branch.body, bound) : refuse();
  }

  #modular(text: string, modulus: string): Tree {
    const [left = "", right, more] = text.split(/\\equiv/);
    const residue = binary("mod", this.parse(right ?? left), this.parse(modulus));
    if (more !== undefined) refuse();
    return right === undefined
      ? residue
      : { kind: "relation", operators: ["≡"], operands: [this.parse(left), residue] };
  }
}

/** Substitutes, unless the index of a sum would be mistaken for a variable of the same name. */
function put(tree: Tree, values: Map<string, Tree>): Tree {
  return contains(tree, (node) => node.kind === "series" && values.has(node.index))
    ? refuse()
    : substitute(tree, values);
}

/** From `start`, the index of the first `=` or unmatched bracket in the given direction. */
function scan(text: string, start: number, direction: 1 | -1): number {
  let depth = 0;
  let index = start;
  for (; index >= 0 && index < text.length; index += direction) {
    const char = text.charAt(index);
    depth += direction * (Number("([{".includes(char)) - Number(")]}".includes(char)));
    if (depth < 0 || (depth === 0 && char === "=")) break;
  }
  return index;
}

/** A problem's own operator has no agreed precedence, so each operand must be a numeral, a letter or a group. */
function holdOperations(text: string, operator: string, hold: (sides: string[]) => string): string {
  const at = text.indexOf(operator);
  if (at < 0) return text;
  const start = scan(text, at - 1, -1) + 1;
  const end = scan(text, at + operator.length, 1);
  const sides = [text.slice(start, at).trim(), text.slice(at + operator.length, end).trim()];
  const isOperand = (side: string): boolean =>
    /^-?(?:[\d.]+|[a-zA-Z]|\\d?frac\{\w+\}\{\w+\})$/.test(side) ||
    (/^[([{]/.test(side) && scan(side, 1, 1) === side.length - 1);
  if (!sides.every(isOperand)) refuse();
  return holdOperations(text.slice(0, start) + hold(sides) + text.slice(end), operator, hold);
}

/** Whether a relation between constants is true. Refuses one that is undefined or irrational. */
export function holds(relation: Tree): boolean {
  if (relation.kind !== "relation") return refuse();
  return relation.operators.every((operator, index) => {
    const [left, right] = relation.operands.slice(index) as [Tree, Tree];
    if (operator === "≡" && right.kind === "binary" && right.operator === "mod") {
      return wholeValue(binary("-", left, right.left)) % (wholeValue(right.right) || refuse()) === 0n;
    }
    const order = compare(rationalValue(left), rationalValue(right));
    const truth = {
      "=": order === 0,
      "≠": order !== 0,
      "<": order < 0,
      "≤": order <= 0,
      ">": order > 0,
      "≥": order >= 0,
    };
    return operator in truth ? truth[operator as keyof typeof truth] : refuse();
  });
}
