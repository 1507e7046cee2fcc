import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { html, raw } from "hono/html";
import katex from "katex";
import { clip } from "./tables.js";

/** HTML that is safe as it stands. Any other value that goes into an `html` template is escaped. */
export type Markup = ReturnType<typeof html>;

const LONGEST_PROBLEM = 3000;
const LONGEST_ANSWER = 300;

/** A macro can grow a few letters into megabytes, and `\message` and its kin write to the terminal. */
const PROGRAMMING = /\\(?:[egx]?def|(?:future)?let|(?:re)?newcommand|providecommand|(?:err)?message|show)(?![a-zA-Z])/;

/** KaTeX builds as many columns as this environment asks for. */
const COLUMN_COUNT = /\\begin\s*\{align(?:ed)?at\*?\}(?!\{\d\})/;

/** The formula typeset; or `source` as text, when it is not one. */
function formula(tex: string, source: string, displayMode: boolean): Markup {
  if (PROGRAMMING.test(tex) || COLUMN_COUNT.test(tex)) return html`${source}`;
  // No option stops KaTeX from warning of each character that its fonts lack, which the browser draws well enough.
  const { warn } = console;
  console.warn = (): void => undefined;
  try {
    return raw(katex.renderToString(tex, { displayMode, trust: false, strict: "ignore", maxSize: 10 }));
  } catch {
    return html`${source}`;
  } finally {
    console.warn = warn;
  }
}

/** A single dollar sign opens math only before a non-space, and closes it only after one and before no digit. */
const MATH =
  /(\\\$|\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|\\begin\{(?:align|gather|equation)\*?\}.+?\\end\{(?:align|gather|equation)\*?\}|\$(?!\s)(?:\\.|[^$\\])+(?<!\s)\$(?!\d))/s;

function mathPiece(piece: string): Markup {
  if (piece === "\\$") return html`$`;
  if (piece.startsWith("\\begin")) return formula(piece, piece, true);
  const fence = /^\$[^$]/.test(piece) ? 1 : 2;
  return formula(piece.slice(fence, -fence), piece, fence === 2 && !piece.startsWith("\\("));
}

/** Prose with its formulas typeset. Prices, as in "$5 and $6", stay prose. */
function typesetProse(text: string): Markup {
  const pieces = text.split(MATH);
  return html`${pieces.map((piece, index) => (index % 2 === 0 ? piece : mathPiece(piece)))}`;
}

/** A problem's text, with the code of any Asymptote drawing folded away. */
export function typesetProblem(problem: string): Markup {
  const drawing = (code: string): Markup =>
    html`<details><summary class="muted">Drawing</summary><pre>${code.trim()}</pre></details>`;
  const pieces = clip(problem, LONGEST_PROBLEM).split(/\[asy\](.*?)(?:\[\/asy\]|$)/s);
  return html`${pieces.map((piece, index) => (index % 2 === 0 ? typesetProse(piece.trim()) : drawing(piece)))}`;
}

/** An answer is bare TeX, unless it has words, fences or signs that TeX would swallow. */
export function typesetAnswer(answer: string): Markup {
  const text = clip(answer, LONGEST_ANSWER);
  const outsideCommands = text.replace(/\\(?:text[a-z]*|begin|end|mbox)\{[^}]*\}|\\[a-zA-Z]+|\\[%$]/g, "");
  return /[a-zA-Z]{3}|[%$]|\d +\d/.test(outsideCommands) ? typesetProse(text) : formula(text, text, false);
}

/** KaTeX's style sheet, with its fonts inside. */
export function mathStyle(): string {
  const { resolve } = createRequire(import.meta.url);
  const read = (file: string): Buffer => readFileSync(resolve(`katex/dist/${file}`));
  return read("katex.min.css")
    .toString()
    .replace(/src:url\((fonts\/[^)]+\.woff2)\)[^;}]*/g, (_, file: string) => {
      return `src:url(data:font/woff2;base64,${read(file).toString("base64")})`;
    });
}
