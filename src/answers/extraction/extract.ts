import { InputError } from "../../errors.js";
import { LIMITS } from "../limits.js";
import { answerKey } from "../values/key.js";
import { parseAnswer, SHORT_NUMBER } from "../values/parse.js";
import { finalBoxes, findBoxes } from "./boxes.js";
import { isAside, isFramed, isTakenBack, onlyCloses } from "./doubts.js";
import {
  BOLD,
  type Found,
  isHedge,
  isMath,
  narrates,
  offersAlternatives,
  SUPPOSES,
  sentencesOf,
  unwrap,
  valueIn,
} from "./prose.js";
import { breaksOff, dangles, onlyPlans } from "./unfinished.js";
import { resultOfWorking } from "./working.js";

const MARKER =
  /####(?= *\\?\$?-?[\d.,/]{0,40}\d%?\.?[ \t]*$|[^\n#]{1,60}(?![\s\S]))|\banswers?\b[*_ "]{0,4}(?:(?:to (?:the|this) (?:problem|question) )?(?:is|are|should be|would be|will be|must be)\b[*_ ]{0,4}:?|[:：=])|^[#* ]{0,6}(?:final )?answer\b[* ]{0,4}(?=\n|\\[[(]|\$|\d)|答案[是为]?[:：]?/gim;
/** What a model or a harness writes where there is no answer. */
const PLACEHOLDER = /^(?:\\boxed\{\s*\}|\[invalid\]|unextractable|N\/A|NaN|null|\.\.\.|…)$/;
const END_OF_TURN = /<\|(?:im_start|im_end|endoftext|eot_id|end)\|>|<｜end▁of▁sentence｜>|<\/s>/;

/** Whether a text is an answer as it stands. An option's text and a condition may have verbs of their own. */
function standsAlone(text: string): boolean {
  const { kind } = parseAnswer(text);
  const hasClause = kind === "choice" || (kind === "qualified" && !/^[A-Za-z]{2,} /.test(text));
  return kind !== "words" && (hasClause || !narrates(text));
}

/** What the model finally said: without its reasoning, and without whatever ran on after its turn. */
function finalPart(response: string): string | null {
  if (!response.includes("<")) return response;
  // A calculator's note, as in `9 * 2 = <<9*2=18>>18`.
  let text = response.replace(/<<[^<>=]{1,80}=[^<>]{1,40}>>/g, "");
  const closed = /^[\s\S]*<\/(?:think|thinking|reasoning)>/.exec(text)?.[0];
  if (closed) text = text.slice(closed.length);
  if (/<(?:think|thinking|reasoning)>/.test(text) && !text.includes("<answer>")) return null;
  const turnEnd = text.search(END_OF_TURN);
  if (turnEnd > 0) text = text.slice(0, turnEnd);
  const tagEnd = text.lastIndexOf("</answer>");
  const tagStart = tagEnd < 0 ? -1 : text.lastIndexOf("<answer>", tagEnd);
  return tagStart < 0 ? text : text.slice(tagStart + "<answer>".length, tagEnd);
}

const CORRECTS =
  /\b(?:actually|wait|oops|sorry|correction)\b[^\n]{0,80}?\b(?:it(?:'s| is)|should be|I meant?) (?=\S+\s*$)/i;
const ADMITS = /\bI (?:miscounted|miscalculated|made an? (?:mistake|error)|was wrong)\b/;
const WAVERS = /^[\s$\\)\],.(]*or (?:(?:maybe|perhaps|possibly) )?\$?(-?\d+)[$).?\s]*$/i;

/** A few closing words can still replace an answer ("Wait, it should be 15.") or turn it into a guess ("or 15"). */
function afterthought(answer: string, rest: string): Found | null {
  if (rest.length > 200) return null;
  const alternative = WAVERS.exec(rest)?.[1];
  if (alternative && alternative !== answer && /^-?\d+$/.test(answer))
    return { text: `${answer}, ${alternative}`, hedged: true };
  const admission = ADMITS.exec(rest);
  const recount = admission && sentencesOf(rest.slice(admission.index)).at(-1);
  const found = recount && !recount.includes("=") ? valueIn(recount) : null;
  if (found) return found;
  const correction = CORRECTS.exec(rest);
  const text = correction && unwrap(rest.slice(correction.index + correction[0].length));
  return text && isMath(text) ? { text } : null;
}

/** The items of the list that a text opens with, joined by commas. */
function bulletList(text: string): string | undefined {
  const bullets = /^[ \t]*((?:\n+[ \t]*(?:[-*•]|\d\.) [^\n]+)+)/.exec(text)?.[1];
  return bullets
    ?.split(/\n+[ \t]*(?:[-*•]|\d\.) /)
    .slice(1)
    .map(unwrap)
    .join(", ");
}

