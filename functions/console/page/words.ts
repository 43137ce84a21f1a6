/** The console's two languages, and numbers and times in them. */
import { SENTENCES } from "./korean-sentences.ts";
import { KOREAN } from "./korean.ts";
import { NAMES } from "./names.ts";

export type Language = "en" | "ko";

export let language: Language =
  (localStorage.getItem("ieum-language") ?? navigator.language).startsWith("ko") ? "ko" : "en";

export function switchLanguage(): void {
  localStorage.setItem("ieum-language", language = language === "ko" ? "en" : "ko");
}

export const t = (english: string, korean: string): string => language === "ko" ? korean : english;

const NUMBER = /\d+(\.\d+)?/g;

/** A name or description from the server. One that has no translation stays in English. */
export function said(text: string): string {
  const key = [text, text.replaceAll(NUMBER, "#")].find((key) => Object.hasOwn(KOREAN, key));
  if (language === "en" || !key) return text;
  const numbers = text.match(NUMBER) ?? [];
  return KOREAN[key].replaceAll("#", () => numbers.shift()!);
}

/** A field or task as people read it: `max_steps` is "Max steps". */
export function titleOf(name: string): string {
  if (said(name) !== name) return said(name);
  return name[0].toUpperCase() + name.slice(1).replaceAll(/[_-]/g, " ");
}

function entryOf(code: string, field?: string): string | undefined {
  const key = [`${field}=${code}`, code].find((key) => Object.hasOwn(NAMES, key));
  return key && t(...NAMES[key]);
}

/** A choice of a field, a metric or a phase, in words. */
export const nameOf = (code: string, field?: string): string =>
  entryOf(code, field) ?? titleOf(code);

/** An option's value: a choice in words, and anything else as it is. */
export const valueOf = (value: string, field: string): string => entryOf(value, field) ?? value;

export const labelOf = (label: string): string => entryOf(`label=${label}`) ?? label;

const SLOT = /\{(\d)\}/g;
const PATTERNS = Object.entries(SENTENCES).map(([english, korean]) => {
  const literal = english.replaceAll(/[.*+?^$()|[\]\\]/g, "\\$&");
  return { pattern: new RegExp(`^${literal.replaceAll(SLOT, "(.+?)")}$`, "s"), korean };
});

/** A sentence that the server composed, or undefined if it has no translation. */
export function translated(text: string): string | undefined {
  if (language === "en") {
    return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/\w$/, "$&.");
  }
  for (const { pattern, korean } of PATTERNS) {
    const parts = text.match(pattern)?.slice(1);
    if (parts) return korean.replaceAll(SLOT, (_, at) => translated(parts[at]) ?? parts[at]);
  }
  // A skipped row's reason names its field first.
  const [, field, fault = ""] = text.match(/^(\w+): (.+)/s) ?? [];
  return field && translated(fault) && `${titleOf(field)}: ${translated(fault)}`;
}

export const number = (value: number): string =>
  value.toLocaleString(language, Number.isInteger(value) ? {} : { maximumSignificantDigits: 4 });

export const percent = (share: number): string =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });

export const moment = (iso: string): string =>
  new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds: number): string {
  const [unit, size] = seconds >= 5_400
    ? ["hour", 3_600]
    : seconds >= 90
    ? ["minute", 60]
    : ["second", 1];
  const maximumFractionDigits = unit === "hour" ? 1 : 0;
  return (seconds / size).toLocaleString(language, { style: "unit", unit, maximumFractionDigits });
}
