import { NUMBER_WORDS, wordSet } from "../syntax/vocabulary.js";
import { parseAnswer } from "../values/parse.js";
import { isFramed, isTakenBack } from "./doubts.js";

export interface Found {
  text: string;
  /** It offers alternatives, which is an answer only where several values are asked for. */
  hedged?: boolean;
  /** The prose around it may disown it. */
  doubted?: boolean;
}

interface Span {
  text: string;
  start: number;
  end: number;
}

export const offersAlternatives = (text: string): boolean => /\b(?:or|maybe|perhaps|possibly)\b/i.test(text);

export const isMath = (text: string): boolean => parseAnswer(text).kind !== "words";

/** A text with one of these is a sentence about an answer, not the answer itself. */
const NARRATES = wordSet(`is are was were has have had will be get got gets gives equals so thus therefore hence because
  since we i he she they it result answer total`);

export function narrates(text: string): boolean {
  // The "I" that ends a text is a numeral.
  const prose = text.toLowerCase().replace(/\\text\w*\s*\{[^{}]*\}|\bi\W*$/g, "");
  return prose.match(/\b\w+\b(?![({^])/g)?.some((word) => NARRATES.has(word)) ?? false;
}

const WRAPPERS = [
  ["**", "**"],
  ["__", "__"],
  ["$$", "$$"],
  ["$", "$"],
  ["\\(", "\\)"],
  ["\\[", "\\]"],
  ["`", "`"],
  ['"', '"'],
  ["*", "*"],
] as const;

/** Drops the delimiters, emphasis and final stop around an answer. */
export function unwrap(written: string): string {
  let text = written.trim();
  for (let layer = 0; layer < 8; layer++) {
    if (/[^.\\][.,;。]$/.test(text.slice(-2)) && !text.endsWith("\\right.")) text = text.slice(0, -1).trimEnd();
    const wrapper = WRAPPERS.find(
      ([open, close]) =>
        text.startsWith(open) &&
        text.length > open.length &&
        text.indexOf(close, open.length) === text.length - close.length,
    );
    if (!wrapper) break;
    text = text.slice(wrapper[0].length, -wrapper[1].length).trim();
  }
  return text;
}

/** Mathematics between delimiters. A `$` pair around prose is two prices. */
const DELIMITED =
  /\\text\w*\{[^{}]{0,200}\}|\$\$[^$]{1,1500}\$\$|\\\[[\s\S]{1,1500}?\\\]|\\\([\s\S]{1,1500}?\\\)|(?<!\\)\$(?![\d,.]+ [a-z]{2,}\b[^$\\]*\$\d)(?:\\\$|[^$\n]){1,1500}\$(?!\d)/g;
/** Between two operands, ** is a power. */
export const BOLD = /(?<![\w)])\*\*|\*\*(?![\w(-])/g;
const BLANK = "\u{e000}";

const STOP = "\u{e001}";

/** The text with delimited mathematics blanked out, position for position. `stop` ends any that ends a sentence. */
const masked = (text: string, stop = BLANK): string =>
  text.replace(
    DELIMITED,
    (math) => BLANK.repeat(math.length - 1) + (/[^.t]\.\s*(?:\$+|\\[\])])$/.test(math.slice(-8)) ? stop : BLANK),
  );

/** Splits at line ends and full stops outside mathematics. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  const ends =
    /\n|(?<!\b(?:[ap]\.m|i\.e|e\.g|sq|approx|Mrs?|Ms|Dr|Rs|vs)|\\right|\.|(?:^|[\s(])[A-J](?=\. [^A-Z]))[.?。](?:\*\*)?(?=\s|$)|(?<=[a-z]{3})!(?=\s)|\ue001/g;
  for (const end of masked(text, STOP).matchAll(ends)) {
    sentences.push(text.slice(start, end.index + end[0].length));
    start = end.index + end[0].length;
  }
  sentences.push(text.slice(start));
  return sentences.map((sentence) => sentence.trim()).filter((sentence) => /[^\s.*#:_-]/.test(sentence));
}

const PIECE = /(?:\u{e000}|[^\s\u{e000}])+/gu;
const OPERATOR = /^(?:[-+*/=<>≤≥≠≈×÷·±^−∪]|[<>!]=|\\[a-z]+)$/;
const isValuePiece = (piece: string): boolean =>
  /[\d０-９¼-¾⅐-⅞π√∞\u{e000}]|\\[a-z]/u.test(piece) && !/^[A-Za-z]{3,}\d|^\d+-[a-z]{3}/.test(piece);

