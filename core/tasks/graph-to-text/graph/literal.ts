/** Recognises what a subject or an object is, from its text and its predicate. */
import { tagsOf } from "../../../text/english/tags.ts";
import { stateNamed } from "../lexicon/values.ts";
import { parseDate, parseDuration, parseHours, parseSpan, parseWeekday } from "./dates.ts";
import { isUuid } from "./housekeeping.ts";
import { nameOfCode } from "./intl.ts";
import { acronymOf } from "./keys.ts";
import { hintOf, localName, type Predicate, splitWords } from "./predicate.ts";
import { type Measure, parseQuantity } from "./quantity.ts";
import type { Value } from "./value.ts";

export const RESOURCE = /^<?https?:\/\/\S+\/(resource|entity)\/[^\s/]+$|^dbr:\S+$/;
export const SCHEMA_TERM =
  /^(?:https?:\/\/schema\.org\/|schema:|http:\/\/purl\.org\/goodrelations\/v1#)(\w+)$/;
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

/** A class in words: `JobPosting` and `https://schema.org/JobPosting` are "job posting". */
export const classWords = (term: string): string => splitWords(localName(term)).join(" ") || term;

/** Whether a word is one of English, and not an abbreviation or a name. */
export function isWord(word: string): boolean {
  const tags = tagsOf(word.toLowerCase());
  return tags.some((tag) => (word.length > 3 ? /^(?!NNP)/ : /^(?!NN)/).test(tag));
}

const plainWords = (words: string[]) =>
  words.map((word) => acronymOf(word) ?? word.toLowerCase()).join(" ");

function parseEnum(text: string, hint = ""): string | undefined {
  const term = SCHEMA_TERM.exec(text)?.[1];
  if (term) {
    return /^[A-Z][a-z]{2,5}day$/.test(term) && parseWeekday(term) !== undefined
      ? term
      : classWords(term);
  }
  if (text.length > 60 || !/^[a-z]+([_-][a-z]+)*$/i.test(text)) return undefined;
  const words = text.split("_");
  const isOneCase = !/[a-z]/.test(text) || !/[A-Z]/.test(text);
  if (
    hint === "state" && (stateNamed(text) || text.length > 3) && (isOneCase || words.length === 1)
  ) {
    return /^[A-Z][a-z]+$/.test(text) && !stateNamed(text)
      ? undefined
      : classWords(text).toLowerCase();
  }
  const isExpected = hint === "term" || hint === "class";
  if (isExpected && /^[a-z]{3,}([A-Z][a-z]{2,})+$/.test(text) && splitWords(text).every(isWord)) {
    return classWords(text);
  }
  if (!isOneCase) return undefined;
  const isEnum = words.length > 1
    ? isExpected ||
      (hint === "" &&
        words.every((word) => tagsOf(word.toLowerCase()).some((tag) => tag !== "NNP")))
    : isExpected && text.length > 2 && isWord(text);
  return isEnum ? plainWords(words) : undefined;
}

/** `GOLD` and `compact_suv` under any key that is not a name's or a code's. */
function parseConstant(text: string, hint = ""): string | undefined {
  if (/^(code|label|person|country|language)$/.test(hint) || text.length > 60) return undefined;
  const isJoined = /^([a-z]+(_[a-z\d]+)+|[A-Z]+(_[A-Z\d]+)+)$/.test(text);
  const words = text.toLowerCase().split("_");
  const isConstant = isJoined
    ? words.filter((word) => tagsOf(word).length > 0 || acronymOf(word)).length * 2 >
        words.length ||
      words.length === 2 && !/\d/.test(text) &&
        words.some((word) => isWord(word) || acronymOf(word))
    : /^(?!POST$|PATCH$|HEAD$)[A-Z]{4,}$|^(LOW|NEW|OFF|BAD|HOT|BUY)$/.test(text) &&
      tagsOf(words[0]).some((tag) => !tag.startsWith("NNP"));
  return isConstant ? plainWords(words) : undefined;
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

function parseFlag(text: string, { words, isColumn, concepts }: Predicate): Value | undefined {
  const isAsked = /^(is|has|can)$/.test(words[0]) && words.length >= 2 ||
    /(여부|유무|yn|flag)$/i.test(words.at(-1)!);
  const isAnswer = isColumn && /^(yes|no|[YN])$/i.test(text) &&
    (text.length > 1 || concepts.some(({ senses }) => senses?.some((sense) => sense.if?.is)));
  const [, on, off] = /^(?:https?:\/\/schema\.org\/)?(?:(true)|(false))$/i.exec(text) ??
    (isAsked || isAnswer ? /^(?:(y|yes|1)|(n|no|0))$/i.exec(text) : null) ?? [];
  return on ?? off ? { type: "flag", on: !!on, name: on ?? off } : undefined;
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
  const text = unquoted(source);
  const hint = hintOf(predicate);
  const isCode = hint === "code" || hint === "label";
  const typed = parseFlag(text, predicate) ?? (measure ? undefined : parseDate(text, predicate)) ??
    parseQuantity(text, predicate, measure) ?? parseCode(text, hint) ??
    (isCode
      ? undefined
      : parseDuration(text, hint) ?? parseHours(text) ?? parseSpan(text, predicate));
  if (typed) return typed;
  const [, longitude, latitude] = POINT.exec(text)?.map(Number) ?? [];
  if (latitude !== undefined) return { type: "coordinates", latitude, longitude };
  const words = parseEnum(text, hint) ??
    (predicate.isColumn ? parseConstant(text, hint) : undefined);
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
