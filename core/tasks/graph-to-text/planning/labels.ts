/** Fits a value to the plain "X is Y": a counter after a number, quotation marks around a clause. */
import { PREPOSITIONS } from "../../../text/english/words.ts";
import { isChoice } from "../graph/constants.ts";
import type { Value } from "../graph/value.ts";
import { FIELDS, wordOf } from "../guessing/english/dictionary.ts";
import type { LanguageCode } from "../languages.ts";
import { phrase } from "../lexicon/phrases.ts";
import references from "../lexicon/references.json" with { type: "json" };
import type { Statement } from "./senses.ts";
import { isCountable } from "./terms.ts";

/** The longest ending decides: 세대수 is no 대수. */
const COUNTERS = Object.entries(references.counters).flatMap(([counter, heads]) =>
  heads.map((head) => ({ counter, head }))
).sort((a, b) => b.head.length - a.head.length);
const PREDICATIVES = new Map(Object.entries(references.predicatives));

export function isBare(value: Value): boolean {
  return value.type === "number"
    ? !(value.unit ?? value.impliedUnit ?? value.outOf)
    : "digits" in value && value.type !== "year" && /^\d+$/.test(value.digits);
}

/** Korean counts with a word that the noun decides: 인원 with 명. */
export const counterOf = (noun: string): string | undefined =>
  COUNTERS.find(({ head }) => noun.endsWith(head))?.counter;

/** "too expensive" and "Take one at bedtime" would read as the text's own words after "is". */
export function isClause(text: string): boolean {
  const words = text.split(" ");
  if (/[가-힣]/.test(text)) {
    return words.length > 1 &&
      /(따름|[있없않]음|함|됨|요망|바람|까)[.!?]?$|[이가] \S+음$/.test(text);
  }
  if (words.length < 2 || /^\d|[,.] /.test(text)) return false;
  const small = words.slice(1).filter((word) => /^\p{Ll}+$/u.test(word));
  if (/^\p{Lu}/u.test(text)) {
    if (/^(Requires|Needs|Must|Please) /.test(text)) return true;
    const isName = /^\p{Lu}/u.test(words[1]) && small.length < 3;
    return words.length > 3 && !isName &&
      small.some((word) => word.length > 3 && !PREPOSITIONS.has(word));
  }
  const { verb, isAdverb, text: first } = wordOf(words[0]);
  return isAdverb || /^(no|not|too|cannot)$/.test(first) ||
    verb !== undefined && verb.forms.includes("base") && verb.share > 0.8 &&
      verb.intransitive.thing < 0.25 &&
      !PREPOSITIONS.has(words[1]) && !/^(up|out|off)$/.test(words[1]);
}

/** `frame` ends in "is {o}" or "{o}이다". */
export function fittedToLabel(
  frame: string,
  { subject, predicate, object, object: { value } }: Statement,
  text: string,
  language: LanguageCode,
): string {
  if (
    !subject.isBlank || value.type !== "name" || predicate.isListed && language === "ko" ||
    object.isBlank
  ) {
    return frame;
  }
  // "The vehicle is a bicycle", but "the vehicle type is bicycle".
  const isThing = /^[a-z ]+$/.test(text) && !isChoice(predicate) && !predicate.isListed &&
    isCountable(text) &&
    wordOf(predicate.words.at(-1)!).field !== FIELDS.person;
  if (language === "en") return isThing ? frame.replace(/ is \{o\}$/, " is {a o}") : frame;
  // "유무상은 무상이다" says a word twice.
  const [, noun = ""] = /^\{s\}의 (.+)[은는] \{o\}이다$/.exec(frame) ?? [];
  if (noun.includes(text) && /\/|^유무/.test(noun)) {
    return phrase("attribute", language, phrase("choice", language));
  }
  // "사고 이력은 없다", and never "없음이다".
  const verb = PREDICATIVES.get(text);
  return verb ? frame.replace(/(?<=[은는] )\{o\}이다$/, verb) : frame;
}