/** Runs of mathematics in a sentence: delimited, or numbers with the operators and variables between them. */
function spansOf(sentence: string): Span[] {
  const spans: Span[] = [];
  let run: { start: number; end: number; valued: boolean; open: boolean } | null = null;
  const close = (): void => {
    if (run?.valued) spans.push({ text: sentence.slice(run.start, run.end), start: run.start, end: run.end });
    run = null;
  };
  const pieces = [...masked(sentence).matchAll(PIECE)];
  for (const [position, { 0: piece, index }] of pieces.entries()) {
    const valued = isValuePiece(piece);
    const isOperator = OPERATOR.test(piece) && piece !== "-" ? true : piece === "-" && position > 0;
    const isVariable =
      /^[([]?[a-zA-Z](?:\([a-zA-Z]\))?[)\],.]?$/.test(piece) &&
      (run?.open || OPERATOR.test(pieces[position + 1]?.[0] ?? ""));
    if (!valued && !isOperator && !isVariable && !(run && /^%[.,]?$/.test(piece))) {
      close();
      continue;
    }
    run ??= { start: index, end: index, valued: false, open: false };
    run.end = index + piece.length;
    run.valued ||= valued;
    run.open = isOperator;
    if (piece.endsWith(":")) close();
  }
  close();
  return spans;
}

