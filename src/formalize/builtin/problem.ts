import { attempt, refuse } from "../../answers/limits.js";
import { ask } from "./questions.js";
import { Scope } from "./scope.js";
import { readWording } from "./wording.js";

/** A problem that is already a computation is short. */
const MAX_PROBLEM_LENGTH = 600;

const SLOTS = "§\\d+(?: (?:and )?§\\d+)*";
const THING =
  "(?:the |an? )?(?:following )?(?:binary )?(?:functions?|operations?|operator|polynomial|equations?|system(?: of equations)?)";
const DEFINED = "(?:is |are |be )?(?:defined|given)(?: as follows| as| by| so that| such that)?";
const FOR_ALL = `(?: for (?:all|any) (?:real )?(?:numbers |values of )?${SLOTS})?`;
const OPENER = "(?:(?:if|let|suppose|assume|given|define|and|when|where|for|in|consider)(?: that)? )*";

/** Words that state relations, which the last group captures. The groups before it name variables and their sign. */
const GIVEN = new RegExp(
  `^${OPENER}(?:(${SLOTS}) (?:is|are|be) (?:an? )?(positive )?(?:real )?(?:numbers? )?(?:such that|with|satisfying|and) |` +
    `(?:${THING} |the values of )?(?:${SLOTS} )?${DEFINED} |(?:${THING} )?§\\d+ (?:as|by) |${THING} )?(${SLOTS})${FOR_ALL}(?: then)? `,
);
const LATE_GIVEN = new RegExp(`^(.+) (?:if|when|given(?: that)?|where|for|at|such that|in) (?:${THING} )?(${SLOTS})$`);

/** Ways to ask, each rewritten as the noun phrase that is asked for. */
const REQUESTS: [RegExp, string][] = [
  [
    /^(?:expand and simplify|simplify|expand|factor|multiply out|rationalize the denominator(?: of)?) (?:the following expression in §\d+ (?=§))?(.+)$/,
    "simplified $1",
  ],
  [/^(?:what is|what are|find|compute|calculate|determine|evaluate|give) (.+?)(?: equal to)?$/, "$1"],
  [/^what does (.+) equal$/, "$1"],
  [
    /^(?:express|write|convert) (?:the (?=expression))?(.+?)(?: to an? (?:terminating decimal|decimal|(?:common )?fraction|mixed number))?$/,
    "simplified $1",
  ],
  [/^(?:express|write|convert) (.+)$/, "$1"],
  [
    /^simplify (?:the following expression to a simplified fraction|and write the result with a rational denominator) (§\d+)$/,
    "simplified $1",
  ],
  [
    /^(?:find|compute) ((?:all|the \w+|the sum of all) (?:real )?)(§\d+ (?:such that|so that|for which|that satisf\w+|satisfying) .+)$/,
    "$1values of $2",
  ],
  [/^round (.+ to the nearest .+)$/, "$1"],
  [/^what percent(?:age)? of (?<whole>§\d+) is (?<part>§\d+)$/, "percent that $<part> is of $<whole>"],
  [/^(§\d+) is what percent(?:age)? of (§\d+)$/, "percent that $1 is of $2"],
  [/^(?:in how many ways|how many ways are there) (.+)$/, "number of ways $1"],
  [/^for what ((?:\w+ )?values? of §\d+) is the following equation true (§\d+)$/, "$1 such that $2"],
  [/^add (§\d+) (?:to|and) (§\d+)$/, "$1 plus $2"],
  [/^subtract (§\d+) from (§\d+)$/, "$2 minus $1"],
  [/^multiply (§\d+) (?:by|and) (§\d+)$/, "$1 times $2"],
  [/^divide (§\d+) by (§\d+)$/, "$1 divided by $2"],
  [/^(?:add|subtract|multiply|divide) (§\d+)$/, "simplified $1"],
  [/^(§\d+)$/, "$1"],
  [/^solve for (?:the (?=\w+ value))?(§\d+|\w+ value of §\d+)$/, "$1"],
  [/^solve (?:the (?:following )?equation )?for (§\d+) (?:in )?(?:the equation )?(§\d+)$/, "values of $1 such that $2"],
  [/^solve for (the \w+ value of §\d+ such that §\d+)$/, "$1"],
  [/^solve (?:the (?:following )?equation )?(§\d+) for (§\d+)$/, "values of $2 such that $1"],
  [/^solve (?:the (?:following )?equation )?(§\d+)$/, "solutions to $1"],
  [/^for what ((?:\w+ )?values? of §\d+) (?:is|does) (?:the equation )?(§\d+)(?: true| hold)?$/, "$1 such that $2"],
  [/^what (.+ (?:satisfies|satisfy) .+)$/, "$1"],
  [/^what power of (§\d+) (?:is equal to|is|equals) (§\d+)$/, "logarithm of $2 to base $1"],
  [/^how many (.*(?:divisors|factors|digits)) does (.+) have$/, "number of $1 of $2"],
  [/^how many (.*solutions) does (?:the equation )?(§\d+) have$/, "number of $1 to $2"],
  [/^how many (.*(?:divisors|factors)) are there (?:of|for) (.+)$/, "number of $1 of $2"],
  [/^how many digits are (?:there )?in (.+)$/, "number of digits in $1"],
  [/^how many (.+)$/, "number of $1"],
  [/^(.+) is equal to what number (in base .+)$/, "$1 $2"],
];

