import { LIMITS, metered } from "../limits.js";
import { tokenize } from "../syntax/lexer.js";
import { parseTokens } from "../syntax/parser.js";
import { contains, isConstant } from "../syntax/tree.js";

/** A box may hold only part of a value: `-\boxed{15}`, `\boxed{3}\sqrt2`, `\frac{\boxed{3}}{\boxed{4}}`. */

export interface Box {
  content: string;
  start: number;
  end: number;
}

const WINDOW = 80;
/** The pieces of a text. The group holds those that can be part of an expression. */
const PIECE =
  /\\text\w*\s*\{[^{}]*\}|\^\{?\\circ\}?|\*\*|(\\(?:[dt]?frac|sqrt|pi|cdot|times|div|pm|left|right|binom|log|ln|sin|cos|tan)(?![a-zA-Z])|\\[,;! ]|\.(?=\d)|[a-zA-Z](?![a-zA-Z])|[-−+*/^_!±×·÷√π(){}\d ])|\\?[a-zA-Z]+|\\?[\s\S]/g;
const OPENS_MATH = /(?:(?:^|[\s$:(])\$|\\[([]|[=≈&]|\\approx)\s*$/;
/** A sign that stands outside the delimiters or the currency, or is written as a word. */
const OUTER_MINUS = /(?:(?:^|[\s=$(])[-−](?=\\?\$|\\\()|\bnegative |\b(?:is|equals) minus )(?:\$|\\\(|\\\$){0,2} ?$/;

/** The expression that a text ends with, and what comes before it. */
function splitEnd(text: string): [string, string] {
  let start = 0;
  for (const piece of text.matchAll(PIECE)) if (!piece[1]) start = piece.index + piece[0].length;
  return [text.slice(0, start), text.slice(start)];
}

function leadingExpression(text: string): string {
  for (const piece of text.matchAll(PIECE)) if (!piece[1]) return text.slice(0, piece.index);
  return text;
}

/** A box that says again what stands before it, as in `3 × 4 = 12 \boxed{12}`, or follows a label or a long dash. */
const standsApart = (left: string, content: string): boolean =>
  left.trim() === content ||
  /^ ?\([a-eA-E]\) $|--$/.test(left) ||
  (/(?<![_\d])\d+ $/.test(left) && /^\d/.test(content));

/** What stands to the left of a box and belongs to its formula. */
function leftOf(before: string, content: string): string {
  if (OUTER_MINUS.test(before)) return "-";
  const [lead, left] = splitEnd(before);
  if (standsApart(left, content)) return "";
  if (OPENS_MATH.test(lead) || /\b(?:is|equals|be|get) ?$/.test(lead)) return left;
  // In prose a spaced dash is a bullet or a pause, and a space does not multiply.
  if (/[a-z]$/i.test(lead) && left.startsWith("-")) return "";
  return /[\w)}] $/.test(left) ? "" : left.replace(/^ *(?:[-*]|\d\)) /, "");
}

function rightOf(after: string): string {
  const right = leadingExpression(after);
  const rest = after.slice(right.length);
  const closesMath = /^\s*(?:\$|\\[)\]])/.test(rest);
  // A remark, the next words or an exclamation.
  const isProse = right.startsWith("!") || (right.startsWith(" ") && /^[a-zA-Z]/.test(rest));
  return /^(?: |\\[,; ])+[(\d]/.test(right) || (isProse && !closesMath) ? "" : right;
}

/** Leaves out the brackets that enclose more than the formula, and whatever lies beyond them. */
function balanced(left: string, inner: string, right: string): [string, string] {
  const whole = left + inner + right;
  const open: number[] = [];
  let [from, to] = [0, whole.length];
  for (const { 0: bracket, index } of whole.matchAll(/[(){}]/g)) {
    if (bracket === "(" || bracket === "{") open.push(index);
    else if (open.pop() !== undefined) continue;
    else if (index < left.length) from = index + 1;
    else to = Math.min(to, index);
  }
  for (const index of open) {
    if (index < left.length) from = Math.max(from, index + 1);
    else to = Math.min(to, index);
  }
  return [left.slice(from), right.slice(0, Math.max(0, to - left.length - inner.length))];
}

/** Whether a text is a number; `null` if it is not even an expression. Nothing is evaluated. */
function isNumber(text: string): boolean | null {
  const tree = text.length > LIMITS.answerLength ? null : metered(() => parseTokens(tokenize(text)));
  return tree && !contains(tree, ({ kind }) => kind === "list" || kind === "relation") ? isConstant(tree) : null;
}

/** A box's content, in brackets unless it reads the same without them. */
function operand(content: string, before: string, after: string): string {
  if (before.endsWith("{") && after.startsWith("}")) return content;
  const isAtom = /^(?:[\d.]+|[a-zA-Z]|\\[dt]?frac\{\w+\}\{\w+\}|\\sqrt\{?\w+\}?)$/.test(content);
  const runsOn = (/[\d^] ?$/.test(before) && /^[\d.]/.test(content)) || /^ ?\d/.test(after);
  return isAtom && !runsOn ? content : `(${content})`;
}

/** Boxes with only operators between them, as one box that holds their whole formula; `null` if there is none. */
function formulaOf(text: string, run: Box[], floor: number): Box | null {
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const gaps = run.slice(1).map((box, index) => text.slice(run[index]?.end, box.start));
  const after = text.slice(end, end + WINDOW);
  const isRepeated = after.trim() === run.at(-1)?.content;
  const [left, right] = balanced(
    leftOf(text.slice(Math.max(floor, start - WINDOW), start), run[0]?.content ?? ""),
    gaps.join(""),
    isRepeated ? "" : rightOf(after),
  );
  const around = [left.trimStart(), ...gaps, right.trimEnd()];
  if (!/[^\s(){}]/.test(around.join("").replace(/\\(?:left|right|[,;! ])/g, ""))) return null;
  // In `3 + \boxed{4} = 7` the box fills a blank.
  if (/^\s*=/.test(after.slice(right.length)) && around.join("") !== "-") return null;
  const operands = run.map(({ content }, index) => operand(content, around[index] ?? "", around[index + 1] ?? ""));
  const content = operands.reduce((sum, part, index) => sum + part + around[index + 1], around[0] ?? "");
  const constant = isNumber(content);
  // In `x^2 + \boxed{6}x` it marks a coefficient.
  if (constant === null || (!constant && run.length === 1 && isNumber(run[0]?.content ?? ""))) return null;
  return { content, start: start - left.length, end: end + right.length };
}

/** The same boxes, each widened to the formula that it is a part of. */
export function withFormulas(text: string, boxes: Box[]): Box[] {
  const runs: Box[][] = [];
  for (const [index, box] of boxes.entries()) {
    const from = boxes[index - 1]?.end ?? Number.NEGATIVE_INFINITY;
    const gap = box.start - from < WINDOW ? text.slice(from, box.start) : "";
    const joins = gap.trim() === ":" || (/[-+*/^{]|\\[a-z]/.test(gap) && leadingExpression(gap) === gap);
    if (joins) runs.at(-1)?.push(box);
    else runs.push([box]);
  }
  return runs.flatMap((run, index) => formulaOf(text, run, runs[index - 1]?.at(-1)?.end ?? 0) ?? run);
}