/** "The answer is 3 more than the width" does not say that it is 3. */
const COMPARES = /^\S+ (?:more|less|fewer|greater|smaller) than\b/;

/** What follows the last "the answer is", "Answer:" or "####"; `undefined` with no such mark. */
function afterMarker(text: string, bare: boolean): Found | null | undefined {
  if (!/answer|####|答案/i.test(text)) return undefined;
  for (const marker of [...text.matchAll(MARKER)].slice(-4).reverse()) {
    const written = text.slice(marker.index + marker[0].length);
    const field = marker[0].includes('"') ? /^ *(?:"([^"]*)"|(-?[\d.]+))/.exec(written) : null;
    const rest = field?.[1] ?? field?.[2] ?? written.replace(/^[*_:]+(?=\s)/, "");
    const lead = /[^.\n]*$/.exec(text.slice(Math.max(0, marker.index - 120), marker.index))?.[0].trim() ?? "";
    // "If order mattered, the answer would be 12."
    if (SUPPOSES.test(lead) || (marker[0].includes("would") && /\b(?:if|otherwise)\b/i.test(lead))) continue;
    const listed = bulletList(rest);
    const sentences = sentencesOf((listed ?? rest).slice(0, LIMITS.answerLength));
    const [first = "", second = ""] = sentences;
    const sentence = first.endsWith(":") ? `${first} ${second}` : first;
    if (/^(?:correct|right|incorrect|wrong|valid|consistent|indeed correct|reasonable)\b/i.test(sentence)) continue;
    // The rest of a list or a sum was cut off.
    if (sentence === "" || /\d,? (?:and|or|\+)(?: then)?$/.test(sentence)) return null;
    const stated = unwrap(sentence.match(BOLD)?.length === 1 ? sentence.replace(BOLD, "") : sentence);
    const later = sentences.slice(first.endsWith(":") ? 2 : 1).join(" ");
    const revised = afterthought(stated, later);
    if (revised) return revised;
    const doubted = isFramed(lead) || COMPARES.test(stated) || isTakenBack(`. ${later}`, "marked", stated);
    if (standsAlone(stated)) {
      const hedged = offersAlternatives(stated) && isHedge(marker[0], stated);
      return { text: stated, hedged, doubted: doubted || isTakenBack(stated, "marked") };
    }
    if (bare) return undefined;
    // "January 5" is not 5.
    const found = /^[A-Z][a-z]+ \d+\w*$/.test(stated) ? null : valueIn(`is ${sentence}`);
    if (found) return { ...found, doubted: doubted || found.doubted };
    return stated.length <= 200 ? { text: stated, hedged: offersAlternatives(stated), doubted } : null;
  }
  return undefined;
}

/** "Rechecking, the total is 9" may replace the answer or be about something else. */
function recheckDiffers(answer: string, rest: string): boolean {
  const start = rest.length > 200 ? -1 : rest.search(/\bre-?(?:check|count|comput|calculat|evaluat)/i);
  const last = start < 0 ? undefined : sentencesOf(rest.slice(start)).at(-1);
  const found = last && !last.includes("=") && !onlyCloses(last) ? valueIn(last) : null;
  return found !== null && answerKey(found.text).core !== answerKey(answer).core;
}

function fromBoxes(text: string): Found | null | undefined {
  const { boxes, cutOff } = findBoxes(text);
  const last = boxes.at(-1);
  // A loop that was cut off was about to repeat itself; any other cut-off box might have been a correction.
  if (cutOff !== null && !last?.content.startsWith(cutOff.trim())) return null;
  if (!last) return undefined;
  const { items, alternatives, lead, end } = finalBoxes(text, boxes);
  const boxed = {
    text: items.map(unwrap).join(", "),
    hedged: alternatives && items.length > 1 && isHedge(lead, items.join(", ")),
  };
  if (boxed.hedged && new Set(items.map((item) => answerKey(item).core)).size === 1) return { text: last.content };
  if (cutOff !== null) return boxed;
  const rest = text.slice(end, end + LIMITS.responseTail);
  const restated = /final answer|correct answer|actual answer|####/i.test(rest) ? afterMarker(rest, true) : undefined;
  const doubted = isTakenBack(rest, "boxed", boxed.text) || recheckDiffers(boxed.text, rest);
  return restated ?? afterthought(boxed.text, rest) ?? { ...boxed, doubted };
}