/** The predicate for a problem of which every word is understood; `null` for any other. */
export function translateProblem(problem: string): string | null {
  if (problem.length > MAX_PROBLEM_LENGTH) return null;
  return attempt(() => {
    const { words, formulas, base } = readWording(problem);
    const isRelation = (slot: string): boolean =>
      /[=<>≤≥]|\\(?:[lg]eq?|neq?|equiv)(?![a-z])/.test(formulas[Number(slot.slice(1))] ?? "");
    const givens: string[] = [];
    const formulasOf = (slots: string): string[] =>
      (slots.match(/§\d+/g) ?? []).map((slot) => formulas[Number(slot.slice(1))] ?? "");
    let question = words;
    for (let given = GIVEN.exec(question); given; given = GIVEN.exec(question)) {
      const [whole, variables = "", positive, relations = ""] = given;
      if (!relations.match(/§\d+/g)?.every(isRelation)) break;
      const names = formulasOf(variables).flatMap((list) => list.split(",").map((name) => name.trim()));
      // A formula that is passed over as a name must be no more than one.
      const passed = formulasOf(whole).length - formulasOf(relations).length;
      const areNames = formulasOf(whole).filter((formula) =>
        /^(?:[a-zA-Z](?:\([a-z]\))?|[\s,]|\\[a-z#]+|[@*])+$/.test(formula),
      );
      if (areNames.length < passed || !names.every((name) => /^[a-zA-Z]$/.test(name))) refuse();
      givens.push(...formulasOf(relations), ...(positive ? names.map((name) => `${name} > 0`) : []));
      question = question.slice(whole.length);
    }
    const [, early, late = ""] = LATE_GIVEN.exec(question) ?? [];
    const readings: [string, string[]][] = [[question, givens]];
    if (early && late.match(/§\d+/g)?.every(isRelation)) readings.push([early, [...givens, ...formulasOf(late)]]);
    for (const [request, assumed] of readings) {
      for (const [pattern, phrase] of REQUESTS.filter(([pattern]) => pattern.test(request))) {
        const predicate = attempt(() => {
          const scope = new Scope(formulas);
          for (const formula of assumed) scope.assume(formula);
          const asked = request.replace(pattern, phrase);
          return ask(
            scope,
            base ? `${asked.replace(/^simplified /, "")} in base §${formulas.push(`${base}`) - 1}` : asked,
          );
        });
        if (predicate) return predicate;
      }
    }
    return null;
  });
}
