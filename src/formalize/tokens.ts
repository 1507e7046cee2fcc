/** A piece of Lean text. */
export interface Token {
  text: string;
  /** The white space before it; layout matters to Lean. */
  gap: string;
  /** How many brackets enclose it. A bracket is outside its own pair. */
  depth: number;
}

/** Far above any statement of a contest problem; they keep the checks on its text quick. */
const MAX_LENGTH = 20_000;
const MAX_NESTING = 100;

const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}", "⟨": "⟩", "⦃": "⦄" }));
const CLOSING = new Set(CLOSERS.values());
const NAME = String.raw`(?![λΠΣ])[\p{L}_][\p{L}\p{N}_'!?]*`;
const PIECE = new RegExp(
  String.raw`(\s*)(--.*|/-[\s\S]*?(?:-/|$)|"[\w ,.]*"|'[\w ]'|${NAME}|\d+(?:\.\d+)?(?:e-?\d+)?|:=|=>|==|!=|<=|>=|<->|->|\\/|/\\|&&|\|\||\S)`,
  "uy",
);
const ASCII_FORMS = new Map(
  Object.entries({ "->": "→", "<->": "↔", "<=": "≤", ">=": "≥", "↦": "=>", λ: "fun", Nat: "ℕ", Int: "ℤ", Rat: "ℚ" }),
)
  .set("Real", "ℝ")
  .set("\\/", "∨")
  .set("/\\", "∧");

/**
 * Splits Lean text and drops its comments. Gives `null` unless the text is safe to put between parentheses:
 * its brackets pair up, and none can hide in a quotation or an unfinished comment.
 */
export function tokenize(source: string): Token[] | null {
  if (source.length > MAX_LENGTH) return null;
  const tokens: Token[] = [];
  const open: string[] = [];
  const trimmed = source.trim();
  let skipped = "";
  PIECE.lastIndex = 0;
  for (let match = PIECE.exec(trimmed); match; match = PIECE.exec(trimmed)) {
    const [, gap = "", text = ""] = match;
    if (text.startsWith("--") || (text.length > 3 && text.startsWith("/-") && text.endsWith("-/"))) {
      skipped += `${gap} `;
      continue;
    }
    if (text.startsWith("/-") || `"'«»\``.includes(text)) return null;
    if (CLOSING.has(text) && open.pop() !== text) return null;
    const isNamespace = trimmed[PIECE.lastIndex] === ".";
    tokens.push({ text: (isNamespace ? text : ASCII_FORMS.get(text)) ?? text, gap: skipped + gap, depth: open.length });
    skipped = "";
    const closer = CLOSERS.get(text);
    if (closer && open.push(closer) > MAX_NESTING) return null;
  }
  return open.length === 0 ? tokens : null;
}

export function textOf(tokens: Token[]): string {
  return tokens
    .map(({ gap, text }) => gap + text)
    .join("")
    .trim();
}

export function isName(text: string): boolean {
  return /^[\p{L}_]/u.test(text);
}

export function isNumeral(text: string): boolean {
  return /^\d/.test(text);
}

export function has(tokens: Token[], ...texts: string[]): boolean {
  return tokens.some(({ text }) => texts.includes(text));
}

/** The index of the bracket that closes the one at `start`. */
export function closingOf(tokens: Token[], start: number): number {
  const depth = tokens[start]?.depth;
  let end = start + 1;
  while (end < tokens.length && tokens[end]?.depth !== depth) end++;
  return end;
}

/** Cuts at the given separators where no bracket encloses them. */
export function splitAt(tokens: Token[], ...separators: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.depth === tokens[0]?.depth && separators.includes(token.text)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** Takes off parentheses that enclose everything. */
export function unwrap(tokens: Token[]): Token[] {
  let layers = 0;
  const depth = tokens[0]?.depth ?? 0;
  while (tokens[layers]?.text === "(" && tokens.at(-1 - layers)?.text === ")") layers++;
  for (let index = layers; index < tokens.length - layers; index++) {
    layers = Math.min(layers, (tokens[index]?.depth ?? 0) - depth);
  }
  return tokens.slice(layers, tokens.length - layers);
}

/** The text with no parentheses, type ascriptions or spaces: `(-(3 : ℚ) / 4)` gives `-3/4`. */
export function bareText(tokens: Token[]): string {
  return tokens
    .map(({ text }) => text)
    .join(" ")
    .replace(/: (?:(?:List|[ℕℤℚℝ×]) )+(?=\))|[() ↑]/g, "");
}

const CONNECTIVES = new Set(["→", "↔", "∧", "∨", ",", ";", ":", ":=", "=>", "if", "then", "else", "¬", "&&", "||"]);

/** A relation's two sides, as the tokens from `start` up to `at` and from after `at` up to `end`. */
export interface Sides {
  start: number;
  at: number;
  end: number;
  left: Token[];
  right: Token[];
}

/** Every use of the given relations, in order. */
export function relationsIn(tokens: Token[], ...relations: string[]): Sides[] {
  return tokens.flatMap(({ text, depth }, at) => {
    if (!relations.includes(text)) return [];
    const inside = (token: Token | undefined): boolean =>
      token !== undefined &&
      (token.depth > depth || (token.depth === depth && !CONNECTIVES.has(token.text) && token.text !== text));
    let start = at;
    let end = at + 1;
    while (inside(tokens[start - 1])) start--;
    while (inside(tokens[end])) end++;
    return [{ start, at, end, left: tokens.slice(start, at), right: tokens.slice(at + 1, end) }];
  });
}
