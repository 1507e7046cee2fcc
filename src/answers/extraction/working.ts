import { LIMITS, metered } from "../limits.js";
import { sameScalar } from "../numbers/identity.js";
import { variablesOf } from "../syntax/tree.js";
import { answerKey } from "../values/key.js";
import { bareValue, parseAnswer } from "../values/parse.js";
import { scalarTree } from "../values/value.js";
import { narrates, unwrap } from "./prose.js";

/** Cuts working down to what it arrives at, so that an answer is a value and not a calculation. */

const ALIGNED = /^\\begin\{(?:align|eqnarray|gather|split)\w*\*?\}([\s\S]*)\\end\{\w+\*?\}$/;
const STEP = /\\\\|\\Rightarrow|\\implies|\\Longrightarrow|⇒/;
/** With one of these, the equals signs belong to several statements. */
const SEVERAL = /[\n,;<>!≤≥∀∃]|\b(?:and|or|if|for|when|where|not)\b|\\(?:[lgn]eq?(?![a-z])|begin|forall|exists)/;

/** The last of `2x = 6 ⇒ x = 3`. A system, which gives several unknowns, is no such working. */
function lastStep(text: string): string | null {
  const steps = text.split(STEP).map(unwrap).filter(Boolean);
  const last = steps.pop() ?? "";
  const result = steps.length > 0 && steps.length < 20 ? parseAnswer(last) : null;
  if (result?.kind !== "named") return null;
  const leadsThere = (step: string): boolean => {
    const value = parseAnswer(step);
    return value.kind === "relation" && variablesOf(value.tree).join() === result.name;
  };
  return steps.every(leadsThere) ? last : null;
}

function sameExpression(first: string, second: string): boolean {
  const [a, b] = [scalarTree(parseAnswer(first)), scalarTree(parseAnswer(second))];
  return a !== null && b !== null && metered(() => sameScalar(a, b)) === true;
}

function lastSide(line: string): string | null {
  const equals = line.lastIndexOf("=");
  const working = line.slice(0, equals);
  // A name needs no parse to show that it is no working.
  if (!/[-=+*/×÷·^!\\]|(?<!_)\d/.test(working)) return null;
  if (SEVERAL.test(working.replace(/\([^()]*\)|\d,\d|\d!/g, "")) || narrates(line)) return null;
  const sides = line.split("=").map(unwrap);
  const [first = "", before = "", result = ""] = [sides[0], ...sides.slice(-2)];
  const { kind } = parseAnswer(line);
  // The grammar cannot read `4 weeks x 7 days/week = 28 days` whole.
  if (kind === "words")
    return equals >= 8 && line.length <= 300 && bareValue(parseAnswer(result)).kind === "rational" ? result : null;
  // `x/2 = y/3 = z/4` is an answer as it stands.
  if (kind === "relation") return sameExpression(before, result) ? result : null;
  if (kind === "named" && sides.length === 2) return null;
  // Which side is the value is the grammar's decision: `1/3 = 0.333` is 1/3.
  const key = JSON.stringify(answerKey(line));
  const shorter = [result, before].map((side) => (kind === "named" ? `${first} = ${side}` : side));
  return shorter.find((text) => JSON.stringify(answerKey(text)) === key) ?? null;
}

/**
 * The result of one line of working, or of an aligned block of it; `null` for any other text.
 * @example resultOfWorking("x = 3 + 4 = 7"); // => "x = 7"
 */
export function resultOfWorking(text: string): string | null {
  if (!text.includes("=") || text.length > LIMITS.answerLength) return null;
  const rows = text.startsWith("\\begin") ? ALIGNED.exec(text)?.[1] : undefined;
  // A row that starts with an equals sign continues the one above.
  const line = rows === undefined ? text : unwrap(rows.replace(/[&\s]+/g, " ").replace(/\\\\ *(?==|$)/g, ""));
  return STEP.test(line) && !line.includes("\\begin") ? lastStep(line) : lastSide(line);
}
