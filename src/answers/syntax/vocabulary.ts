import type { FunctionName } from "./tree.js";

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Reads entries of the form `meaning spelling spelling …` into a map from each spelling, the first included. */
export function synonyms<Meaning extends string = string>(entries: string): ReadonlyMap<string, Meaning> {
  const table = new Map<string, Meaning>();
  for (const entry of entries.trim().split(/\s*[;\n]\s*/)) {
    const spellings = entry.split(" ");
    for (const spelling of spellings) table.set(spelling, spellings[0] as Meaning);
  }
  return table;
}

/** Signs, by their other characters and their commands. */
export const SIGNS = synonyms(String.raw`
  * × · ⋅ ∙ • ∗ \times \cdot \ast; / ⁄ ∕; ÷ \div; ^ **; ± \pm +/-; ∓ \mp; = == := \coloneqq; ≡ \equiv
  ≠ \ne \neq; < \lt; > \gt; ≤ ⩽ ≦ <= \le \leq \leqslant \leqq; ≥ ⩾ ≧ >= \ge \geq \geqslant \geqq
  ≈ ≃ \approx \simeq \doteq \thickapprox; ∈ \in; ∪ ⋃ \cup \bigcup; ∩ ⋂ \cap \bigcap; _ \_; ∖ \setminus \backslash \smallsetminus
  | ∣ \mid \vert \lvert \rvert \| \Vert; ⌊ \lfloor; ⌋ \rfloor; ⌈ \lceil; ⌉ \rceil; ⟨ 〈 \langle; ⟩ 〉 \rangle
  \{ \lbrace; \} \rbrace; [ \lbrack; ] \rbrack; % \% \percent; ° ∘ \circ \degree \textdegree \deg; ' ′ ’ \prime
  … ⋯ ... \dots \ldots \cdots \dotsm \dotsb \dotsc; ∞ \infty; π \pi; ∅ Ø \emptyset \varnothing; : ∶ \colon
  \frac \dfrac \tfrac \cfrac \nicefrac \sfrac; \binom \dbinom \tbinom; √ \sqrt; \overline \bar; ∠ \angle \measuredangle
  ∀ \forall; ∃ \exists; ∑ \sum; ∏ \prod; \mod \bmod; \\ \cr \newline; ⇒ \Rightarrow \implies \Longrightarrow
  → \to \rightarrow \mapsto; △ \triangle; € \euro; £ \pounds; ¥ ￥ \yen; \$ \textdollar; ∨ \lor \vee; ∧ \land \wedge
`);

export const FUNCTIONS = synonyms<FunctionName | "lg" | "cbrt">(`
  sin; cos; tan tg; cot ctg cotan; sec; csc cosec; sinh; cosh; tanh; arcsin asin; arccos acos; arctan atan arctg
  arccot acot arcctg; exp; ln; log; lg; abs Abs; floor; ceil ceiling; min; max; gcd; lcm; sqrt; cbrt; factorial
  binomial binom comb
`);

export const GREEK = synonyms(`
  alpha α; beta β; gamma γ; delta δ; epsilon varepsilon ε ϵ; zeta ζ; eta η; theta vartheta θ ϑ; kappa κ; lambda λ
  mu μ µ; nu ν; xi ξ; rho varrho ρ; sigma σ; tau τ; phi varphi φ ϕ; chi χ; psi ψ; omega ω; Gamma Γ; Delta Δ; Theta Θ
  Lambda Λ; Sigma Σ; Phi Φ; Psi Ψ; Omega Ω; hbar ℏ; l ell ℓ
`);

/** Commands that change only the look. */
export const LAYOUT = wordSet(`
  left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr displaystyle textstyle scriptstyle
  limits nolimits rm bf it hline small large Large boxed fbox framebox mathbf boldsymbol bm mathit mathcal mathsf
  vec overrightarrow hat widehat underline nonumber
`);
export const SPACING = wordSet("quad qquad enspace thinspace space");
export const TEXT_COMMANDS = wordSet("text textbf textit textrm textnormal textsf texttt textup mbox hbox emph");

export const SHORT_WORDS = wordSet("or is of to in no an by if on at be as it so we up");

/** Words that start a condition on what came before. */
export const CONDITION_WORDS = wordSet("for where with when if whenever provided otherwise unless except such given");

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...[
    ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
      seventeen eighteen nineteen`),
  ].map((word, index): [string, number] => [word, index]),
  ...[...wordSet("twenty thirty forty fifty sixty seventy eighty ninety")].map((word, index): [string, number] => [
    word,
    20 + 10 * index,
  ]),
]);

export const DENOMINATORS: ReadonlyMap<string, number> = new Map([
  ...[...wordSet("half third fourth fifth sixth seventh eighth ninth tenth")].map((word, index): [string, number] => [
    word,
    index + 2,
  ]),
  ["halve", 2],
  ["quarter", 4],
]);

export const MULTIPLIERS: ReadonlyMap<string, number> = new Map([
  ["dozen", 12],
  ["hundred", 100],
  ["thousand", 1e3],
  ["million", 1e6],
  ["billion", 1e9],
  ["trillion", 1e12],
]);
