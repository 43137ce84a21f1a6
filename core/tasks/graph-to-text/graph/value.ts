/** Recognises what a subject or object is: a date, a number, a flag or a name. */
import type { Pair } from "../lexicon/entry.ts";
import { localName, numberRole, type Predicate, splitWords } from "./predicate.ts";

/** A time of day on the 24-hour clock, with any seconds and zone: `14:30`, `03:04:05 UTC+09:00`. */
export type Clock = string;

export interface Address {
  street?: string;
  locality?: string;
  region?: string;
  postalCode?: string;
  country?: Value;
}

/** `days` count from Monday, which is 0. With no times, it is open on those days. */
export interface OpeningSpan {
  days: number[];
  opens?: Clock;
  closes?: Clock;
}

/** Years are astronomical: 0 is 1 BC. `per` is a unit of time, as for a salary. */
export type Value =
  /** `code` is the country or language code that the name was sent as. */
  | { type: "name"; name: string; qualifier?: string; isTitle: boolean; code?: string }
  | { type: "numbered"; noun: Pair; id: string }
  | { type: "node" }
  | { type: "date"; year: number; month: number; day?: number; time?: Clock }
  /** `unsure` marks four digits that nothing else shows to be a year. */
  | { type: "year"; digits: string; span?: "decade" | "century"; unsure?: true }
  | { type: "time"; time: Clock }
  | { type: "identifier"; digits: string }
  /** `unit` was sent with the value. `impliedUnit` comes from the predicate or its concept. */
  | { type: "number"; digits: string; unit?: string; impliedUnit?: string; outOf?: string }
  | { type: "money"; amount: string; currency: string; per?: string }
  | { type: "duration"; parts: [amount: number, unit: string][] }
  | { type: "range"; min?: Value; max?: Value; per?: string }
  | ({ type: "address" } & Address)
  | { type: "coordinates"; latitude: number; longitude: number }
  | { type: "hours"; spans: OpeningSpan[] }
  | { type: "flag"; on: boolean; name: string }
  | { type: "text"; text: string };

const DATE =
  /^(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d(?:\.\d+)?))?(Z|[+-]\d\d:\d\d)?)?)?$/;
const NUMBER = /^"?(-?(?:0|[1-9]\d*)(?:\.\d+)?)"?(?:\s?\(([\p{L} ]+)\)| (\p{Ll}{1,12}))?$/u;

const MONTHS =
  "January February March April May June July August September October November December"
    .split(" ");

/** `1 June 2009`, `June 1st, 2009` and `2009년 6월 1일` in ISO form; anything else as it is. */
function asIsoDate(text: string): string {
  const { year, month, day } = (
    /^(?<day>\d\d?)(?:st|nd|rd|th)? (?<month>[A-Z][a-z]+),? (?<year>\d{4})$/.exec(text) ??
      /^(?<month>[A-Z][a-z]+) (?<day>\d\d?)(?:st|nd|rd|th)?, (?<year>\d{4})$/.exec(text) ??
      /^(?<year>\d{4})년 (?<month>\d\d?)월 (?<day>\d\d?)일$/.exec(text)
  )?.groups ?? {};
  if (year === undefined) return text;
  const number = String(Number(month) || MONTHS.indexOf(month) + 1);
  return `${year}-${number.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function parseDate(text: string, predicate: Predicate): Value | undefined {
  const [, year, month, day, clock, seconds, zone] = DATE.exec(asIsoDate(text)) ?? [];
  if (year === undefined) return undefined;
  // `2011-12` is as often a season as a month.
  if (day === undefined && !/\b(date|month)\b|날짜|[일월]$/.test(predicate.key)) return undefined;
  const date = { year: Number(year), month: Number(month), day: day ? Number(day) : undefined };
  const calendar = new Date(0);
  calendar.setUTCFullYear(date.year, date.month - 1, date.day ?? 1);
  if (calendar.getUTCMonth() !== date.month - 1) return undefined;
  const time = clock && clock + (Number(seconds) > 0 ? `:${seconds}` : "") +
      (zone ? ` UTC${zone.replace("Z", "")}` : "");
  return { type: "date", ...date, time };
}

function parseNumber(text: string, predicate: Predicate): Value | undefined {
  const match = NUMBER.exec(text);
  if (match === null) return undefined;
  // Datatypes are named like `kilometrePerSeconds`.
  const unit = match[2]
    ? splitWords(match[2]).join(" ").replace(/^(\w+[^s]) per (.+)s$/, "$1s per $2")
    : match[3];
  const role = unit === undefined ? numberRole(predicate) : "quantity";
  if (role === "identifier") return { type: "identifier", digits: match[1] };
  if (role === undefined && /^(1\d|2[01])\d\d$/.test(match[1])) {
    return { type: "year", digits: match[1] };
  }
  const digits = match[1].replace(/\.0$/, "");
  const isAmount = role === "quantity" || match[1].includes(".");
  const grouped = digits.replace(/^-?\d{5,}/, (whole) => BigInt(whole).toLocaleString("en-US"));
  return { type: "number", digits: isAmount ? grouped : digits, unit };
}

/** A Wikipedia-style title such as `Oslo_City_Hall`, as opposed to `user_id` or `Q3_plan.pdf`. */
export function isWikiTitle(text: string): boolean {
  return /^[\p{Lu}\p{Lo}\d][^\s@]*_[^\s@]+$/u.test(text) && /[\p{Ll}\p{Lo}]/u.test(text) &&
    !/\.[a-z][a-z\d]{1,3}$/.test(text);
}

function parseName(text: string, amongTitles: boolean): Value {
  const isResource = /^<?https?:\/\/\S+\/(resource|entity)\/[^\s/]+$|^dbr:\S+$/.test(text);
  const title = isResource ? localName(text) : text;
  const isTitle = isResource || isWikiTitle(title) ||
    (amongTitles && /^[\p{Lu}\d][^\s@\p{Ll}]*$|^\p{Lu}\p{Ll}+$/u.test(title));
  if (!isTitle) return { type: "name", name: title, isTitle };
  const [, name = title, qualifier] = /^(.+)_\(([^()]+)\)$/.exec(title) ?? [];
  return {
    type: "name",
    name: name.replace(/_/g, " "),
    qualifier: qualifier && splitWords(qualifier.replace(/_/g, " ")).join(" "),
    isTitle,
  };
}

/** `predicate` is given for objects only: a subject is always a name. */
export function parseValue(source: string, amongTitles: boolean, predicate?: Predicate): Value {
  const trimmed = source.trim();
  const text = /^"([^"]*[^"\s][^"]*)"$/.exec(trimmed)?.[1].trim() ?? trimmed;
  if (predicate === undefined) return parseName(text, amongTitles);
  if (/^(true|false)$/i.test(text)) return { type: "flag", on: /^t/i.test(text), name: text };
  return parseDate(text, predicate) ?? parseNumber(text, predicate) ?? parseName(text, amongTitles);
}
