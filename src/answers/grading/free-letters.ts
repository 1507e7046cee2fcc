import { sameScalar } from "../numbers/identity.js";
import { binary, call, integer, substitute, type Tree, variablesOf } from "../syntax/tree.js";
import { bareValue } from "../values/parse.js";
import type { Value } from "../values/value.js";
import type { Side } from "./marker.js";
import { usesLetter } from "./problem.js";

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

/** The x of f(x) = … and the n of aₙ = …. */
function parametersOf(value: Value): string[] {
  if (value.kind === "qualified") return parametersOf(value.value);
  if (value.kind === "list") return value.items.flatMap(parametersOf);
  if (value.kind !== "named" || !value.target) return [];
  const targets = value.target.kind === "brackets" ? value.target.items : [value.target];
  return targets.flatMap((target) => {
    if (target.kind === "apply") return variablesOf(target);
    return target.kind === "symbol" ? (/_([a-z])$/.exec(target.name)?.slice(1) ?? []) : [];
  });
}

/** Whether a condition such as "for any integer k" introduces the letter. */
const introduces = (value: Value, name: string): boolean =>
  value.kind === "qualified" && value.condition.includes(name);

/** The ways to rename the answer's letters to the reference's, where nothing but the answer gives them a meaning. */
export function renamings(answer: Side, reference: Side, problem: string): Map<string, string>[] {
  const answerTrees = treesOf(answer.value);
  const mine = new Set(answerTrees.flatMap(variablesOf));
  if (mine.size === 0) return [];
  const theirs = new Set(treesOf(reference.value).flatMap(variablesOf));
  const from = [...mine].filter((name) => !theirs.has(name));
  const to = [...theirs].filter((name) => !mine.has(name));
  if (from.length === 0 || from.length !== to.length || from.length > 3) return [];
  const isLetters = answerTrees.every(({ kind }) => kind === "symbol");
  const [parameters, otherParameters] = [parametersOf(answer.value), parametersOf(reference.value)];
  const isGiven = (name: string): boolean => usesLetter(problem, name);
  const isUnclaimedVariable = (name: string): boolean => !isLetters && !isGiven(name) && /^[mntxyz]$/.test(name);
  const isFree = (name: string, other: string): boolean => {
    // f(x) = x must never become f(x) = c.
    if (parameters.includes(name))
      return otherParameters.length > 0 ? otherParameters.includes(other) : !isLetters && /^[nx]$/.test(other);
    // a₁ and a₂ are the problem's own when it has an a.
    if ([name, other].some((letter) => /^[^cCk]_/.test(letter))) return false;
    if (otherParameters.includes(other)) return parameters.length === 0 && isUnclaimedVariable(name);
    const isMine = introduces(answer.value, name) || (problem !== "" && !isGiven(name));
    const isTheirs = introduces(reference.value, other) || !isGiven(other);
    if (isMine && isTheirs) return !isLetters || parameters.length > 0;
    if (isGiven(name) || isGiven(other))
      return introduces(answer.value, name) && bareValue(answer.value).kind === "tuple";
    const countsTurns = /^[kmn]{2}$/.test(name + other) && /\\pi|π|circ|°/.test(reference.text);
    return (
      countsTurns ||
      introduces(reference.value, other) ||
      (/^[cCkK]{2}$/.test(name + other) && (!isLetters || parameters.length > 0))
    );
  };
  return (from.length === 2 ? [to, to.toReversed()] : [to])
    .map((order) => new Map(from.map((name, index) => [name, order[index] ?? name])))
    .filter((renaming) => [...renaming].every(([name, other]) => isFree(name, other)));
}

/** sin²x + C and −½ cos 2x + C are one family of antiderivatives. */
export function differByConstant(answer: Side, reference: Side): boolean {
  const [a, b] = [answer, reference].map(({ text, value }) => {
    const bare = bareValue(value);
    return bare.kind === "expression" && /\+\s*C\s*\$?\.?$/.test(text) ? bare.tree : null;
  });
  if (!a || !b || variablesOf(a).toSorted().join() !== "C,x" || variablesOf(b).toSorted().join() !== "C,x")
    return false;
  const gap = binary("+", binary("-", a, b), call("sqrt", integer(2)));
  return sameScalar(gap, substitute(gap, new Map([["x", { kind: "symbol", name: "t" }]]))) === true;
}
