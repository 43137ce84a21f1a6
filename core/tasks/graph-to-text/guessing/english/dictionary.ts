/** What an English word may be, from a digest of WordNet that a recipe makes. */
import {
  conjugate,
  gerundOf,
  isParticiple,
  isPlural,
  lemmaOfPast,
  participleOf,
  possibleLemmas,
  singularOf,
  verbForm,
} from "../../../../text/english/inflection.ts";
import {
  ARTICLES,
  AUXILIARIES,
  CONJUNCTIONS,
  PREPOSITIONS,
} from "../../../../text/english/words.ts";
import shared from "../../../../text/english/words.json" with { type: "json" };
import { memoised } from "../../../../text/memoised.ts";
import digest from "./dictionary.json" with { type: "json" };
import lists from "./words.json" with { type: "json" };

export type VerbForm = "base" | "present" | "past" | "participle" | "gerund";

export interface Verb {
  lemma: string;
  forms: VerbForm[];
  /** The share of the word's uses in which it is this verb. */
  share: number;
  /** WordNet's lexicographer file, such as that of creation. */
  field: number;
  /** The share of its uses with no object, when the subject is a person and when it is a thing. */
  intransitive: { person: number; thing: number };
}

export interface Word {
  text: string;
  /** The shares of its uses. */
  noun: number;
  adjective: number;
  isAdverb: boolean;
  isPreposition: boolean;
  isPlural: boolean;
  /** WordNet's lexicographer file for the noun; 0 if it is not known. */
  field: number;
  verb?: Verb;
  /** The verb that a doer or a deed is named after: `direct` for `director`. */
  source?: string;
}

export const FIELDS = {
  act: 4,
  event: 11,
  process: 22,
  artifact: 6,
  location: 15,
  object: 17,
  transfer: 40,
  group: 14,
  person: 18,
  possession: 21,
  quantity: 23,
  substance: 27,
  time: 28,
  creation: 36,
  stative: 42,
};

/** A row is a code and the words that have it. The code has a digit in base 36 for each figure. */
let codes: Map<string, string> | undefined;
const codeOf = (lemma: string) =>
  (codes ??= new Map(digest.words.flatMap((row) => {
    const [code, ...words] = row.split(" ");
    return words.map((word) => [word, code]);
  }))).get(lemma);

let sources: Map<string, string> | undefined;
const sourceOf = (noun: string) =>
  (sources ??= new Map(
    digest.derivations.split(" ").map((pair) => pair.split(":") as [string, string]),
  )).get(noun);

function entryOf(lemma: string) {
  const code = codeOf(lemma);
  if (code === undefined) return undefined;
  const [noun, verb, adjective, adverb, field, verbField, person, thing] = [...code]
    .map((digit) => parseInt(digit, 36));
  return {
    noun: noun / 9,
    verb: verb / 9,
    adjective: adjective / 9,
    adverb: adverb / 9,
    field,
    verbField: verbField + 28,
    intransitive: { person: person / 4, thing: thing / 4 },
  };
}

function formsOf(lemma: string, text: string): VerbForm[] {
  const spellings: [VerbForm, string][] = [
    ["base", lemma],
    ["present", conjugate(lemma, { tense: "present" })],
    ["past", conjugate(lemma, { tense: "past" })],
    ["participle", text === "born" ? text : participleOf(lemma)],
    ["gerund", gerundOf(lemma)],
  ];
  // "cancelled" is as good as "canceled".
  const single = text.replace(/ll(ed|ing)$/, "l$1");
  return spellings.filter(([form, spelled]) =>
    (spelled === text || spelled === single) && (text !== "born" || form === "participle")
  ).map(([form]) => form);
}

/** The entry of `co-write` or `unassign` is that of its last part. */
const verbEntry = (lemma: string) =>
  [lemma, lemma.replace(/^(.*-|re|un|pre|co|de|auto)(?=.{3})/, "")].map(entryOf)
    .find((entry) => entry?.verb);

