/** Writes values as people do, in English and Korean. */
import type { LanguageCode } from "../languages.ts";
import { dateFormat, displayNames, listFormat, nameOfCode, numberFormat, utc } from "./intl.ts";
import { inflectUnit, koreanCurrency, unitNamed, unitOfWord } from "./units.ts";
import type { Address, Clock, OpeningSpan, Value } from "./value.ts";

type Of<Type> = Extract<Value, { type: Type }>;

const joined = (separator: string, ...parts: unknown[]) => parts.filter(Boolean).join(separator);
const CLOCK = /^(\d\d):(\d\d)(?::(\d\d)\S*)?(?: UTC(\S*))?$/;

function spellClock(clock: Clock, language: LanguageCode): string {
  const [, hours, minutes, seconds, offset] = CLOCK.exec(clock)!;
  const [hour, isMorning] = [Number(hours) % 12 || 12, Number(hours) % 24 < 12];
  const zone = offset === undefined
    ? ""
    : `UTC${offset.replace(/^[+-]00:00$|(?<=[+-])0|:00$/g, "")}`;
  if (language === "en") {
    return joined(" ", joined(":", hour, minutes, seconds), isMorning ? "AM" : "PM", zone);
  }
  const count = (digits: string | undefined, unit: string) => Number(digits) && +digits! + unit;
  const period = isMorning ? "오전" : "오후";
  return joined(" ", period, `${hour}시`, count(minutes, "분"), count(seconds, "초")) +
    (zone && `(${zone === "UTC+9" ? "한국 시간" : zone})`);
}

function spellDate({ year, month, day, time }: Of<"date">, language: LanguageCode): string {
  const date = dateFormat(language, {
    era: year > 0 ? undefined : language === "en" ? "short" : "long",
    year: "numeric",
    month: "long",
    day: day === undefined ? undefined : "numeric",
    timeZone: "UTC",
  }).format(utc(year, month, day ?? 1));
  return joined(language === "en" ? " at " : " ", date, time && spellClock(time, language));
}

function spellYear({ digits, span, unsure }: Of<"year">, language: LanguageCode): string {
  const isBc = Number(digits) < 1;
  const year = isBc ? 1 - Number(digits) : Number(digits);
  const [decade, century] = [year - year % 10, Math.ceil(year / 100)];
  if (language === "ko") {
    const text = span ? { decade: `${decade}년대`, century: `${century}세기` }[span] : `${year}년`;
    return unsure ? digits : joined(" ", isBc && "기원전", text);
  }
  const ending = /(?<!1)[123]$/.test(`${century}`) ? ["st", "nd", "rd"][century % 10 - 1] : "th";
  const text = span &&
    { decade: `the ${decade}s`, century: `the ${century}${ending} century` }[span];
  return joined(" ", text ?? year, isBc && "BC");
}

function withUnit(digits: string, name: string, language: LanguageCode): string {
  const unit = unitNamed(name);
  if (language === "ko" && unit) return digits + (unit.ko ?? unit.id);
  if (/^[%°가-힣]/.test(name)) return digits + name;
  const isWord = unitOfWord(name) && unit?.id !== "%" && !/^(celsius|fahrenheit)$/i.test(name);
  return `${digits} ${isWord ? inflectUnit(name, digits === "1" ? 1 : 2) : name}`;
}

function spellNumber(value: Of<"number">, language: LanguageCode): string {
  const { digits, outOf, unit = value.impliedUnit } = value;
  if (outOf) {
    return language === "en" ? `${digits} out of ${outOf}` : `${outOf}점 만점에 ${digits}점`;
  }
  return unit ? withUnit(digits, unit, language) : digits;
}

function spellMoney({ amount, currency }: Of<"money">, language: LanguageCode): string {
  const format = numberFormat("en", {
    style: "currency",
    currency,
    maximumFractionDigits: 20,
    trailingZeroDisplay: "stripIfInteger",
  });
  const exact = amount as `${number}`;
  if (language === "en") return format.format(exact).replace(/\s/g, " ");
  const digits = format.formatToParts(exact).filter(({ type }) => !/currency|literal/.test(type))
    .map(({ value }) => value).join("");
  return digits +
    (koreanCurrency(currency) ?? ` ${displayNames("ko", { type: "currency" }).of(currency)}`);
}

function withRate(text: string, per: string | undefined, language: LanguageCode): string {
  if (per === undefined) return text;
  return language === "en" ? `${text} per ${per}` : `${unitNamed(per)?.per ?? `${per}당`} ${text}`;
}

function spellRange({ min, max }: Of<"range">, language: LanguageCode): string {
  // One unit serves both ends.
  const first = min?.type === "number" && max ? { type: min.type, digits: min.digits } : min;
  const [from, to] = [first, max].map((end) => end && spellValue(end, language));
  if (from && to) return language === "en" ? `${from} to ${to}` : `${from}~${to}`;
  if (language === "ko") return from ? `${from} 이상` : `${to} 이하`;
  return from ? `at least ${from}` : `up to ${to}`;
}

