// How figures are written for people.

export const percent = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;

/** With one decimal always, so that a column lines up. */
export const fixedPercent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** For an upper bound: one just above 15% must not read as 15%. */
export function percentUp(share: number): string {
  const nearest = Number(share.toPrecision(3));
  return percent(nearest >= share ? nearest : nearest + 10 ** (Math.floor(Math.log10(share)) - 2));
}

/** A setting is shown whole: 99.99% must not turn into 100%. */
export const exactPercent = (share: number): string => `${Number((share * 100).toPrecision(12))}%`;

export const grouped = (count: number): string => count.toLocaleString("en");

export const nounFor = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`);

export const counted = (count: number, noun: string): string => `${grouped(count)} ${nounFor(count, noun)}`;

export const paragraphs = (...blocks: string[][]): string =>
  `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
