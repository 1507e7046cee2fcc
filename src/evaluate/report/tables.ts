import { counted, fixedPercent, grouped } from "../../words.js";
import type { Bin, Discord, Evaluation, Spread } from "../evaluation.js";

/** What the terminal and the page both show. The first cell of a row names it; the rest are figures. */
export interface Table {
  title: string;
  head: string[];
  rows: string[][];
  note: string;
}

const NONE = "–";

export const percent = (share: number | null): string => (share === null ? NONE : fixedPercent(share));
export const rangeOf = ({ from, to }: Bin): string => `${from} to ${to}`;
export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;

const withSpread = (spread: Spread | null): string =>
  spread ? `${percent(spread.mean)} ± ${(spread.sd * 100).toFixed(1).padStart(4)}` : NONE;

export function settingsLine({ rows, epsilon, delta, partitions, seed, split }: Evaluation): string {
  const parts = `${grouped(split.dev)} dev, ${grouped(split.calibration)} calibration and ${grouped(split.test)} test`;
  const dealt = `${counted(partitions, "partition")} (seed ${seed})`;
  return `${grouped(rows)} problems, ε = ${epsilon}, δ = ${delta}. ${dealt} into ${parts} rows.`;
}

export function selectorTable({ selectors }: Evaluation): Table {
  return {
    title: "Selectors, on test rows",
    head: ["selector", "certified", "accepted", "accuracy"],
    rows: selectors.map((each) => [
      each.name,
      percent(each.certified),
      withSpread(each.accepted),
      withSpread(each.accuracy),
    ]),
    note:
      "Mean ± standard deviation over partitions, which is not a confidence interval.\n" +
      "Accuracy is among accepted answers. Only selectors with a certified share promise anything.",
  };
}

export function mcnemarTable({ mcnemar }: Evaluation): Table {
  const cells = ({ onlyFirst, onlySecond, p }: Discord): string[] => [
    `+${grouped(onlyFirst)} −${grouped(onlySecond)}`,
    p < 0.001 ? "<0.001" : p.toFixed(3),
  ];
  return {
    title: "McNemar tests of combined",
    head: ["against", "right answers", "p", "wrong answers", "p"],
    rows: mcnemar
      .filter(({ first }) => first === "combined")
      .map(({ second, right, wrong }) => [second, ...cells(right), ...cells(wrong)]),
    note:
      "Rows where only combined (+) or only the other (−) gave such an answer.\n" +
      "On the first partition's test rows; p is exact, and not corrected for the many tests.",
  };
}

function binTable(title: string, signal: string, bins: readonly Bin[], note: string): Table {
  return {
    title,
    head: [signal, "problems", "right", "95% interval"],
    rows: bins
      .filter(({ rows }) => rows > 0)
      .map((bin) => [
        rangeOf(bin),
        grouped(bin.rows),
        percent(bin.accuracy),
        `${percent(bin.low)} to ${percent(bin.high)}`,
      ]),
    note,
  };
}

export function binTables({ cliff, reliability }: Evaluation): Record<"coverage" | "margin" | "reliability", Table> {
  return {
    coverage: binTable(
      "Coverage cliff",
      "proved coverage",
      cliff.provedCoverage,
      "How often the heaviest proved answer is right, by the share of samples proved.",
    ),
    margin: binTable(
      "Margin cliff",
      "margin",
      cliff.margin,
      "How often the heaviest proved answer is right, by its lead over the heaviest unproved one.",
    ),
    reliability: binTable(
      "Reliability",
      "share of votes",
      reliability,
      "How often the self-consistency answer is right, by its share of the votes.",
    ),
  };
}

export function breakdownTables({ breakdowns }: Evaluation): Table[] {
  return breakdowns.map(({ field, groups }) => ({
    title: `By ${field}`,
    head: [field, "problems", "proved", "self-consistency", "accepted", "accuracy"],
    rows: groups.map(({ value, rows, proved, selfConsistency, accepted, accuracy }) => [
      clip(value, 40),
      grouped(rows),
      ...[proved, selfConsistency, accepted, accuracy].map(percent),
    ]),
    note: "Accepted and accuracy are combined's, on test rows. A certificate covers no group taken alone.",
  }));
}
