import { html, raw } from "hono/html";
import { describeThresholds } from "../../certify/index.js";
import { grouped } from "../../words.js";
import type { Bin, Evaluation } from "../evaluation.js";
import { type Markup, mathStyle } from "./math.js";
import { mistakesSection } from "./mistakes.js";
import { accuracyPlot, riskCoveragePlot, statusPlot } from "./plots.js";
import { STYLE } from "./style.js";
import {
  binTables,
  breakdownTables,
  mcnemarTable,
  percent,
  selectorTable,
  settingsLine,
  type Table,
} from "./tables.js";

/** Should escaping ever fail, the browser still runs and fetches nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:";

const card = (title: string, note: string, content: Markup, id?: string): Markup =>
  html`<section class="card" ${id && html`id="${id}"`}><h2>${title}</h2><p class="muted">${note}</p>${content}</section>`;

function tableOf({ head, rows }: Table): Markup {
  const line = ([name, ...figures]: string[]): Markup =>
    html`<tr><th scope="row">${name}</th>${figures.map((figure) => html`<td>${figure}</td>`)}</tr>`;
  return html`<div class="scroll"><table>
    <thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

const tableCard = (table: Table, id?: string): Markup => card(table.title, table.note, tableOf(table), id);

function binCard(table: Table, bins: readonly Bin[]): Markup {
  if (table.rows.length === 0) return html``;
  const figures = html`<details><summary class="muted">Figures</summary>${tableOf(table)}</details>`;
  return card(table.title, table.note, html`${raw(accuracyPlot(bins, table.head[0] ?? ""))}${figures}`);
}

function curveCard(evaluation: Evaluation): Markup {
  const legend = evaluation.curves
    .filter(({ points }) => points.some(({ accepted }) => accepted > 0))
    .map(({ rule }) => html`<span style="color: var(--${rule})">● ${rule}</span>`);
  const plot = html`<div class="legend">${legend}</div>${raw(riskCoveragePlot(evaluation))}`;
  return card("Risk and coverage", "Each dot is one of a rule's thresholds, applied to all the rows.", plot, "curve");
}

function verdictOf({ rows, certificate: { thresholds, accepted, errors, riskBound } }: Evaluation): Markup {
  if (!thresholds) {
    return html`<strong class="wrong">Not certified</strong> on all the rows. <code>covcal certify</code> estimates
      how many labels it would take.`;
  }
  return html`<strong class="right">Certified</strong> on all the rows at ${describeThresholds(thresholds)}:
    ${grouped(accepted)} accepted (${percent(accepted / rows)}), ${grouped(errors)} of them wrong, risk bound
    ${percent(riskBound)}.`;
}

export async function pageOf(evaluation: Evaluation): Promise<string> {
  const bins = binTables(evaluation);
  const mistakes = await mistakesSection(evaluation);
  const statuses = raw(statusPlot(evaluation));
  const noCliff = bins.coverage.rows.length === 0 ? " None is proved, so there is no cliff to show." : "";
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>covcal evaluation</title>
<style>${raw(mistakes.includes('class="katex"') ? mathStyle() : "")}${raw(STYLE)}</style>
</head>
<body><main>
<h1>covcal evaluation</h1>
<p class="muted">${settingsLine(evaluation)}</p>
<p class="verdict">${verdictOf(evaluation)}</p>
<div class="grid">
${curveCard(evaluation)}
${tableCard(selectorTable(evaluation), "selectors")}
${binCard(bins.coverage, evaluation.cliff.provedCoverage)}
${card("Status mix", `What Lean made of each answer class.${noCliff}`, statuses)}
${binCard(bins.margin, evaluation.cliff.margin)}
${binCard(bins.reliability, evaluation.reliability)}
</div>
${[mcnemarTable(evaluation), ...breakdownTables(evaluation)].map((table) => html`<div class="grid">${tableCard(table)}</div>`)}
${mistakes}
</main></body>
</html>
`;
  return page.toString();
}
