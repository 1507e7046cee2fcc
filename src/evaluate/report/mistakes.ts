import { html } from "hono/html";
import type { AnswerClass } from "../../evidence/index.js";
import { grouped } from "../../words.js";
import type { Evaluation, Mistake } from "../evaluation.js";
import { type Markup, typesetAnswer, typesetProblem } from "./math.js";
import { clip } from "./tables.js";

const MOST_CLASSES = 8;
const LONGEST_LEAN = 2000;

function leanOf({ status, lemmas, statement, proof, setAside }: AnswerClass): Markup {
  const proofHeading = status === "refuted" ? "-- proof of the negation" : "-- proof";
  const parts = [lemmas, statement, proof && `${proofHeading}\n${proof}`, setAside && `-- set aside: ${setAside}`];
  const text = parts.flatMap((part) => (part ? clip(part, LONGEST_LEAN) : [])).join("\n");
  return html`${text && html`<pre>${text}</pre>`}`;
}

function classOf(each: AnswerClass, accepted: string): Markup {
  return html`<li>
    <div class="class">
      <span class="answer">${typesetAnswer(each.answer)}</span>
      ${each.answer === accepted && html`<span class="tag wrong">picked</span>`}
      ${each.correct && html`<span class="tag right">right</span>`}
      <span class="muted">weight ${Number(each.weight.toPrecision(4))}, ${each.status}</span>
    </div>
    ${leanOf(each)}
  </li>`;
}

function mistakeOf({ id, problem, reference, answer, basis, score, classes }: Mistake): Markup {
  const rank = (each: AnswerClass): number => (each.answer === answer ? 2 : Number(each.correct === true));
  const shown = classes.toSorted((a, b) => rank(b) - rank(a) || b.weight - a.weight).slice(0, MOST_CLASSES);
  return html`<article class="card grid"><div>
    <h3>${clip(String(id), 100)} <span class="muted">score ${score.toFixed(2)}, by ${basis}</span></h3>
    ${problem && html`<div class="problem">${typesetProblem(problem)}</div>`}
    ${reference && html`<div class="reference"><span class="muted">Reference</span> ${typesetAnswer(reference)}</div>`}
  </div><div>
    <ul>${shown.map((each) => classOf(each, answer))}</ul>
    ${shown.length < classes.length && html`<p class="muted">${shown.length} of ${classes.length} classes shown.</p>`}
  </div></article>`;
}

export function mistakesSection({ certificate, mistakes: { total, listed } }: Evaluation): Markup {
  const [title, lead] = certificate.certified
    ? ["Accepted errors", "Wrong answers that the certificate accepts"]
    : ["Surest errors", "Nothing is certified, so nothing is accepted. Wrong answers that combined would pick"];
  const cut = listed.length < total ? ` The ${listed.length} with the highest scores are shown.` : "";
  return html`<section id="errors">
    <h2>${title}</h2>
    <p class="muted">${lead}: ${grouped(total)}.${cut}</p>
    ${listed.map(mistakeOf)}
  </section>`;
}
