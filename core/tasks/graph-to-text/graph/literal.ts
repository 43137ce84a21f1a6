/** Recognises what a subject or an object is, from its text and its predicate. */
import { wordOf } from "../guessing/english/dictionary.ts";
import { isChoice, parseConstant } from "./constants.ts";
import { parseDate, parseDay, parseDuration, parseHours, parseSpan } from "./dates.ts";
import { isUuid } from "./housekeeping.ts";
import { nameOfCode } from "./intl.ts";

import { hintOf, localName, type Predicate, splitWords } from "./predicate.ts";
import { type Measure, parseQuantity } from "./quantity.ts";
import type { Value } from "./value.ts";

export const RESOURCE = /^<?https?:\/\/\S+\/(resource|entity)\/[^\s/]+$|^dbr:\S+$/;
const ADDRESS = /^(https?:\/\/|www\.|urn:)\S+$|^[^\s@]+@[^\s@.]+\.[^\s@]+$|^\+\d[\d ().-]{7,20}$/;
const POINT = /^Point\((-?\d+(?:\.\d+)?) (-?\d+(?:\.\d+)?)\)$/i;

export const plainName = (name: string): Value => ({ type: "name", name, isTitle: false });

/** A Wikipedia-style title such as `Oslo_City_Hall`, as opposed to `user_id` or `Q3_plan.pdf`. */
export function isWikiTitle(text: string): boolean {
  return /^[\p{Lu}\p{Lo}\d][^\s@]+$/u.test(text) && text.slice(1, -1).includes("_") &&
    /[\p{Ll}\p{Lo}]/u.test(text) && !/\.[a-z][a-z\d]{1,3}$/.test(text);
}

function unquoted(source: string): string {
  const text = source.trim();
  return /^"[^"]*"$/.test(text) && text.slice(1, -1).trim() || text;
}

export function parseName(source: string, amongTitles: boolean): Value {
  const text = unquoted(source);
  const isResource = RESOURCE.test(text);
  const title = isResource ? localName(text) : text;
  const isTitle = isResource || isWikiTitle(title) ||
    (amongTitles && /^[\p{Lu}\d][^\s@\p{Ll}]*$|^\p{Lu}\p{Ll}+$/u.test(title));
  if (!isTitle) return plainName(title);
  const [, name = title, qualifier] = /^(.+)_\(([^()]+)\)$/.exec(title) ?? [];
  return {
    type: "name",
    name: name.replace(/_/g, " "),
    qualifier: qualifier && splitWords(qualifier.replace(/_/g, " ")).join(" "),
    isTitle,
  };
}

/** A country or a language by its ISO code. */
export function parseCode(text: string, hint?: string): Value | undefined {
  // "UK" is what people write.
  const code = hint === "country" && /^(?!UK)[a-z]{2}$/i.test(text)
    ? text.toUpperCase()
    : hint === "language" && /^([a-z]{2,3}|[A-Z]{2})([-_][A-Za-z]{2}|-[A-Z][a-z]{3})?$/.test(text)
    ? text.replace("_", "-").replace(/^\w+/, (language) => language.toLowerCase())
    : undefined;
  const name = code && nameOfCode(code, "en");
  return name ? { type: "name", name, isTitle: false, code } : undefined;
}