/** The last of the closing sentences that states a value. Text that breaks off in mid-sentence has no answer. */
function fromProse(text: string): Found | null {
  const sentences = sentencesOf(text);
  // A tick after a check is a sentence of its own.
  const isSkipped = (sentence = ""): boolean => isAside(sentence) || /^[✓✔✅]/.test(sentence);
  while (sentences.length > 1 && isSkipped(sentences.at(-1))) sentences.pop();
  const last = sentences.at(-1) ?? "";
  if (text.length > 300 && breaksOff(text, last)) return null;
  // The last bullet of "The roots are:" is not the whole answer.
  const lead = text.lastIndexOf("are:\n");
  const listed = lead < 0 ? undefined : bulletList(text.slice(lead + "are:".length));
  if (listed?.endsWith(unwrap(last.replace(/^[-*•] /, ""))) && isMath(listed)) return { text: listed };
  for (const [back, sentence] of sentences.slice(-2).reverse().entries()) {
    const stated = unwrap(sentence);
    // Working that goes on in words has not reached its answer.
    const doubted = back > 0 && !onlyCloses(last);
    if (/\?$|^Let(?:'s| us) /.test(sentence) || onlyPlans(sentence)) return null;
    const isDisplayed = /^(?:\$\$|\\\[)/.test(sentence) && /^(?:\\text\{)?[A-Za-z ]+\}?$/.test(stated);
    if (isDisplayed || (!/^[A-Z][a-z]+ /.test(stated) && standsAlone(stated))) return { text: stated, doubted };
    const found = valueIn(sentence);
    if (found) return { ...found, doubted: doubted || found.doubted };
    if (/\d|\b(?:extraneous|impossible|contradiction|wrong|incorrect|fails|no|not)\b/.test(sentence)) return null;
  }
  return null;
}

function findOnce(response: string, isReference: boolean): Found | null {
  const text = finalPart(response)?.trim();
  if (!text) return null;
  const boxed = fromBoxes(text);
  if (boxed !== undefined) return boxed;
  const tail = text.slice(-LIMITS.responseTail);
  const marked = afterMarker(tail, false);
  if (marked !== undefined) return marked;
  const whole = unwrap(text);
  const result = isReference ? null : resultOfWorking(whole);
  if (result !== null) return { text: result };
  if (PLACEHOLDER.test(whole)) return null;
  if (isReference || !/[a-zA-Z]{2}|\n/.test(whole.replace(/\\[a-zA-Z]+/g, ""))) return { text: whole };
  if (dangles(text) && (narrates(whole) || !isMath(whole) || /[a-z]$/.test(text))) return null;
  if (whole.length > LIMITS.answerLength) return fromProse(tail);

  const isPhrase = !whole.includes("\n") && (!/[.?!。](?!\d)/.test(whole) || sentencesOf(whole).length <= 1);
  if (isPhrase && !narrates(whole) && !(text.endsWith(".") && /^[A-Z]\S* \S+ /.test(text))) return { text: whole };
  if (!/\n\s*\n/.test(whole) && standsAlone(whole) && !onlyPlans(whole)) return { text: whole };
  return (
    fromProse(tail) ??
    (isPhrase && whole.length <= 200 && !DECLINES.test(whole) && !onlyPlans(whole) ? { text: whole } : null)
  );
}

/** A short sentence with no value in it is an answer in words, unless it declines to give one. */
const DECLINES = /\b(?:I(?=[ '’])|we|let's|let me|sorry|unsure|not sure|no idea|unable)\b|\?$/i;

/** Extracts again until nothing changes, so that an extracted answer is its own answer. */
export function findAnswer(response: string, isReference = false): Found | null {
  if (typeof response !== "string")
    throw new InputError(`Expected text to read an answer from, got ${typeof response}.`);
  let found: Found = { text: response };
  for (let round = 0; round < LIMITS.wrappers; round++) {
    if (SHORT_NUMBER.test(found.text)) return found;
    const next = findOnce(found.text, isReference);
    if (!next || next.text === "") return null;
    if (next.text === found.text || next.hedged || (next.doubted && !isReference)) return next;
    found = next;
  }
  return null;
}

/**
 * The text of a response's final answer; `null` if it gives none, hedges between several, disowns it or was cut off.
 * @example extractAnswer("So the area is $\\boxed{\\frac{1}{2}}$."); // => "\\frac{1}{2}"
 */
export function extractAnswer(response: string): string | null {
  const found = findAnswer(response);
  return found && !found.hedged && !found.doubted ? found.text : null;
}

/**
 * Reduces a reference that is a worked solution (with a box, `####` or "the answer is") to its answer. Any other
 * reference comes back unchanged.
 */
export function referenceAnswer(text: string): string {
  if (typeof text === "string" && !/oxed|box\{|####|answer/i.test(text)) return text;
  return findAnswer(text, true)?.text ?? text;
}
