/** Words that are near a field without naming it: those of the concepts that its parts name. */
import { singularOf } from "../../../text/english/inflection.ts";
import { memoised } from "../../../text/memoised.ts";
import { allConcepts } from "../lexicon/concepts.ts";
import { type Field, translations, WEIGHTS } from "./cues.ts";
import { isWhole, stemsOf } from "./tokens.ts";
import { isLight, isStop } from "./words.ts";

const content = (phrase: string) => stemsOf(phrase).filter((stem) => !isStop(stem));

/** By the one word of a concept's noun or name, the words that ask for it. */
const ASKED_BY = new Map<string, Set<string>>();
/** The topics of the concepts that a word asks for, with their shares. */
const TOPICS = new Map<string, string[]>();
const NOUNS = new Set<string>();
const EVENTS = new Set<string>();
for (const { id, noun, names = [], asks = [], topic, object } of allConcepts()) {
  const words = new Set([...noun, ...asks].flatMap(content));
  for (const word of words) (TOPICS.get(word) ?? TOPICS.set(word, []).get(word)!).push(topic);
  for (const name of [id, ...noun, ...names.filter((name) => !/\d|\p{Ll}\p{Lu}/u.test(name))]) {
    const stems = content(name).filter((stem) => isWhole(stem) && !isLight(stem));
    if (stems.length !== 1) continue;
    if (noun.includes(name)) NOUNS.add(stems[0]);
    if (object === "date") EVENTS.add(stems[0]);
    ASKED_BY.set(stems[0], words.union(ASKED_BY.get(stems[0]) ?? new Set()));
  }
}

/** It is a concept's whole noun, so a record that lacks that concept likely cannot answer. */
export const isConceptNoun = (stem: string): boolean => NOUNS.has(stem);

/** Some concept is the date of it: shipping, payment, renewal. */
export const isEvent = (stem: string): boolean => EVENTS.has(stem);

/** The share of the concepts that a word asks for whose topic is the field's. */
export function topicShare(stem: string, { sense }: Field): number {
  const topics = TOPICS.get(stem) ?? [];
  return topics.filter((topic) => topic === sense?.topic).length / (topics.length + 1);
}

const nearWord = memoised((stem) =>
  [stem, ...translations(stem).flatMap(content)].flatMap((each) => [...ASKED_BY.get(each) ?? []])
);

export function relatedWords({ cues, fact: { predicate: { words } } }: Field): Set<string> {
  const named = cues.filter(({ weight }) => weight === WEIGHTS.name).flatMap(({ stems }) => stems);
  const translated = words.flatMap((word) => translations(singularOf(word))).flatMap(content);
  return new Set([...named, ...translated].flatMap((stem) => [stem, ...nearWord(stem)]));
}