function verbOf(text: string): Verb | undefined {
  const isPast = isParticiple(text) || verbForm(text)?.tense === "past";
  const guessed = text === "born" ? "bear" : isPast ? lemmaOfPast(text) : verbForm(text)?.lemma;
  for (const lemma of [guessed ?? text, text, ...possibleLemmas(text)]) {
    const entry = lemma === text ? entryOf(lemma) : verbEntry(lemma);
    const forms = entry?.verb ? formsOf(lemma, text) : [];
    if (entry === undefined || forms.length === 0) continue;
    // Only the base and the -s form are spelled like the noun.
    const isShared = forms.includes("base") || forms.includes("present");
    const rivals = forms.includes("base") ? 1 - entry.verb : entry.noun;
    const share = isShared
      ? entry.verb / (entry.verb + rivals)
      : 1 - (entryOf(text)?.noun ?? 0) / 1.2;
    return { lemma, forms, share, field: entry.verbField, intransitive: entry.intransitive };
  }
  // A verb that is newer than the dictionary, or a noun that is used as one.
  if (guessed === undefined || isPast && entryOf(text)?.noun) return undefined;
  const forms: VerbForm[] = isPast ? ["past", "participle"] : ["present"];
  const share = isPast ? 1 : /(i[sz]e|ifie)s$/.test(text) ? 0.6 : 0.03;
  return { lemma: guessed, forms, share, field: 0, intransitive: { person: 0, thing: 0 } };
}

const ADVERBS = new Set(lists.adverbs);
const CONNECTIVES = new Set([...lists.particles, ...lists.connectives]);

export const wordOf = memoised((text): Word => {
  const isPreposition = PREPOSITIONS.has(text) || CONNECTIVES.has(text);
  const isClosed = isPreposition || ARTICLES.has(text) || CONJUNCTIONS.has(text);
  const closed = { text, noun: 0, adjective: 0, isAdverb: false, isPlural: false, field: 0 };
  if (isClosed || AUXILIARIES.has(text)) return { ...closed, isPreposition };
  const isPluralNoun = isPlural(text);
  const singular = isPluralNoun ? singularOf(text) : text;
  const entry = entryOf(singular) ?? entryOf(text);
  const verb = /^[a-z-]+$/.test(text) ? verbOf(text) : undefined;
  const looksAdjective = /(able|ible|less|ous|ful|proof|-free|-friendly)$/.test(text);
  const adjective = isPluralNoun ? 0 : entry?.adjective ?? Number(looksAdjective);
  return {
    text,
    noun: isPluralNoun && entry?.noun !== 0
      ? 1 - (verb?.share ?? 0)
      : entry?.noun ?? Math.max(0, 1 - adjective - (verb?.share ?? 0)),
    adjective,
    isAdverb: ADVERBS.has(text) || text.endsWith("ly") && (entry?.adverb ?? 1) > 0.4,
    isPreposition,
    isPlural: isPluralNoun,
    field: entry?.field ?? 0,
    verb,
    source: sourceOf(singular),
  };
});

export const isListed = (lemma: string): boolean => codeOf(lemma) !== undefined;

/** "check in time" and "ship by date" open with a noun, and so does "self check in" end with one. */
export function wordsOf(spelled: string[]): Word[] {
  const words = spelled.map(wordOf);
  const at = words.findIndex(({ text, verb, noun }, at) => {
    const [link, next] = [words[at + 1]?.text, words[at + 2]];
    const isPhrasal = shared.phrasalModifiers.includes(`${text} ${link}`) ||
      lists.particles.includes(link) || link === "by" && next?.text === "date";
    return verb?.forms.includes("base") && isPhrasal &&
      (next ? next.noun > 0.5 : at > 0 || noun > 0.7);
  });
  if (at < 0) return words;
  const text = `${spelled[at]}-${spelled[at + 1]}`;
  return words.toSpliced(at, 2, { ...words[at], text, noun: 1, adjective: 0, verb: undefined });
}

/** A verb by its lemma, though its commonest reading may be another word's, as `found`'s is. */
export function verbNamed(lemma: string): Verb | undefined {
  return wordOf(gerundOf(lemma)).verb;
}
