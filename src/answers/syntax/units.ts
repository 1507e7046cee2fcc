import { divide, fromDecimal, power, type Rational } from "../numbers/rational.js";
import { synonyms, wordSet } from "./vocabulary.js";

const UNITS = synonyms(String.raw`
  percent % pct percentage; degree ° deg; rad radian; dollar \$ usd buck; cent ¢; euro € eur; pound £ lb gbp
  yuan ¥ rmb 元; rupee ₹ rs; mm millimeter millimetre; cm centimeter centimetre; dm decimeter; m meter metre 米
  km kilometer kilometre; in inch inches; ft foot feet; yd yard; mi mile; mg milligram; g gram; kg kilogram; oz ounce
  ton tonne; ml milliliter millilitre; l liter litre; gal gallon; ms millisecond; s sec second; min minute; h hr hour
  day; week; month; year yr; mi/h mph; km/h kph kmph; c celsius; f fahrenheit; k kelvin; j joule; kj; n newton; w watt
  kw; v volt; hz hertz; pa pascal; kpa; mol mole; ev; kev; nm nanometer nanometre; ohm; unit; / per
`);

/** After a number, these change what is claimed, so they are never a unit: "5 or more", "3 factorial", "2 thirds". */
const NOT_UNITS = wordSet(`
  not no nor never least most greater larger smaller than plus minus over above below under beyond
  but maybe perhaps possibly probably either is are was were be divided factorial root power choose mod modulo
  half halves third thirds fourths fifths sixths eighths tenths hundredths thousandths negative wrong incorrect
  repeating recurring onwards upwards to through etc tens hundreds thousands millions billions dozens lakh lakhs
  crore crores fail fails excluded rejected extraneous impossible minimum maximum this we into then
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
    // Only the case tells mega from milli.
    const lower = word.replace(/^M(?=eV$|[WJV]$|Hz$|Pa$)/, "mega").toLowerCase();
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

/** Each unit's size in the first unit of its kind. */
const SIZES: Record<string, Record<string, string>> = {
  length: {
    m: "1",
    nm: "0.000000001",
    mm: "0.001",
    cm: "0.01",
    dm: "0.1",
    km: "1000",
    in: "0.0254",
    ft: "0.3048",
    yd: "0.9144",
    mi: "1609.344",
  },
  mass: { g: "1", mg: "0.001", kg: "1000", oz: "28.349523125", pound: "453.59237" },
  time: { s: "1", ms: "0.001", min: "60", h: "3600", day: "86400", week: "604800" },
  calendar: { month: "1", year: "12" },
  volume: { l: "1", ml: "0.001" },
  money: { dollar: "1", cent: "0.01" },
  energy: { j: "1", kj: "1000" },
  power: { w: "1", kw: "1000" },
  pressure: { pa: "1", kpa: "1000" },
};

export interface Measure {
  dimension: string;
  size: Rational;
}

/** What a canonical unit such as `cm^2` or `km/h` measures, and how much of it. */
export function measureOf(unit: string): Measure | null {
  const [, top, bottom] = /^([^/]+)\/([^/]+)$/.exec(unit) ?? [];
  if (top && bottom) {
    const [a, b] = [measureOf(top), measureOf(bottom)];
    return a && b && { dimension: `${a.dimension}/${b.dimension}`, size: divide(a.size, b.size) };
  }
  const [, name = "", exponent] = /^([a-z]+)(?:\^([23]))?$/.exec(unit) ?? [];
  const [dimension, sizes] = Object.entries(SIZES).find(([, units]) => Object.hasOwn(units, name)) ?? [];
  const size = sizes?.[name] && power(fromDecimal(sizes[name]), fromDecimal(exponent ?? "1"));
  return dimension && size ? { dimension: dimension + (exponent ?? ""), size } : null;
}
