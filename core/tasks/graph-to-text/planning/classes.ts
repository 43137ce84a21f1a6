/** Finds the class that a phrase names, by the whole of it or by its head. */
import { singularOf } from "../../../text/english/inflection.ts";
import { PREPOSITIONS } from "../../../text/english/words.ts";
import { type Class, classNamed } from "../lexicon/values.ts";

/** The words up to the head: "state" in "state in the Holy Roman Empire". */
export function upToHead(phrase: string): string[] {
  const words = phrase.replace(/\s*[(,].*/s, "").split(" ");
  const end = words.findIndex((word, at) => at > 0 && PREPOSITIONS.has(word));
  return end < 0 ? words : words.slice(0, end);
}

/** The classes that the phrase ends with, the most specific first. */
export function classesOf(phrase: string): Class[] {
  const words = upToHead(phrase).slice(-4);
  const last = words.at(-1)!.split("-").at(-1)!;
  const endings = words.map((_, start) => words.slice(start).join(" "));
  return [phrase, ...endings, last, singularOf(last)].flatMap((each) => classNamed(each) ?? []);
}

export const classOf = (phrase: string): Class | undefined => classesOf(phrase)[0];
