import { LIMITS } from "../limits.js";
import { type Box, withFormulas } from "./formulas.js";

const OPENING = /(?:\\|[\b]|\\begin)?(?:b?oxed|fbox|framebox)(?:\s*\{|(?<=\\boxed) +([^\s$]+))/g;

function closingBrace(text: string, from: number): number {
  let depth = 1;
  for (let index = from; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 92) index++;
    else if (code === 123) depth++;
    else if (code === 125 && --depth === 0) return index;
  }
  return -1;
}

/** "…, not \boxed{14}" and "\boxed{14} is wrong". */
const isDisowned = (text: string, start: number, end: number): boolean =>
  /\b(?:not|rather than|instead of) [$\\( ]*$/.test(text.slice(Math.max(0, start - 20), start)) ||
  /^[$\\) ]*(?:is|was|would be) (?:wrong|incorrect)/.test(text.slice(end, end + 30));

/** The outermost boxes in order, and the content of a last one that the text ends inside. */
export function findBoxes(text: string): { boxes: Box[]; cutOff: string | null } {
  const boxes: Box[] = [];
  if (!text.includes("oxed") && !text.includes("box{")) return { boxes, cutOff: null };
  OPENING.lastIndex = 0;
  for (let found = OPENING.exec(text); found; found = OPENING.exec(text)) {
    const from = OPENING.lastIndex;
    if (found[1] !== undefined) {
      boxes.push({ content: found[1], start: found.index, end: from });
      continue;
    }
    const close = closingBrace(text, from);
    if (close < 0) {
      // A box that is never closed must not hide the last one, nor make each one between search the whole text.
      const last = text.lastIndexOf("\\boxed{");
      if (last < from) return { boxes, cutOff: text.slice(from) };
      OPENING.lastIndex = last;
      continue;
    }
    const content = text.slice(from, close).trim();
    // The empty box of an echoed instruction is no answer.
    if (
      !/^(?:|\.\.\.|\?|\\[lc]?dots|(?:\\text\{)?(?:your |final )*answer(?: here)?\}?)$/i.test(content) &&
      !isDisowned(text, found.index, close + 1)
    ) {
      boxes.push({ content, start: found.index, end: close + 1 });
    }
    OPENING.lastIndex = close + 1;
  }
  return { boxes, cutOff: null };
}

const CORRECTION =
  /\b(?:wait|oops|actually|however|but|instead|correct\w*|mistake|wrong|error|sorry|then|so|thus|therefore|hence|final\w*|answer|gives?|get|means|rather|not|no|hmm|simplif\w+|which|equivalent\w*|approx\w*|about|i\.e)\b|\\approx|\\Rightarrow|\\implies/i;

const RESTATEMENT =
  /^[\s$,(\\\])]*(?:approx|≈|(?:or|which is|i\.e\.),? (?:approximately|about|(?:in|as a) decimal(?: form)?))[\s$:,(\\[]*$/;

/** How two neighbouring boxes relate: as items of one list, as alternatives, or not at all. */
function link(gap: string): "," | "or" | null {
  if (gap.length > 120) return null;
  const words = gap.replace(/\\(?:q?quad|text\w*|[,;:! ()[\]])|[${}*]/g, " ").trim();
  if (CORRECTION.test(words) || /[.!?](?:\s|$)/.test(words.replace(/^\.?\s*\d[.)]/, ""))) return null;
  if (/\bor\b/i.test(words)) return "or";
  if (/^[,;]|\band\b/i.test(words)) return ",";
  // One box a line, each with its own name or bullet.
  return /^(?:\\\\|[-•]|\(?[a-d1-9][.)])|^[\w^]{1,8} ?&?=$/.test(words) ? "," : null;
}

interface FinalBoxes {
  items: string[];
  /** The items are joined by "or". */
  alternatives: boolean;
  /** The text just before the first item. */
  lead: string;
  /** Where the last box ends. */
  end: number;
}

const LONGEST_LIST = 100;

/** The last box, with the boxes before it that form one list with it. */
export function finalBoxes(text: string, found: Box[]): FinalBoxes {
  const reach = (found.at(-1)?.start ?? 0) - LIMITS.responseTail;
  const all = withFormulas(
    text,
    found.slice(-LONGEST_LIST).filter(({ end }) => end > reach),
  );
  // A decimal offered after the exact value restates it.
  const [exact, decimal] = all.slice(-2);
  const restates =
    exact &&
    decimal &&
    decimal.start - exact.end < 80 &&
    /\d\.\d/.test(decimal.content) &&
    RESTATEMENT.test(text.slice(exact.end, decimal.start));
  const boxes = restates ? all.slice(0, -1) : all;
  const run = boxes.slice(-1);
  let alternatives = false;
  for (let index = boxes.length - 2; index >= 0; index--) {
    const [box, next] = [boxes[index], run[0]];
    const relation = box && next && link(text.slice(box.end, next.start));
    if (!box || !relation) break;
    alternatives ||= relation === "or";
    run.unshift(box);
  }
  const start = run[0]?.start ?? 0;
  const names = run.map(
    (box) =>
      /(?<![\w\\^}+*/-] ?)([a-zA-Z]) *= *$/.exec(
        text.slice(Math.max(0, box.start - 12), box.start).replace(/[a-z]{2} /g, ","),
      )?.[1],
  );
  // In `x = \boxed{2}` and `y = \boxed{7}` the names outside the boxes give the values their roles.
  const areRoles = run.length > 1 && names.every(Boolean) && new Set(names).size > 1;
  const items = run.map(({ content }, index) => (areRoles ? `${names[index]} = ${content}` : content));
  return {
    items: new Set(items).size === 1 ? items.slice(0, 1) : items,
    alternatives,
    lead: text.slice(Math.max(0, start - 120), start),
    end: all.at(-1)?.end ?? 0,
  };
}
