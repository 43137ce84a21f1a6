/** The forms that a word and its replacement must share. */
import type { PartOfSpeech } from "../../../formats/lexicon/example.ts";
import {
  conjugate,
  degreeOf,
  gerundOf,
  isPlural,
  participleOf,
  pluralOf,
  possibleLemmas,
  singularOf,
} from "../../../text/english/inflection.ts";
import { tagsOf } from "../../../text/english/tags.ts";

const INFLECTIONS = {
  base: (lemma: string) => lemma,
  plural: pluralOf,
  present: (lemma: string) => conjugate(lemma, { tense: "present" }),
  past: (lemma: string) => conjugate(lemma, { tense: "past" }),
  participle: participleOf,
  ing: gerundOf,
  er: (lemma: string) => degreeOf(lemma, "er"),
  est: (lemma: string) => degreeOf(lemma, "est"),
};

export type Form = keyof typeof INFLECTIONS;

/** Undefined for an adjective that is compared with `more`. Only a phrase's head is inflected. */
export const inflect = (lemma: string, form: Form): string | undefined => INFLECTIONS[form](lemma);

const FORMS: Record<PartOfSpeech, Form[]> = {
  noun: [],
  verb: ["present", "past", "participle", "ing", "base"],
  adjective: ["er", "est", "base"],
  adverb: ["base"],
};

/** The dictionary forms that the word could be an inflection of, the likeliest first. */
export function readingsOf(word: string, pos: PartOfSpeech): { lemma: string; forms: Form[] }[] {
  if (pos === "noun") {
    return [{ lemma: singularOf(word), forms: [isPlural(word) ? "plural" : "base"] }];
  }
  const isCompared = tagsOf(word).some((tag) => /^JJ[RS]$/.test(tag));
  return (pos === "verb" || isCompared ? possibleLemmas(word) : [word])
    .map((lemma) => ({ lemma, forms: FORMS[pos].filter((form) => inflect(lemma, form) === word) }))
    .filter(({ forms }) => forms.length > 0);
}
