import { wordSet } from "../syntax/vocabulary.js";
import { unwrap } from "./prose.js";

/** Text that was cut off, or has only set out what it will do, gives no answer however many values it holds. */

/** No sentence ends on one of these. "in" may be inches, and "a" a variable. */
const DANGLING =
  wordSet(`the an and or but then so thus we is are be equal equals gives get of to by with into for from as at
  that which because since if when where will need must let let's plus minus its their`);
const OPENED = /\b(?:we [a-z]+|(?:then|so) I)$|[.!] (?:Next|Then|Now|So|Thus|Therefore|However|But|We|The|This),?$/;

/** Whether prose with a value in it stops in mid-sentence. "Yes, 7 is" does not. */
export function dangles(text: string): boolean {
  const end = text.slice(-20);
  const isOpen =
    DANGLING.has(/[ ,]([a-z']+)$/.exec(end)?.[1] ?? "") ||
    /\d(?: ?[-+×÷=/:]|,)$/.test(end) ||
    (/ [A-Za-z]+,?$/.test(end) && OPENED.test(end));
  return isOpen && /[\d$\\]/.test(text) && !/^\W*(?:yes|no)\b/i.test(text);
}

/** A step that is announced, or a value that is only tried: "Next, we divide by 4", "Let x = 5". */
const PLANS =
  /^(?:Step \d+[:.] )?(?:To [a-z][^,]{0,80}, )?(?:(?:first|next|now|then),? )?(?:let(?! me know)|try|substitute|the problem (?:says|states)|suppose|assume|(?:our|the) (?:goal|aim|target|task) is to|(?:we|I) (?:(?:first|now|then|will|can|must) )*(?:(?:need|want|have|try) to (?:find|show|prove|compute|calculate|determine|solve|check|know)|are (?:given|told)|start|begin|try|multiply|divide|add|subtract|substitute|plug))\b/i;
const ARRIVES =
  /\b(?:get|gets|getting|obtain\w*|giv(?:es?|ing)|yield\w*|so|thus|hence|therefore|total|equals|which is|find that)\b|\d ?= ?\W*\d/i;

export const onlyPlans = (sentence: string): boolean => PLANS.test(sentence) && !ARRIVES.test(sentence);

/** Whether a long text ends inside a formula, a program or a sentence. */
export function breaksOff(text: string, lastSentence: string): boolean {
  if (text.lastIndexOf("\\[") > text.lastIndexOf("\\]") || /^```[a-z]/.test(text.slice(text.lastIndexOf("```"))))
    return true;
  if (unwrap(lastSentence) !== lastSentence && /^(?:\$|\\\()/.test(lastSentence)) return false;
  return !/(?:[.!。*]|\$\$|\\\])$|(?:\bis|=) *(?:\$[^$]+\$|\\\([^()]+\\\)|\\?\$?-?[\d.,/]+%?)$|^-?[\d.,/]+$/.test(
    lastSentence.slice(-200),
  );
}
