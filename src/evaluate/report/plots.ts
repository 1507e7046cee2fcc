import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { grouped } from "../../words.js";
import type { Bin, Evaluation } from "../evaluation.js";
import { rangeOf } from "./tables.js";

/** Plots hold only numbers and covcal's own words, and take their colours from the page's style sheet. */
function draw(ariaLabel: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html></html>");
  const frame = { width: 460, height: 270, marginTop: 30, marginBottom: 44, marginLeft: 52, marginRight: 22 };
  return Plot.plot({ document, ariaLabel, className: "plot", ...frame, ...options }).outerHTML;
}

export function riskCoveragePlot({ curves, certificate, rows, epsilon }: Evaluation): string {
  const place = ({ accepted, errors }: { accepted: number; errors: number }): [number, number] => [
    accepted / rows,
    errors / accepted,
  ];
  const lines = curves.map(({ rule, points }) => ({
    colour: `var(--${rule})`,
    // With no proofs, votes lies on top of combined, which must still show.
    width: rule === "combined" ? 4 : 1.5,
    places: points.filter(({ accepted }) => accepted > 0).map(place),
  }));
  const highest = Math.max(epsilon, ...lines.flatMap(({ places }) => places.map(([, risk]) => risk)));
  const certified = certificate.certified ? [place(certificate)] : [];
  const halo = { stroke: "var(--card)", strokeWidth: 5, fill: "currentColor" };
  return draw("Error rate against the share of problems accepted, for each rule", {
    height: 370,
    x: { domain: [0, 1], label: "accepted", tickFormat: "%", ticks: 5 },
    y: {
      domain: [0, Math.min(1, highest * 1.1)],
      label: "wrong among accepted",
      tickFormat: "%",
      ticks: 5,
      grid: true,
    },
    marks: [
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.ruleY([epsilon], { stroke: "var(--wrong)", strokeDasharray: "5 4" }),
      Plot.text([[0, epsilon]], { text: [`ε = ${epsilon}`], textAnchor: "start", dx: 6, dy: -9, fill: "var(--wrong)" }),
      ...lines.map(({ colour, width, places }) => [
        Plot.line(places, { stroke: colour, strokeWidth: width }),
        Plot.dot(places, { fill: colour, r: 1.5 + width / 2 }),
      ]),
      Plot.dot(certified, { r: 7, stroke: "currentColor", strokeWidth: 2 }),
      Plot.text(certified, { text: ["certified"], dy: -18, dx: -10, fontWeight: 600, ...halo }),
    ],
  });
}

export function accuracyPlot(bins: readonly Bin[], signal: string): string {
  const filled = bins.filter(({ rows }) => rows > 0);
  const tickOf = (bin: Bin): string => `${rangeOf(bin)}\nn = ${grouped(bin.rows)}`;
  return draw(`Accuracy by ${signal}, with 95% intervals`, {
    marginBottom: 58,
    x: { domain: bins.map(tickOf), label: signal, tickSize: 0, padding: 0.3 },
    y: { domain: [0, 1], label: "right", tickFormat: "%", ticks: 4, grid: true },
    marks: [
      Plot.barY(filled, { x: tickOf, y: "accuracy", fill: "var(--bar)" }),
      Plot.ruleX(filled, { x: tickOf, y1: "low", y2: "high", strokeWidth: 1.5, marker: "tick" }),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
    ],
  });
}

export function statusPlot({ statuses }: Evaluation): string {
  const place = { x: "classes", y: "status" };
  return draw("The number of answer classes with each status", {
    marginTop: 8,
    marginBottom: 8,
    marginLeft: 108,
    marginRight: 64,
    x: { axis: null, domain: [0, Math.max(1, ...statuses.map(({ classes }) => classes))] },
    y: { domain: statuses.map(({ status }) => status), label: null, tickSize: 0, padding: 0.35 },
    marks: [
      Plot.barX(statuses, { ...place, fill: "var(--bar)" }),
      Plot.text(statuses, { ...place, text: ({ classes }) => grouped(classes), textAnchor: "start", dx: 6 }),
      Plot.ruleX([0], { strokeOpacity: 0.4 }),
    ],
  });
}
