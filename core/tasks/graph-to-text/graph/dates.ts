/** Recognises dates, times of day, durations and opening hours. */
import { dateFormat, utc } from "./intl.ts";
import { hintOf, type Predicate } from "./predicate.ts";
import type { Clock, OpeningSpan, Value } from "./value.ts";

const DATE = /^([+-]?\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d.*)|Z)?)?$/;
const CLOCK =
  /^T?([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(Z|UTC|[+-][01]\d(?::?[0-5]\d)?)?$/;
const DAY_AND_HOURS = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d) ?- ?(\d\d:\d\d)$/;
const MONTHS =
  "January February March April May June July August September October November December"
    .split(" ");

export function parseClock(text: string): Clock | undefined {
  const [, hours, minutes, seconds, zone] = CLOCK.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const offset = zone?.replace(/Z|UTC/, "").replace(
    /(\d\d):?(\d\d)?/,
    (_, h, m = "00") => `${h}:${m}`,
  );
  return `${hours.padStart(2, "0")}:${minutes}${Number(seconds) > 0 ? `:${seconds}` : ""}` +
    (zone ? ` UTC${offset}` : "");
}

/** `1 June 2009`, `June 1st, 2009`, `2009년 6월 1일` and the like in ISO form; else as it is. */
function asIsoDate(text: string, isDated: boolean, isColumn = isDated): string {
  // Unix time, in seconds or milliseconds, from 2001 to 2065.
  if (isDated && /^[12]\d{9}(\d{3})?$/.test(text)) {
    return new Date(Number(text.padEnd(13, "0"))).toISOString().replace(/\.\d+/, "");
  }
  // `202701` and `20270104093000`.
  const [, ...parts] =
    isDated && /^((?:19|20)\d\d)([01]\d)(?:([0-3]\d)(\d\d)(\d\d)(\d\d))?$/.exec(text) || [];
  if (parts.length > 0) {
    return parts[2]
      ? `${parts.slice(0, 3).join("-")}T${parts.slice(3).join(":")}`
      : `${parts[0]}-${parts[1]}`;
  }
  // Only a day past the twelfth shows which of the two numbers is the month.
  const [, first, second, last] = /^(\d\d?)[/.](\d\d?)[/.](\d{4})$/.exec(text) ?? [];
  if (isColumn && (+first > 12 || +second > 12 || first && +first === +second)) {
    return asIsoDate(
      +first > 12 ? `${last}-${second}-${first}` : `${last}-${first}-${second}`,
      true,
    );
  }
  const { year, month, day, rest = "" } = (
    /^(?<day>\d\d?)(?:st|nd|rd|th)? (?<month>[A-Z][a-z]+),? (?<year>\d{4})$/.exec(text) ??
      /^(?<month>[A-Z][a-z]+) (?<day>\d\d?)(?:st|nd|rd|th)?, (?<year>\d{4})$/.exec(text) ??
      /^(?<year>\d{4})년 (?<month>\d\d?)월 (?<day>\d\d?)일$/.exec(text) ??
      (isDated
        ? /^(?<year>\d{4})[-./] ?(?<month>\d\d?)[-./] ?(?<day>\d\d?)\.?(?<rest>[T ]\d.*)?$/.exec(
          text,
        ) ??
          /^(?<year>(19|20)\d\d)(?<month>\d\d)(?<day>\d\d)$/.exec(text)
        : null)
  )?.groups ?? {};
  if (year === undefined) return text;
  const number = String(
    /\d/.test(month)
      ? Number(month)
      : MONTHS.findIndex((name) => name === month || name.slice(0, 3) === month) + 1 || 99,
  );
  return `${year}-${number.padStart(2, "0")}-${day.padStart(2, "0")}${rest}`;
}

function parseYear(text: string, hint?: string): Value | undefined {
  if (/^(-0|\+\d)\d{3}$/.test(text) && (hint === "date" || text[0] === "-")) {
    return { type: "year", digits: `${Number(text)}` };
  }
  if (/^(1\d|20)\d\d년$/.test(text) && /^dated?$/.test(hint ?? "")) {
    return { type: "year", digits: text.slice(0, -1) };
  }
  if (hint !== "date") return undefined;
  if (/^\d{3,4}$/.test(text)) return { type: "year", digits: `${Number(text)}` };
  const [, decade, century] = /^(\d{2,3}0)s$|^(\d\d?)(?:st|nd|rd|th) century$/.exec(text) ?? [];
  if (decade) return { type: "year", digits: decade, span: "decade" };
  if (century) return { type: "year", digits: `${+century * 100 - 99}`, span: "century" };
}

export function parseDate(text: string, predicate: Predicate): Value | undefined {
  const hint = hintOf(predicate);
  const isDated = hint === "date" || hint === "dated";
  const isSure = hint === "date" ||
    (isDated && /(at|on|date|timestamp|month|[일월]|일시|날짜)$/.test(predicate.words.join(" ")));
  // In `2027-01-05 08:00-12:00`, the second time is an end, and no zone.
  if (predicate.isColumn && DAY_AND_HOURS.test(text)) return undefined;
  const [, year, month, day, clock] =
    DATE.exec(asIsoDate(text, isSure, isSure || predicate.isColumn)) ?? [];
  if (year === undefined) {
    // With no zone, `01:23` or a time with seconds is as likely how long something took.
    const isClock = predicate.isColumn && hint === undefined &&
      /^(0[5-9]|1\d|2[0-3]):\d\d$/.test(text) &&
      !/pace|lap|score|ratio|length|duration|split|기록|페이스/.test(predicate.key);
    const time = isSure || isClock || (isDated && !/^0?[0-4]:\d\d$/.test(text))
      ? parseClock(text)
      : undefined;
    return time && !/^\d\d:\d\d:\d\d[.\d]*$/.test(time)
      ? { type: "time", time }
      : predicate.isColumn && /^(?!1[5-9]\d\d|2[01]\d\d)\d+$/.test(text)
      ? undefined
      : parseYear(text, hint);
  }
  // Wikidata's JSON has zeros for what is not known, and no year 0.
  if (month === "00" && day === "00") {
    return { type: "year", digits: `${Number(year) + Number(year[0] === "-")}` };
  }
  // `2011-12` is as often a season as a month.
  const isSeason = (Number(year) + 1) % 100 === Number(month) &&
    !/\b(date|month)\b|날짜|[일월]$/.test(predicate.key);
  const isPeriod = predicate.isColumn && hint === undefined;
  if (day === undefined && (!(isDated || isPeriod) || isSeason)) return undefined;
  const date = { year: Number(year), month: Number(month), day: Number(day) || undefined };
  const calendar = new Date(utc(date.year, date.month, date.day ?? 1));
  const time = clock && parseClock(clock);
  if (calendar.getUTCMonth() !== date.month - 1 || (clock && !time)) return undefined;
  // Databases store a date as its midnight.
  const isDayOnly = /^00:00( UTC(\+00:00)?)?$/.test(time ?? "") &&
    !/\b(at|(?<!start |end |in )time)$/.test(predicate.key);
  return { type: "date", ...date, time: isDayOnly || !date.day ? undefined : time };
}

/** `2027-01-11~2027-01-22`, or in a record `09:00-18:00`. */
export function parseSpan(text: string, predicate: Predicate): Value | undefined {
  if (!predicate.isColumn || text.length > 50) return undefined;
  const ends = text.replace(DAY_AND_HOURS, "$1 $2~$3").split(
    / ?[~–] ?| - | to |(?<=:\d\d)-(?=\d\d?:)/,
  );
  const [min, max] = ends.map((end): Value | undefined =>
    /^\d\d:\d\d$/.test(end) && parseClock(end)
      ? { type: "time", time: end }
      : parseDate(asIsoDate(end, true), predicate)
  );
  return ends.length === 2 && min && max && min.type !== "year"
    ? { type: "range", min, max }
    : undefined;
}

const N = String.raw`(\d{1,9}(?:\.\d+)?)`;
const DURATION = new RegExp(
  `^P(?:${N}Y)?(?:${N}M)?(?:${N}W)?(?:${N}D)?(?:T(?:${N}H)?(?:${N}M)?(?:${N}S)?)?$`,
);
const DURATION_UNITS = ["year", "month", "week", "day", "hour", "minute", "second"];

export function parseDuration(text: string, hint?: string): Value | undefined {
  const iso = hint === "duration" ? text.replace(/^(\d+):(\d\d):(\d\d)$/, "PT$1H$2M$3S") : text;
  // `PT485M` is some hours.
  const minutes = Number(/^PT(\d{3,6})M$/.exec(iso)?.[1]);
  const amounts =
    DURATION.exec(minutes > 240 ? `PT${Math.floor(minutes / 60)}H${minutes % 60}M` : iso)?.slice(1)
      .map(Number) ?? [];
  const given = DURATION_UNITS.map((unit, at): [number, string] => [amounts[at], unit])
    .filter(([amount]) => amount >= 0);
  const parts = given.filter(([amount]) => amount > 0);
  return given.length > 0
    ? { type: "duration", parts: parts.length ? parts : given.slice(-1) }
    : undefined;
}

/** Many seconds or milliseconds, in the minutes and hours that people count in. */
export function inLargerUnits(digits: string, unit: string): Value | undefined {
  const seconds = Number(digits) / (unit === "ms" ? 1000 : 1);
  if (!/^(ms|seconds?)$/.test(unit) || !Number.isSafeInteger(seconds) || seconds < 120) {
    return undefined;
  }
  return parseDuration(
    `PT${Math.floor(seconds / 3600)}H${Math.floor(seconds / 60) % 60}M${seconds % 60}S`,
  );
}

let weekdays: string[][] | undefined;

/** From `Mo`, `monday`, `https://schema.org/Monday` or `월요일`. Monday is 0. */
export function parseWeekday(text: string): number | undefined {
  weekdays ??= Array.from(
    { length: 7 },
    (_, day) =>
      ["en", "ko"].map((locale) =>
        dateFormat(locale, { weekday: "long", timeZone: "UTC" }).format(utc(2024, 1, 1 + day))
          .toLowerCase()
      ),
  );
  const word = text.split(/[/:]/).at(-1)!.toLowerCase();
  const day = weekdays.findIndex((names) => names.some((name) => name.startsWith(word)));
  return day >= 0 && /^[a-z]{2}|^[가-힣]/.test(word) ? day : undefined;
}

/** `Tue` or `화` as the day that it stands for, where the key or a list of them shows that it is one. */
export function parseDay(text: string, { key, isListed }: Predicate): Value | undefined {
  const isShort = /^([A-Z][a-z]{2,4}|[A-Z]{3,9}|[a-z]{3,9}|[가-힣])$/.test(text);
  const isAsked = /\bdays?\b|요일|휴무/.test(key) ||
    isListed && /^[A-Z][a-z]{2}$/.test(text) && text !== "Sun";
  const day = isShort && isAsked ? parseWeekday(text) : undefined;
  return day === undefined ? undefined : { type: "hours", spans: [{ days: [day] }] };
}

function parseDays(text: string): number[] | undefined {
  const days = new Set<number>();
  for (const run of text.split(/ ?, ?| (?!-)(?<!- )/)) {
    const [from, to = from] = run.split("-").map((name) => parseWeekday(name.trim()) ?? -1);
    if (from < 0 || to < 0) return undefined;
    for (let step = 0; step <= (to - from + 7) % 7; step++) days.add((from + step) % 7);
  }
  return [...days].sort();
}

/** schema.org's `openingHours`: `Mo-Fr 09:00-17:30; Sa 10:00-14:00`. */
export function parseHours(text: string): Value | undefined {
  if (text.length > 500 || !/^(Mo|Tu|We|Th|Fr|Sa|Su)/.test(text)) return undefined;
  const spans: OpeningSpan[] = [];
  for (const part of text.split(/(?<=:\d\d)(?: ?[,;] ?| (?=[A-Z]))/)) {
    const [, names, from, to] =
      /^([A-Za-z, -]*?),? ?(?:(\d\d?:\d\d) ?[-–] ?(\d\d?:\d\d))?$/.exec(part) ?? [];
    const days = names === "" ? spans.at(-1)?.days : names && parseDays(names);
    const [opens, closes] = [from, to].map((time) => time && parseClock(time));
    if (!days || (from ? !opens || !closes : !/^\w\w([-,] ?\w\w)+$/.test(part))) return undefined;
    spans.push({ days, opens, closes });
  }
  return { type: "hours", spans };
}
