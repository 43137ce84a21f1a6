/** Units of measure and currencies, by the ways in which data spells them. */
import pluralize from "pluralize";
import currencies from "./currencies.json" with { type: "json" };
import units from "./units.json" with { type: "json" };

export interface Unit {
  /** As English writes it. */
  id: string;
  /** Its names, which take a plural. */
  words?: string[];
  /** UN/CEFACT codes, Wikidata ids and abbreviations. */
  codes?: string[];
  /** How a key may end, as in `size_gb`. */
  suffixes?: string[];
  /** A suffix of one letter, `min` or `in` counts only after one of these: `temp_c`, but not `vitamin_c`. */
  measures?: string[];
  /** What it measures, for a key such as `max_kw` that does not say. */
  of?: string;
  ko?: string;
  /** For a unit of time, the Korean that goes before a rate. */
  per?: string;
}

const UNITS: Unit[] = Object.entries(units).map(([id, unit]) => ({ ...unit, id }));
const by = (spellings: (unit: Unit) => string[] | undefined) =>
  new Map(UNITS.flatMap((unit) => spellings(unit)?.map((name) => [name, unit] as const) ?? []));
const BY_CODE = by(({ id, codes = [] }) => [id, ...codes]);
const BY_WORD = by(({ words }) => words);
const BY_SUFFIX = by(({ suffixes }) => suffixes);

/** The word that takes the plural: the first of "metres per second", the last of "square feet". */
export const inflectUnit = (name: string, count: number): string =>
  name.replace(/\p{L}+(?= per | celsius| fahrenheit|$)/iu, (word) => pluralize(word, count));

export const unitOfWord = (name: string): Unit | undefined =>
  BY_WORD.get(name.toLowerCase()) ?? BY_WORD.get(inflectUnit(name.toLowerCase(), 1));
export const unitInKorean = (word: string): Unit | undefined => UNITS.find(({ ko }) => ko === word);
export const unitNamed = (name: string): Unit | undefined => BY_CODE.get(name) ?? unitOfWord(name);

const AMBIGUOUS_SUFFIX = /^([a-z]|min|in|px)$/;

/** The unit that the last of a key's words stands for. */
export function unitOfKey(words: string[]): Unit | undefined {
  const suffix = words.at(-1)!.toLowerCase();
  const unit = BY_SUFFIX.get(suffix);
  return !AMBIGUOUS_SUFFIX.test(suffix) || unit?.measures?.some((word) => words.includes(word))
    ? unit
    : undefined;
}

const CURRENCY_NAMES = new Map(
  Object.entries(currencies).flatMap(([code, { ko, names }]) =>
    [ko, ...names].map((name) => [name.toLowerCase(), code])
  ),
);
let currencyCodes: Set<string> | undefined;

/** The ISO 4217 code for a code in any case, or for a name or sign that means one currency. */
export function currencyCode(name: string): string | undefined {
  const named = CURRENCY_NAMES.get(name.toLowerCase());
  if (named || name.length !== 3) return named;
  currencyCodes ??= new Set(Intl.supportedValuesOf("currency"));
  return currencyCodes.has(name.toUpperCase()) ? name.toUpperCase() : undefined;
}

/** The one word by which Korean calls a familiar currency. */
export const koreanCurrency = (code: string): string | undefined =>
  (currencies as Record<string, { ko: string }>)[code]?.ko;