function parseFlag(text: string, predicate: Predicate): Value | undefined {
  const { words, isColumn, concepts } = predicate;
  const isAsked = /^(is|has|can)$/.test(words[0]) && words.length >= 2 ||
    /(여부|유무|yn|flag)$/i.test(words.at(-1)!);
  const isKorean = /[가-힣]$/.test(words.at(-1)!);
  const isQuestion = /(여부|유무|가능|필요)$/.test(words.at(-1)!);
  const [, yes, no] = /^(?:(y|yes|1)|(n|no|0))$/i.exec(text) ??
    (isKorean && /^(?:(O|예)|(X|아니[요오]))$/.exec(text) ||
      isQuestion && /^(?:(있음|유|가능|필요)|(없음|무|불가능?|불필요))$/.exec(text) || []);
  const isAnswer = () => {
    const isYesOrNo = concepts.some(({ senses }) =>
      senses?.some((sense) => sense.if?.is?.includes(true))
    );
    // N may be north or a size, and 1 a count of what "failed".
    if (/\d/.test(text)) return words.length > 1 && /(ble|enabled)$/.test(words.at(-1)!);
    return text.length > 1 || isYesOrNo ||
      !hintOf(predicate) && !isChoice(predicate) &&
        !/direction|wing|zone|혈액형|방향/.test(predicate.key) &&
        (words.length > 1 || isKorean || wordOf(words[0]).noun < 0.5);
  };
  const [, on = yes, off = no] = /^(?:https?:\/\/schema\.org\/)?(?:(true)|(false))$/i.exec(text) ??
    [];
  const isFlag = yes ?? no ? isAsked || isColumn && isAnswer() : on ?? off;
  return isFlag ? { type: "flag", on: !!on, name: on ?? off } : undefined;
}

const isProse = (text: string) =>
  / .*([어아해세네에예워]요|니다)[.!?]?$/.test(text) ||
  text.split(" ", 21).length > (/[.!?]$/.test(text) ? 9 : 20);

export function parseValue(
  source: string,
  amongTitles: boolean,
  predicate: Predicate,
  measure?: Measure,
): Value {
  // "11 grams fat" under `fatContent`.
  const text = unquoted(source).replace(
    /^([\d.]+ \p{Ll}+) (?:of )?(\p{Ll}+)$/u,
    (whole, amount, last) => predicate.words.includes(last) ? amount : whole,
  );
  const hint = hintOf(predicate);
  const isCode = hint === "code" || hint === "label";
  const typed = parseFlag(text, predicate) ?? (measure ? undefined : parseDate(text, predicate)) ??
    parseQuantity(text, predicate, measure) ?? parseCode(text, hint) ??
    (isCode
      ? undefined
      : parseDuration(text, hint) ?? parseHours(text) ?? parseSpan(text, predicate) ??
        parseDay(text, predicate));
  if (typed) return typed;
  // schema.org's way to say "8 and over".
  if (/^\d\d?-$/.test(text) && predicate.words.includes("age")) {
    return { type: "range", min: { type: "number", digits: text.slice(0, -1) } };
  }
  const [, longitude, latitude] = POINT.exec(text)?.map(Number) ?? [];
  if (latitude !== undefined) return { type: "coordinates", latitude, longitude };
  const words = parseConstant(text, predicate);
  if (words && words !== text) return plainName(words);
  const address = text.replace(/^(mailto|tel):/, "");
  // A currency may come as a code or by its name.
  const isWorded = /^\p{Lu}\p{Ll}+$|^\p{L}+( \p{L}*\p{Ll})+$|^[가-힣 ]+$/u.test(text) ||
    isWikiTitle(text) && !/\d/.test(text);
  if (
    !RESOURCE.test(text) &&
    ((hint === "code" && !isWorded) || ADDRESS.test(address) || isUuid(text))
  ) {
    return { type: "identifier", digits: address };
  }
  // A reason such as "weather" is a term, and no quotation.
  const isTerm = predicate.isColumn && /^[\p{Ll}가-힣-]+( [\p{Ll}가-힣-]+){0,2}$/u.test(text) &&
    !/[다요]$/.test(text);
  if (hint === "text" ? !isWikiTitle(text) && !isTerm : !hint && isProse(text)) {
    return { type: "text", text };
  }
  // A unit that was given apart is not lost on a value such as "1/2".
  const suffix = measure?.unit ?? measure?.currency;
  return suffix ? plainName(`${text} ${suffix}`) : parseName(text, amongTitles);
}
