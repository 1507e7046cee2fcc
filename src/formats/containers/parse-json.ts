import { InputError, messageOf } from "../../errors.js";
import { LIMITS } from "../limits.js";

export const CODE = {
  tab: 9,
  newline: 10,
  return: 13,
  space: 32,
  quote: 34,
  comma: 44,
  colon: 58,
  openList: 91,
  backslash: 92,
  closeList: 93,
  openObject: 123,
  closeObject: 125,
  byteOrderMark: 0xfeff,
} as const;

/** True when an odd run of backslashes, none of them before `from`, ends just before `at`. */
export function isEscaped(text: string, at: number, from: number): boolean {
  let start = at;
  while (start > from && text.charCodeAt(start - 1) === CODE.backslash) start--;
  return (at - start) % 2 === 1;
}

/** The quote that closes a string whose content starts at `from`, or -1. */
export function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && isEscaped(text, at, from)) at = text.indexOf('"', at + 1);
  return at;
}

const PYTHON_WORDS = new Map([
  ["NaN", "null"],
  ["Infinity", "1e999"],
  ["-Infinity", "-1e999"],
]);
const BARE_WORD = /[\w.+-]+/y;
const NUMBER = /^-?(0|[1-9]\d*)(?:\.(\d+))?([eE][+-]?\d+)?$/;
const DOUBLE_DIGITS = 17;

function losesDigits(word: string): boolean {
  const [, whole, fraction = "", exponent] = NUMBER.exec(word) ?? [];
  if (whole === undefined) return false;
  const value = Math.abs(Number(word));
  if (exponent === undefined && value > Number.MAX_SAFE_INTEGER) return true;
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  return first >= 0 && (value === 0 || value === Infinity || /[1-9]/.test(digits.slice(first + DOUBLE_DIGITS)));
}

/**
 * `JSON.parse` within the limits, for what Python writes: `NaN` becomes null, `Infinity` is read, and a number with
 * more digits than a double holds becomes a string.
 */
export function parseJson(text: string, where: string): unknown {
  let patched = "";
  let copied = 0;
  let depth = 0;
  let containers = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === CODE.quote) {
      at = closingQuote(text, at + 1);
      if (at < 0) break;
    } else if (code === CODE.openList || code === CODE.openObject) {
      if (++depth > LIMITS.depth) throw tooDeep(where);
      if (++containers > LIMITS.containers) {
        throw new InputError(`${where}: more than the limit of ${LIMITS.containers} lists and objects.`);
      }
    } else if (code === CODE.closeList || code === CODE.closeObject) {
      depth--;
    } else if (code > CODE.space && code !== CODE.comma && code !== CODE.colon) {
      BARE_WORD.lastIndex = at;
      const word = BARE_WORD.exec(text)?.[0];
      if (word === undefined) break;
      const replacement = PYTHON_WORDS.get(word) ?? (word.length > 4 && losesDigits(word) && `"${word}"`);
      if (replacement) {
        patched += text.slice(copied, at) + replacement;
        copied = at + word.length;
      }
      at += word.length - 1;
    }
  }
  try {
    return JSON.parse(copied === 0 ? text : patched + text.slice(copied));
  } catch (error) {
    // The message quotes the input, which must not reach a terminal as control codes.
    throw new InputError(`${where}: malformed JSON: ${messageOf(error).replace(/\p{Cc}+/gu, " ")}.`);
  }
}

export const tooDeep = (where: string): InputError =>
  new InputError(`${where}: nested deeper than the limit of ${LIMITS.depth} levels.`);
