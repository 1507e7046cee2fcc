/** Enough of Lean's layout to cut a model's code into pieces. Nothing here is trusted: Lean checks every piece. */

export interface Theorem {
  /** Absent for an `example`. */
  name?: string;
  binders: string;
  type: string;
  /** From `:=`, or from the first `|` of a proof by equations, to the end. */
  value: string;
}

export interface Command {
  keyword: string;
  name?: string;
  /** From the keyword on: doc comments, attributes and modifiers are left out. */
  text: string;
  theorem?: Theorem;
}

/** The text with comments and the insides of strings blanked, so that offsets stay the same. */
export function mask(text: string): string {
  let depth = 0;
  const blank = (part: string): string => part.replace(/[^\n]/g, " ");
  const marks = /\/-|-\/|--|'\\?"'|"/g;
  const parts: string[] = [];
  let done = 0;
  for (let found = marks.exec(text); found; found = marks.exec(text)) {
    const [mark] = found;
    let end = marks.lastIndex;
    if (depth > 0) {
      if (mark === "--") end--;
      depth += Number(mark === "/-") - Number(mark === "-/");
      parts.push(blank(text.slice(done, end)));
    } else if (mark === "/-" || mark === "--" || mark === '"') {
      const rest = mark === "--" ? /.*/y : /(?:[^"\\]|\\[\s\S])*"?/y;
      rest.lastIndex = end;
      if (mark === "/-") depth = 1;
      else end += rest.exec(text)?.[0].length ?? 0;
      const hidden = text.slice(found.index, end);
      parts.push(text.slice(done, found.index), mark === '"' ? hidden.replace(/[^\n]/g, '"') : blank(hidden));
    } else parts.push(text.slice(done, end));
    marks.lastIndex = done = end;
  }
  return parts.join("") + (depth > 0 ? blank(text.slice(done)) : text.slice(done));
}

export const wordsOf = (code: string): string[] => mask(code).match(/[\p{L}\p{N}_][\p{L}\p{N}_.'!?]*/gu) ?? [];

export const hasSorry = (code: string): boolean => wordsOf(code).some((word) => word === "sorry" || word === "admit");

/** Equal for texts that differ only in spacing, comments and the spelling of the number types. */
export const compact = (code: string): string =>
  mask(code).replace(/\s+/g, "").replaceAll("ℕ", "Nat").replaceAll("ℤ", "Int").replaceAll("ℚ", "Rat");

export const indent = (text: string, by = "  "): string => text.replace(/\n(?=.)/g, `\n${by}`);

export function dedent(text: string): string {
  const margin = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  const lines = text.split("\n").map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
  return lines.join("\n").trim();
}

const KEYWORDS =
  "theorem|lemma|example|def|abbrev|axiom|opaque|instance|structure|inductive|class|variable|universe|import|open|" +
  "set_option|namespace|section|end|attribute|notation|macro|macro_rules|syntax|elab|mutual|#\\w+";
const MODIFIERS = "(?:@\\[[^\\]\\n]{0,200}\\]\\s{0,9}|(?:private|protected|noncomputable|nonrec) +){0,5}";
const COMMAND = new RegExp(`(?:^|(?<=^(?:open|set_option) .{1,200} in ))${MODIFIERS}(${KEYWORDS})(?=[\\s:(]|$)`, "gm");
const NAME = /^\S+\s+([^\s:({[⦃]+?)(?:\.\{[^}]*\})?(?=[\s:({[⦃]|$)/;

/** The commands that start at the left margin, and what comes before the first of them. */
export function splitCommands(code: string): { lead: string; commands: Command[] } {
  const masked = mask(code);
  const starts = [...masked.matchAll(COMMAND)];
  const commands = starts.map(({ 0: opening, 1: keyword = "", index }, position): Command => {
    const start = index + opening.length - keyword.length;
    const shape = masked.slice(start, starts[position + 1]?.index).trimEnd();
    const text = code.slice(start, start + shape.length);
    const named = keyword === "example" ? null : NAME.exec(shape);
    const isTheorem = ["theorem", "lemma", "example"].includes(keyword);
    const parts = isTheorem ? splitTheorem(text, shape, named?.[0].length ?? keyword.length) : undefined;
    return { keyword, name: named?.[1], text, theorem: parts && { name: named?.[1], ...parts } };
  });
  return { lead: code.slice(0, masked.slice(0, starts[0]?.index).trimEnd().length), commands };
}

function splitTheorem(text: string, shape: string, from: number): Theorem | undefined {
  let depth = 0;
  let colon: number | undefined;
  // A `let` in the statement has a `:=` of its own, and a `match` has alternatives.
  let bindings = 0;
  let matches = false;
  const marks = /[([{⟨⦃]|[)\]}⟩⦄]|:=|:|\b(?:let|have|match)\b|^[ \t]*\|(?= .*=>)/gm;
  for (const { 0: mark, index } of shape.matchAll(marks)) {
    if (index < from) continue;
    if ("([{⟨⦃".includes(mark)) depth++;
    else if (")]}⟩⦄".includes(mark)) depth--;
    else if (depth > 0) continue;
    else if (mark === ":") colon ??= index;
    else if (mark === "match") matches = true;
    else if (mark === "let" || mark === "have") bindings++;
    else if (mark === ":=" ? bindings-- === 0 : !matches) {
      if (colon === undefined) return undefined;
      const piece = (start: number, end: number): string =>
        text.slice(start, start + shape.slice(start, end).trimEnd().length).trim();
      const value = mark === ":=" ? text.slice(index) : `\n${text.slice(index)}`;
      return { binders: piece(from, colon), type: piece(colon + 1, index), value };
    }
  }
  return undefined;
}

export const signatureOf = ({ binders, type }: Pick<Theorem, "binders" | "type">): string =>
  `${binders && `${binders} `}: ${type}`;

export const declare = (keyword: string, name: string, theorem: Theorem): string =>
  `${keyword} ${name} ${signatureOf(theorem)}${theorem.value.startsWith("\n") ? "" : " "}${theorem.value}`;

/** What follows `:=`; absent in a proof by equations. */
export const bodyOf = ({ value }: Theorem): string | undefined =>
  value.startsWith(":=") ? value.slice(2).replace(/^\s*?(?=by\b)|^ +/, "") : undefined;

export const openedBy = (commands: Command[]): string[] =>
  commands
    .filter(({ keyword }) => keyword === "open")
    .flatMap(({ text }) => wordsOf(text.split(/\n|\(|\bhiding\b/)[0] ?? "").slice(1))
    .filter((word) => word !== "scoped" && word !== "in");
