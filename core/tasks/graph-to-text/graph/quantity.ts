/** Recognises numbers, with their units, currencies, scales and ranges. */
import { inLargerUnits } from "./dates.ts";
import { numberFormat } from "./intl.ts";
import { hintOf, type Predicate, splitWords, usualConcept } from "./predicate.ts";
import { currencyCode, unitNamed } from "./units.ts";
import type { Scalar, Value } from "./value.ts";

/** What the fields beside a number say of it. */
export interface Measure {
  unit?: string;
  /** An ISO code. */
  currency?: string;
  /** The amount is in the currency's smallest unit. */
  isMinor?: boolean;
  per?: string;
  outOf?: string;
  /** Set for a range, which may be open at one end. */
  ends?: [min?: Scalar, max?: Scalar];
}

const NUMBER = /^"?(-?(?:0|[1-9]\d{0,99})(?:\.\d+)?)"?(?:\s?\(([\p{L} ]+)\)| (\p{Ll}{1,12}))?$/u;
const PRICE = /^(?:([A-Z]{3}) ?|(US\$|[$€£₩]))?(-?\d[\d,]{0,30}(?:\.\d+)?)(?: ?([A-Z]{3}|원|€))?$/;
const GROUPED = /^-?\d{1,3}(,\d{3})+(\.\d+)?$/;

/** With no exponent, and none of the noise that arithmetic leaves in the last digits. */
export function scalarText(value: Scalar): string {
  if (typeof value !== "number") return `${value}`;
  if (Number.isSafeInteger(value)) return `${value}`;
  return numberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 }).format(value);
}

const ungrouped = (text: string) => GROUPED.test(text) ? text.replaceAll(",", "") : text;
export const isBareNumber = (value: unknown): boolean =>
  typeof value === "number" ||
  (typeof value === "string" && /^-?\d{1,100}(\.\d+)?$/.test(ungrouped(value.trim())));

const grouped = (digits: string) =>
  digits.replace(/\.0$/, "").replace(
    /\d{4,}/,
    (whole, at) => at > 1 ? whole : BigInt(whole).toLocaleString("en-US"),
  );

function money(amount: string, currency: string, { isMinor, per }: Measure): Value {
  if (!isMinor) return { type: "money", amount, currency, per };
  const format = numberFormat("en", { style: "currency", currency });
  const scale = 10 ** format.resolvedOptions().maximumFractionDigits!;
  return { type: "money", amount: scalarText(Number(amount) / scale), currency, per };
}

/** An amount that is written with its currency. A sign alone counts where money is expected. */
function parsePrice(text: string, isMoney: boolean, measure: Measure): Value | undefined {
  const [, before, sign, amount, after] = PRICE.exec(text) ?? [];
  const name = before ?? sign ?? after;
  if (!name || !isBareNumber(amount) || !(isMoney || /^(USD|EUR|KRW|GBP|JPY)$/.test(after))) return;
  const currency = (sign === "$" && measure.currency) || currencyCode(name);
  return currency ? money(ungrouped(amount), currency, { per: measure.per }) : undefined;
}

/** A code as English writes the unit, and any other spelling as it is. */
function unitText(name: string): string {
  const unit = unitNamed(name);
  return unit?.codes?.includes(name) ? unit.id : name;
}

/** Whether digits under this predicate are a label, to be kept exactly, or an amount. */
function numberRole(predicate: Predicate): "identifier" | "quantity" | undefined {
  const hint = hintOf(predicate) ?? "";
  if (predicate.unit ?? /^(count|money|percent|duration)$/.test(hint)) return "quantity";
  return hint === "code" || hint === "label" ? "identifier" : undefined;
}

/** An amount with the name of its unit or currency, in several words: `48.6 square kilometre`. */
function parseNamedUnit(text: string): Value | undefined {
  const [, amount, name] = /^(\S+) (\p{L}+(?: \p{L}+){1,3}|euro)$/u.exec(text) ?? [];
  if (!isBareNumber(amount)) return undefined;
  const [digits, currency] = [ungrouped(amount), currencyCode(name)];
  if (currency) return money(digits, currency, {});
  return unitNamed(name) && { type: "number", digits: grouped(digits), unit: name };
}

