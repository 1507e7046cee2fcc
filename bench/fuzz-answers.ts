/** Fuzzes the answer engine: `npx tsx bench/fuzz-answers.ts [SECONDS] [SEED]`. Exits with 1 if anything fails. */
import fc from "fast-check";
import { extractAnswer, grade, groupAnswers, parseMath } from "../src/answers/index.js";

const [seconds = 600, firstSeed = 1] = process.argv.slice(2).map(Number);
const SLOW_MILLISECONDS = 500;

const PIECES =
  String.raw`\frac \sqrt \sqrt[ \binom \boxed{ \text{ \left \right { } ( ) [ ] \{ \} | ^ _ ! , ; . : = < ≤ > ≠ ≈ ∈ ± ∓ ∪ ∖
  % $ \$ ** \\ & - + * / ÷ 0 1 2 7 10 999 1,000 0.5 0.333... 1e99 \overline{3} x y n k f A B C e i π ∞ … ° ' ½ ² ① ℝ ∅ or and for if answer is
  #### <think> </think> <answer> </answer> \begin{pmatrix} \end{pmatrix} \begin{cases} \end{cases} \sin \log \ln \max \gcd \mod \pmod
  \sum_{k=1}^ \lfloor \rfloor cm m hours million two third pm permutations constructor __proto__ \( \) \[ \]`.split(
    /\s+/,
  );

const soup = fc
  .array(fc.constantFrom(...PIECES, " ", " ", "\n"), { maxLength: 25, size: "max" })
  .map((pieces) => pieces.join(""));

const TEMPLATES =
  String.raw`#+# #-# ## #*# #/# \frac{#}{#} {#}^{#} \sqrt{#} \sqrt[#]{#} (#)! \binom{#}{#} |#| -# (#) (#,#) [#,#) \{#,#\} #,# #±#
  #=# #<# #≥# #≠# #≈# #:# #∪# #∖# x=# f(#) \sin(#) \arccos(#) \tan(#) \ln(#) \log_{#}(#) e^{#} \lfloor{#}\rfloor \max(#,#) #\% #° #\text{~cm}
  \sum_{k=1}^{#}# #\text{~or~}# \{x|#\} \begin{pmatrix}#&#\\#&#\end{pmatrix} #\mod{#}`.split(/\s+/);

const { formula } = fc.letrec<{ formula: string }>((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(..."0 1 2 3 12 0.25 4999 10^{40} 10^{-400} x y n k e i π ∞ 101_2".split(" ")),
    {
      weight: 2,
      arbitrary: fc
        .tuple(fc.constantFrom(...TEMPLATES), tie("formula"), tie("formula"))
        .map(([template, ...parts]) =>
          template.split("#").reduce((text, piece, index) => text + parts[index % 2] + piece),
        ),
    },
  ),
}));

const text = fc.oneof(soup, formula, formula, fc.string({ unit: "binary" }));

/** What is wrong with the engine's handling of a pair, if anything. */
function fault(response: string, reference: string): string | null {
  const start = process.cpuUsage().user;
  parseMath(response);
  const graded = grade(response, reference, { problem: reference });
  const classes = groupAnswers([response, reference]);
  if (process.cpuUsage().user - start > SLOW_MILLISECONDS * 1000) return "slow";
  const answer = extractAnswer(response);
  if (answer === null) return null;
  if (grade(answer, reference, { problem: reference }).verdict !== graded.verdict)
    return "the extracted answer grades differently";
  return groupAnswers([reference, response]).length === classes.length ? null : "order changes the classes";
}

let [pairs, failures] = [0, 0];
const end = Date.now() + seconds * 1000;
for (let seed = firstSeed; Date.now() < end; seed++) {
  for (const pair of fc.sample(fc.tuple(text, text), { seed, numRuns: 500 })) {
    let problem: string | null;
    try {
      problem = fault(...pair);
    } catch (error) {
      problem = String((error as Error).stack)
        .split("\n", 3)
        .join(" ");
    }
    pairs++;
    if (problem !== null && ++failures <= 100) console.log(problem, JSON.stringify(pair));
  }
}
console.log(`${pairs} pairs in ${seconds} s, ${failures} failures`);
process.exitCode = failures > 0 ? 1 : 0;
