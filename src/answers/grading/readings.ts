import { soleValueIn } from "../extraction/prose.js";
import { sameScalar, scalarKey } from "../numbers/identity.js";
import { binary, call, integer, shapeOf, substitute, type Tree, variablesOf } from "../syntax/tree.js";
import { bareValue, parseAnswer } from "../values/parse.js";
import type { Value } from "../values/value.js";
import { lettersOf } from "./names.js";

export interface Side {
  text: string;
  value: Value;
}

/** Another way to read a pair that does not match as first read. */
export interface Rereading {
  answer: Value;
  reference: Value;
  explanation: string;
}

/** The expressions in a value, leaving out the names that they are given. */
function treesOf(value: Value): Tree[] {
  switch (value.kind) {
    case "expression":
    case "relation":
      return [value.tree];
    case "named":
    case "qualified":
    case "quantity":
      return treesOf(value.value);
    case "tuple":
    case "list":
      return value.items.flatMap(treesOf);
    case "matrix":
      return value.rows.flat().flatMap(treesOf);
    case "intervals":
      return value.parts.flatMap(({ low, high }) => [low, high]);
    default:
      return [];
  }
}

/** Letters that the answer itself introduces: the x of f(x) = …, the n of aₙ = …, the k of "for any integer k". */
function boundLetters(value: Value): string[] {
  if (value.kind === "qualified") return [...value.condition, ...boundLetters(value.value)];
  if (value.kind === "list") return value.items.flatMap(boundLetters);
  if (value.kind !== "named" || !value.target) return [];
  const targets = value.target.kind === "brackets" ? value.target.items : [value.target];
  return targets.flatMap((target) => {
    if (target.kind === "apply") return variablesOf(target);
    return target.kind === "symbol" ? target.name.split("_").slice(1) : [];
  });
}

/** A letter may be renamed when nothing but the answer gives it a meaning. */
function renamings(answer: Side, reference: Side, problem: string): Map<string, string>[] {
  const [answerTrees, referenceTrees] = [treesOf(answer.value), treesOf(reference.value)];
  const [mine, theirs] = [new Set(answerTrees.flatMap(variablesOf)), new Set(referenceTrees.flatMap(variablesOf))];
  const from = [...mine].filter((name) => !theirs.has(name));
  const to = [...theirs].filter((name) => !mine.has(name));
  if (from.length === 0 || from.length !== to.length || from.length > 3) return [];
  const isLetters = answerTrees.every(({ kind }) => kind === "symbol");
  const [bound, otherBound] = [boundLetters(answer.value), boundLetters(reference.value)];
  const given = lettersOf(problem);
  const isFree = (name: string, other: string): boolean => {
    if (bound.includes(name) && (otherBound.includes(other) || !given.has(other) || answer.value.kind === "qualified"))
      return true;
    if (otherBound.includes(other) && !given.has(name)) return true;
    if (isLetters || given.has(name) || given.has(other)) return false;
    const countsTurns = /^[kmn]{2}$/.test(name + other) && /\\pi|π|circ|°/.test(reference.text);
    return problem !== "" || countsTurns || /^[cCK]{2}$/.test(name + other);
  };
  return (from.length === 2 ? [to, to.toReversed()] : [to])
    .map((order) => new Map(from.map((name, index) => [name, order[index] ?? name])))
    .filter((renaming) => [...renaming].every(([name, other]) => isFree(name, other)));
}

/** π/2 + kπ and −π/2 + kπ are one family of solutions, if k only counts through the integers. */
function isSameFamily(answer: Value, reference: Value, problem: string): boolean {
  const lines = [answer, reference].map(bareValue).map((value) => {
    const [name = "", extra] = value.kind === "expression" ? variablesOf(value.tree) : [];
    const isCounter = /^[kmn]$/.test(name) && (problem ? !lettersOf(problem).has(name) : name === "k");
    if (value.kind !== "expression" || extra || !isCounter || !shapeOf(value.tree).includes("#pi")) return null;
    const at = (k: number): Tree => substitute(value.tree, new Map([[name, integer(k)]]));
    const step = binary("-", at(1), at(0));
    const isLinear = sameScalar(value.tree, binary("+", at(0), binary("*", step, { kind: "symbol", name })));
    return isLinear ? { start: at(0), step: call("abs", step) } : null;
  });
  const [a, b] = lines;
  if (!a || !b || !sameScalar(a.step, b.step)) return false;
  return /^-?\d+$/.test(scalarKey(binary("/", binary("-", a.start, b.start), a.step)));
}

const DECIMAL_COMMA = /^([^\d([{]*\d+),(\d+)(?=\D*$)/;
const APPROXIMATION = /^.+(?:≈|\\approx)/s;
const UNIT_LETTER = /(?<=[\d}π]|\\pi )\s*([mg])(?:\^\{?[23]\}?)?\$?$/;
const CONSTANT_OF_INTEGRATION = /\+\s*[Cc]\s*\$?\.?$/;

export function* rereadings(answer: Side, reference: Side, problem: string): Generator<Rereading> {
  for (const [side, other] of [
    [answer, reference],
    [reference, answer],
  ] as const) {
    const reread = (value: Value, explanation: string): Rereading =>
      side === answer
        ? { answer: value, reference: other.value, explanation }
        : { answer: other.value, reference: value, explanation };
    if (other.value.kind === "list" && /\d,\d{3}/.test(side.text)) {
      yield reread(parseAnswer(side.text, { commasSeparate: true }), "The commas separate values.");
    }
    if (DECIMAL_COMMA.test(side.text) && /\d\.\d|frac|\//.test(other.text)) {
      yield reread(parseAnswer(side.text.replace(DECIMAL_COMMA, "$1.$2")), "The comma is a decimal point.");
    }
    if (CONSTANT_OF_INTEGRATION.test(side.text) && /\\int|∫|integra|antiderivative/i.test(problem)) {
      yield reread(
        parseAnswer(side.text.replace(CONSTANT_OF_INTEGRATION, "")),
        "The constant of integration is left out.",
      );
    }
    if (APPROXIMATION.test(side.text)) {
      yield reread(parseAnswer(side.text.replace(APPROXIMATION, "")), "The approximation given on one side is used.");
    }
    if (other.value.kind === "ratio" && /\bto\b/.test(side.text)) {
      yield reread(parseAnswer(side.text.replace(/\\text\{ *to *\}|\bto\b/g, ":")), "The ratio is written in words.");
    }
    const letter = UNIT_LETTER.exec(side.text)?.[1];
    if (
      letter &&
      new RegExp(`\\b${letter === "m" ? "met(?:er|re)" : "gram"}s?\\b|\\d ${letter}\\b`).test(problem) &&
      !problem.includes(`$${letter}$`)
    ) {
      yield reread(parseAnswer(side.text.replace(UNIT_LETTER, "")), "The unit is left out on one side.");
    }
    const stated = side.value.kind === "words" && other.value.kind !== "words" ? soleValueIn(side.text) : null;
    if (stated) yield reread(parseAnswer(stated), "A sentence is read as the value that it states.");
  }
  if (isSameFamily(answer.value, reference.value, problem)) {
    yield {
      answer: reference.value,
      reference: reference.value,
      explanation: "The same family of solutions is counted differently.",
    };
  }
  for (const renamed of renamings(answer, reference, problem)) {
    yield {
      answer: parseAnswer(answer.text, { renamed }),
      reference: reference.value,
      explanation: "A free letter is renamed.",
    };
  }
}