/** A long number is more often an id than an amount, and sooner so under an acronym. */
const isUnmarkedAmount = (digits: string, { isColumn, words }: Predicate) =>
  isColumn && digits.length <= (/[가-힣]|\p{Ll}{4}/u.test(words.join(" ")) ? 9 : 6);

function parseAmount(text: string, predicate: Predicate, measure: Measure): Value | undefined {
  const hint = hintOf(predicate);
  const price = parsePrice(text, hint === "money" || !!measure.currency, measure) ??
    parseNamedUnit(text);
  if (price) return price;
  const isMeasured = measure.unit ?? measure.currency ?? measure.outOf ?? measure.ends;
  const role = isMeasured ? "quantity" : numberRole(predicate);
  const [, digits, bracketed, word] = NUMBER.exec(role === "quantity" ? ungrouped(text) : text) ??
    [];
  if (digits === undefined) return undefined;
  // Datatypes are named like `kilometrePerSeconds`.
  const unit = bracketed
    ? splitWords(bracketed).join(" ").replace(/^(\w+[^s]) per (.+)s$/, "$1s per $2")
    : word ?? (measure.unit && unitText(measure.unit));
  const { per, outOf = predicate.scale } = measure;
  if (unit) return { type: "number", digits: grouped(digits), unit, per };

  // A fraction under a percentage may be either 0.5% or 50%.
  const isPercent = hint === "percent" && (Math.abs(+digits) > 1 || +digits === 0);
  const impliedUnit = predicate.unit ?? usualConcept(predicate)?.unit ??
    (isPercent ? "%" : undefined);
  const currency = measure.currency ?? (impliedUnit && currencyCode(impliedUnit));
  if (currency) {
    return money(digits, currency, {
      ...measure,
      isMinor: measure.isMinor || impliedUnit === "cent",
    });
  }
  if (role === "identifier") return { type: "identifier", digits };
  const duration = predicate.isColumn && impliedUnit && !per && inLargerUnits(digits, impliedUnit);
  if (duration) return duration;
  if (impliedUnit === "cent" && /^-?\d{1,15}$/.test(digits)) {
    return { type: "number", digits: grouped((Number(digits) / 100).toFixed(2)), per };
  }
  const years = predicate.isColumn && hint !== "dated" ? /^(19\d|20[0-3])\d$/ : /^(1\d|2[01])\d\d$/;
  if (role === undefined && !impliedUnit && years.test(digits)) {
    const isDated = hint === "dated" || /(ed|다)$/.test(predicate.key);
    return isDated ? { type: "year", digits } : { type: "year", digits, unsure: true };
  }
  const isAmount = role === "quantity" || impliedUnit || digits.includes(".") ||
    isUnmarkedAmount(digits, predicate);
  // An average rating comes with all the digits of its division.
  if (usualConcept(predicate)?.id === "rating" && /\.\d{5}/.test(digits)) {
    return { type: "number", digits: `${Number(Number(digits).toFixed(2))}`, outOf };
  }
  const isPrice = hint === "money" && !impliedUnit && predicate.key !== "rate";
  const full = isPrice ? digits.replace(/\.[1-9]$/, "$&0") : digits;
  return { type: "number", digits: isAmount ? grouped(full) : digits, impliedUnit, outOf, per };
}

export function parseQuantity(
  text: string,
  predicate: Predicate,
  measure: Measure = {},
): Value | undefined {
  const { ends, per } = measure;
  if (!ends) return parseAmount(text, predicate, measure);
  const [min, max] = ends.map((end) =>
    end === undefined
      ? undefined
      : parseAmount(scalarText(end).trim(), predicate, { ...measure, per: undefined })
  );
  return `${ends[0]}` === `${ends[1]}`
    ? parseAmount(text, predicate, measure)
    : { type: "range", min, max, per };
}