/** What comes before a value when the sentence claims something other than that value. */
const QUALIFIES =
  /(?:\bnot(?: be| equal(?: to)?)?|n't(?: be| equal(?: to)?)?|\b(?:except|bound)\}?:|\bcannot be|\bnever|\bthan(?: or equal to)?|\bexcept(?: for)?|\bat (?:least|most)|\b(?:multiples?|powers?|factors?|divisors?|root|square|half|twice) of|\b(?:up|close) to|\b(?:almost|nearly)|\bnone of|\bform|\bdivisible by|\bmod(?:ulo)?|\bbetween|\bif|\bunless|\bwhether|\bnegative|\bminus|\bover|\bunder|\babove|\bbelow|\b(?:all|any|every|odd|even)(?: \w+)?|\bstep|\bcase|\bset(?:ting)? [a-z ]+ equal to)[\s*]*$/i;
const RETRACTS =
  /^[\s*]*(?:\\text\{ *)?(?:or (?:more|less|fewer|so)|is (?:not|wrong|incorrect|odd|even|prime|divisible|increasing|decreasing)|times (?:[a-z]|\d+)|plus|minus|divided|root|and a half|squared|cubed|factorial|halves|thirds|fourths|fifths|if|unless|otherwise|for (?:odd|even))\b/i;
const REJECTS =
  /^[\s*,]*(?:(?:which|but(?: this| that| it)?) )?(?:fails|(?:does not|doesn't) (?:work|satisfy)|is (?:extraneous|impossible|rejected|invalid|a contradiction|too (?:small|large|big)))/i;
const ASSERTS =
  /(?:\b(?:is|are|was|were|be|equals?|equal to|total of|get|gives|giving)|[:=])(?:\s+(?:approximately|about|exactly|therefore|thus|just|only|then))?[\s*:]*$/i;
/** What comes before a value that sets the scene: "in 3 days", "for 5 people". */
const CIRCUMSTANCE =
  /\b(?:in|for|after|before|of|on|per|each|every|during|within|from|with|when|at|by|the|all|first|last|next|these|those)\s+$/i;
const SEVERAL = /\b(?:solutions|roots|values|answers|zeros|are)\b|=/i;

/** Whether alternatives are guesses ("14 or 15") rather than the solutions of an equation ("x = 1 or x = 2"). */
export function isHedge(lead: string, text: string): boolean {
  if (/\b(?:maybe|perhaps|possibly|probably|might|could|unsure|not sure)\b/i.test(`${lead} ${text}`)) return true;
  // "1/4 or 25%" reads as one value.
  if (!["list", "words", "qualified"].includes(parseAnswer(text).kind)) return false;
  return !SEVERAL.test(`${lead} ${text}`) && !/[<>≤≥]|\\[lg]e/.test(text);
}

/** The longest reading of a span that parses: whole, after its last comma or colon, or after its last equals sign. */
function reading(span: string): string | null {
  const whole = unwrap(span.replace(BOLD, "").replace(/^= |:$/g, ""));
  if (/^\\text\{[A-Za-z ]+\}$/.test(whole) || isMath(whole)) return whole;
  const body = whole.replace(/\\end\{(?:align|equation)\w*\*?\}\s*$/, "");
  const cut = Math.max(body.lastIndexOf("="), body.lastIndexOf("\\approx") + 6);
  const result =
    cut > 5 || body.includes("=") ? unwrap(body.slice(cut + 1)) : unwrap(whole.replace(/^\(|\)$|[!?]$/g, ""));
  return isMath(result) ? result : null;
}

/** A sentence with one of these does not claim what it goes on to say. */
export const SUPPOSES = /^(?:Suppose|Assume)\b|\b(?:cannot|can't) (?:conclude|say|tell)\b/;
const REASON = /(?<=[\d\u{e000}*][^\n]{0,40})\b(?:because|since)\b/u;
const SETTING = /\b(?:when|after)\b(?<=\b(?:is|are|has|have) \S{0,60}[\d\u{e000}*],? (?:[a-z]+ ){0,3}[a-z]+)[^,]*$/u;
const KEPT_WORDS = /^\**\s+(?:percent|pct|thousand|million|billion|dozen|[ap]\.?m\b\.?)/i;

/** The value that a sentence states; `null` if it states none, or only a claim about one. */
export function valueIn(whole: string): Found | null {
  // A reason or a setting that follows the value is no part of the claim.
  if (SUPPOSES.test(whole)) return null;
  // The example after "Yes, one exists:" only supports the yes.
  if (/^(?:Yes|No), [a-z ]*\b(?:exists?|possible|can|cannot)\b/.test(whole)) return wordIn(whole);
  const blanked = masked(whole);
  const reason = Math.max(blanked.search(REASON), blanked.search(SETTING));
  const sentence = reason > 0 && !/^(?:because|since|if|when)\b/i.test(whole) ? whole.slice(0, reason) : whole;
  const spans: Span[] = [];
  for (const span of spansOf(sentence)) {
    const last = spans.at(-1);
    const gap = last ? sentence.slice(last.end, span.start) : "";
    const end = span.end + (KEPT_WORDS.exec(sentence.slice(span.end))?.[0].length ?? 0);
    if (last && /^[\s,(]*(?:and|or(?: (?:maybe|perhaps|possibly))?|maybe|perhaps|possibly|to)\s*$/i.test(gap)) {
      spans[spans.length - 1] = { text: sentence.slice(last.start, end), start: last.start, end };
    } else spans.push({ text: sentence.slice(span.start, end), start: span.start, end });
  }
  const before = (span: Span): string => sentence.slice(Math.max(0, span.start - 60), span.start);
  const stated = spans.filter(
    (span) =>
      !/^(?:\$|\\\()\s*[a-zA-Z]+\s*(?:\$|\\\))[.,]?$/.test(span.text) ||
      (spans.length === 1 && ASSERTS.test(before(span))),
  );
  const option = /\b(?:is|option|choice)[\s*:]+(\([A-J]\)|[B-H](?=[\s*.,:)]|$)|A(?=[*.,:)]|$| because| since))/.exec(
    sentence,
  )?.[1];
  if (option && /^ ?is (?:not|wrong|incorrect)/.test(sentence.slice(sentence.indexOf(option) + option.length)))
    return null;
  if (option && /^is |option|choice/i.test(sentence)) return { text: option };
  const span =
    stated.findLast(({ text }) => text.search(BOLD) >= 0) ??
    stated.findLast((candidate) => ASSERTS.test(before(candidate))) ??
    stated.findLast((candidate) => candidate.text.includes("=") && !CIRCUMSTANCE.test(before(candidate))) ??
    stated.findLast((candidate) => !CIRCUMSTANCE.test(before(candidate))) ??
    stated.findLast(({ text }) => text.includes("$")) ??
    stated.at(-1);
  if (!span) return wordIn(sentence);
  const after = sentence.slice(span.end);
  if (QUALIFIES.test(before(span)) || RETRACTS.test(after) || REJECTS.test(after)) return null;
  const text = reading(span.text.replace(/\b(?:maybe|perhaps|possibly) /gi, ""));
  if (text === null) return null;
  const stop = /[,;.]$/.exec(span.text)?.[0] ?? "";
  return {
    text,
    hedged: offersAlternatives(span.text) && isHedge(before(span), span.text),
    doubted: isFramed(sentence.slice(0, span.start)) || isTakenBack(stop + whole.slice(span.end), "unmarked", text),
  };
}

/** An answer in words: bold, a number spelled out, a leading yes or no, or a closing finding. */
function wordIn(sentence: string): Found | null {
  const bold = /\*\*([^*:]{1,60})\*\*[\s.]*$/.exec(sentence)?.[1];
  if (bold && !sentence.startsWith("**")) return { text: bold };
  const verdict = /^\**(?:(?:so|thus|hence|therefore|conclusion)[,:* ]+)?(yes|no)\**[,.!]/i.exec(sentence)?.[1];
  if (verdict) return { text: verdict, doubted: /\b(?:but|however),? (?:in fact|actually)\b/.test(sentence) };
  const finding =
    /\b(no (?:real )?solutions?|(?<=limit )does not exist|(?<=(?:statement|claim) is )(?:true|false))[\s.]*$/.exec(
      sentence,
    )?.[1];
  if (finding) return { text: finding };
  const last = /\b(?:is|are) ([a-z]+)[\s.]*$|\bexactly ([a-z]+) /.exec(sentence)?.findLast(Boolean);
  return last && NUMBER_WORDS.has(last) ? { text: last } : null;
}

/** The value of a sentence such as "There are 5 solutions", which has one and says nothing more about it. */
export function soleValueIn(text: string): string | null {
  if (text.length > 300 || !/[:=]|[a-z]{2}/.test(text.replace(/\\[a-zA-Z]+/g, ""))) return null;
  const sentence = text.replace(/\\text\w*\s*\{([^{}]*)\}/g, " $1 ");
  const adds =
    /\b(?:not|no|all|any|every|each|if|except|unless|otherwise|than|odd|even|prime|multiples?|permutations?|more|less|at least|at most|bound|positive|negative)\b/i;
  const found = adds.test(sentence) ? null : valueIn(sentence);
  if (!found || found.hedged || found.doubted) return null;
  const lead = sentence.slice(0, sentence.indexOf(found.text)).replace(/[$]|\\\($/g, "");
  if (
    !ASSERTS.test(lead) &&
    !/\b(?:increases? by|converges to|costs?|weighs?|contains?|needs?|takes?|has|have) +$/.test(lead)
  )
    return null;
  const rest = sentence.replace(found.text, "");
  return /\d|\b(?:and|or)\b|\\[a-z]{2}/.test(rest) ? null : found.text;
}
