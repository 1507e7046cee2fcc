import { synonyms, wordSet } from "./vocabulary.js";

const UNITS = synonyms(String.raw`
  percent % pct percentage; degree ° deg; rad radian; dollar \$ usd buck; cent ¢; euro € eur; pound £ lb gbp
  yuan ¥ rmb 元; rupee ₹ rs; mm millimeter millimetre; cm centimeter centimetre; dm decimeter; m meter metre 米
  km kilometer kilometre; in inch inches; ft foot feet; yd yard; mi mile; mg milligram; g gram; kg kilogram; oz ounce
  ton tonne; ml milliliter millilitre; l liter litre; gal gallon; ms millisecond; s sec second; min minute; h hr hour
  day; week; month; year yr; mi/h mph; km/h kph kmph; c celsius; f fahrenheit; k kelvin; j joule; kj; n newton; w watt
  kw; v volt; hz hertz; pa pascal; kpa; mol mole; ev; ohm; unit; / per
`);

/** After a number, these change what is claimed, so they are never a unit: "5 or more", "3 factorial", "2 thirds". */
const NOT_UNITS = wordSet(`
  not no nor never least most more less fewer greater larger smaller than plus minus over above below under beyond
  but maybe perhaps possibly probably either is are was were be divided factorial root power choose mod modulo
  half halves third thirds fourths fifths sixths eighths tenths hundredths thousandths negative wrong incorrect
  repeating recurring onwards upwards to through etc
`);

export function canonicalUnitWord(word: string): string | undefined {
  const lower = word.toLowerCase();
  return UNITS.get(lower) ?? (lower.length > 2 && lower.endsWith("s") ? UNITS.get(lower.slice(0, -1)) : undefined);
}

/** Whether every part of a canonical unit is one that we know, as opposed to the name of what is counted. */
export const isKnownUnit = (unit: string): boolean =>
  unit.split(/[ /]/).every((part) => UNITS.has(part.replace(/\^.*/, "")));

/** One spelling for `square feet`, `sq. ft` and `ft^2`; `null` if the words cannot be a unit. */
export function canonicalUnit(words: readonly string[]): string | null {
  const parts: string[] = [];
  let exponent = "";
  for (const word of words) {
    const lower = word.toLowerCase();
    if (NOT_UNITS.has(lower)) return null;
    if (lower === "square" || lower === "sq") exponent = "^2";
    else if (lower === "cubic" || lower === "cu") exponent = "^3";
    else if (lower === "squared" || lower === "cubed" || lower.startsWith("^")) {
      if (parts.length === 0) return null;
      parts.push(`${parts.pop()}${lower === "squared" ? "^2" : lower === "cubed" ? "^3" : lower}`);
    } else {
      parts.push((canonicalUnitWord(word) ?? (lower.length > 3 ? lower.replace(/s$/, "") : lower)) + exponent);
      exponent = "";
    }
  }
  return parts.length === 0 ? words.join(" ").toLowerCase() : parts.join(" ").replaceAll(" / ", "/");
}