/** The parts are in the order of the script that they are in, and the country in that of the text. */
function spellAddress(address: Address, language: LanguageCode): string {
  const { street, locality, postalCode } = address;
  const region = address.region === locality ? undefined : address.region;
  const country = address.country && spellValue(address.country, language);
  const [town, area] = region ? [locality, region] : [undefined, locality];
  const code = postalCode && (language === "ko" ? `(우편번호 ${postalCode})` : ` (${postalCode})`);
  const local = /[가-힣]/.test(joined("", street, locality, region))
    ? joined(" ", region, locality, street) + (code ?? "")
    : joined(", ", street, town, joined(" ", area, postalCode));
  return /[가-힣]/.test(country ?? "") ? joined(" ", country, local) : joined(", ", local, country);
}

function spellCoordinates({ latitude, longitude }: Of<"coordinates">, language: LanguageCode) {
  const [north, east] = [latitude, longitude].map((angle) => Math.abs(angle));
  return language === "en"
    ? `${north}° ${latitude < 0 ? "S" : "N"}, ${east}° ${longitude < 0 ? "W" : "E"}`
    : `${latitude < 0 ? "남위" : "북위"} ${north}도, ${longitude < 0 ? "서경" : "동경"} ${east}도`;
}

function spellDays(days: number[], language: LanguageCode): string {
  if (days.length === 7) return language === "en" ? "every day" : "매일";
  // The year 2024 began on a Monday.
  const name = (day: number) =>
    dateFormat(language, { weekday: "long", timeZone: "UTC" }).format(utc(2024, 1, 1 + day));
  const runs = Map.groupBy(days.toSorted(), (day, index) => day - index).values();
  const names = [...runs].flatMap((run) =>
    run.length < 3
      ? run.map(name)
      : name(run[0]) + (language === "en" ? " to " : "~") + name(run.at(-1)!)
  );
  return language === "en" ? listFormat("en-GB", {}).format(names) : names.join(", ");
}

function spellHours(spans: OpeningSpan[], language: LanguageCode): string {
  const texts = spans.map(({ days, opens, closes }, index) => {
    const isRepeated = `${days}` === `${spans[index - 1]?.days}`;
    const [from, to] = [opens, closes].map((clock) => clock && spellClock(clock, language));
    const isAllDay = opens === "00:00" && /^(23:59|24:00)/.test(closes ?? "");
    const times = language === "en"
      ? isAllDay
        ? "around the clock"
        : joined(" ", from && `from ${from}`, to && `${from ? "to" : "until"} ${to}`)
      : isAllDay
      ? "24시간"
      : joined(" ", from && `${from}부터`, to && `${to}까지`);
    return joined(" ", !isRepeated && spellDays(days, language), times);
  });
  return language === "en" ? listFormat("en", {}).format(texts) : texts.join(", ");
}

/** A node has no words of its own, and gives an empty text. */
export function spellValue(value: Value, language: LanguageCode): string {
  switch (value.type) {
    case "name":
      return (value.code && nameOfCode(value.code, language)) ?? value.name;
    case "numbered": {
      const noun = value.noun[language === "en" ? 0 : 1];
      return `${noun[0].toUpperCase()}${noun.slice(1)} ${value.id}`;
    }
    case "node":
      return "";
    case "date":
      return spellDate(value, language);
    case "year":
      return spellYear(value, language);
    case "time":
      return spellClock(value.time, language);
    case "identifier":
      return value.digits;
    case "number":
      return withRate(spellNumber(value, language), value.per, language);
    case "money":
      return withRate(spellMoney(value, language), value.per, language);
    case "duration":
      return value.parts.map(([amount, unit]) => withUnit(`${amount}`, unit, language)).join(" ");
    case "range":
      return withRate(spellRange(value, language), value.per, language);
    case "address":
      return spellAddress(value, language);
    case "coordinates":
      return spellCoordinates(value, language);
    case "hours":
      return spellHours(value.spans, language);
    case "flag":
      return value.name;
    case "text":
      return value.text;
  }
}

/** The name that a condition of the lexicon has for the value's type. */
export function valueType(value: Value): string {
  switch (value.type) {
    case "year":
      return "date";
    case "identifier":
    case "coordinates":
      return "code";
    case "numbered":
      return "name";
    case "number":
      return unitNamed(value.unit ?? value.impliedUnit ?? "")?.per ? "duration" : "number";
    default:
      return value.type;
  }
}

/** Whether all of a date or a year has gone by. A time with no zone is taken for UTC. */
export function isPast(value: Value, now: Date | number): boolean | undefined {
  if (value.type === "year") return Number(value.digits) < new Date(now).getUTCFullYear();
  if (value.type !== "date") return undefined;
  const { year, month, day, time } = value;
  if (day === undefined) return utc(year, month + 1, 1) <= +now;
  if (time === undefined) return utc(year, month, day + 1) <= +now;
  const [clock, offset] = time.split(" UTC");
  return utc(year, month, day) + Date.parse(`1970-01-01T${clock}${offset || "Z"}`) <= +now;
}
