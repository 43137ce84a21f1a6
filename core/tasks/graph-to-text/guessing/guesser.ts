/** Words a predicate that the lexicon lacks: a grammar proposes frames, and a model ranks them. */
import { LRUCache } from "lru-cache";
import type { ModelData } from "../../../formats/model.ts";
import type { LanguageCode } from "../languages.ts";
import { type Guess, markedFrame, type PredicateWords, type ValueType } from "./candidate.ts";
import { englishCandidates } from "./english/candidates.ts";
import { isListed, wordsOf } from "./english/dictionary.ts";
import { withAcronyms } from "./english/phrases.ts";
import { koreanCandidates, nounFrame } from "./korean/candidates.ts";
import { best, readWeights } from "./ranker.ts";
import { intoEnglish } from "./translation/into-english.ts";
import { intoKorean } from "./translation/into-korean.ts";
import { IN_KOREAN, koreanNoun } from "./translation/nouns.ts";

export interface Guesser {
  /** A frame in the lexicon's notation. A flag's has no `{o}`. */
  frame(predicate: PredicateWords, value: ValueType, language: LanguageCode): Guess;
  /** An English noun phrase in Korean, with the senses that its words have in these domains. */
  koreanNoun(noun: string, domains?: string[]): string;
  /** The Korean for a phrase of several words that the dictionary has whole. */
  listedNoun(phrase: string): string | undefined;
}

const CACHED_FRAMES = 10_000;
/** A longer predicate is a question or a heading, which no grammar here can read. */
export const MAX_WORDS = 12;

export const isKorean = (words: string[]) => words.some((word) => /[가-힣]/.test(word));

/** Without "(s)", and without what a frame would read as a slot or as its past form. */
export function plainWords(spelled: string[]): string[] {
  const words = spelled.flatMap((word) => word.replace(/\(s\)|[{}]/g, "").split(/\s+|\/{2,}/));
  const [first = "value", ...rest] = words.filter(Boolean);
  // A label's "Hull" is an ordinary word, and its "Vimeo" is not.
  const lower = first.replace(/^\p{Lu}(?=\p{Ll}+$)/u, (letter) => letter.toLowerCase());
  const isOrdinary = (isListed(lower) || IN_KOREAN.has(lower)) && !/^\p{Lu}\p{Ll}/u.test(rest[0]);
  return [isOrdinary ? lower : first, ...rest];
}

function unread(noun: string, { type, on }: ValueType, language: LanguageCode): Guess {
  if (type === "flag") return { frame: markedFrame(noun, on ?? true, language) };
  return language === "ko" ? nounFrame(noun) : { frame: `{s}'s ${noun} is {o}`, noun };
}

/** With no model, or one that has no guesser, the grammar's own order decides. */
export async function loadGuesser(model?: ModelData): Promise<Guesser> {
  const weights = await readWeights(model);
  const cache = new LRUCache<string, Guess>({ max: CACHED_FRAMES });

  function guess(predicate: PredicateWords, value: ValueType, language: LanguageCode): Guess {
    const spelled = plainWords(predicate.words);
    if (spelled.length > MAX_WORDS) return unread(spelled.join(" "), value, language);
    if (isKorean(spelled) && language === "ko") {
      return best(koreanCandidates(spelled, value), weights);
    }
    const words = isKorean(spelled) ? intoEnglish(spelled, value) : spelled;
    // A state that no dictionary has cannot be told from a thing that the subject has.
    if (value.type === "flag" && words.every((word) => isKorean([word]))) {
      return unread(spelled.join(" "), value, language);
    }
    const reading = best(englishCandidates({ ...predicate, words }, value), weights);
    if (language === "ko") return intoKorean(reading, { ...predicate, words }, value);
    return { frame: withAcronyms(reading.frame), noun: reading.noun && withAcronyms(reading.noun) };
  }

  return {
    listedNoun: (phrase) => phrase.includes(" ") ? IN_KOREAN.get(phrase.toLowerCase()) : undefined,
    koreanNoun: (noun, domains) =>
      koreanNoun(wordsOf(plainWords([noun]).slice(-MAX_WORDS)), domains),
    frame(predicate, value, language) {
      const key = [
        language,
        value.type,
        value.on,
        value.hasUnit,
        predicate.subject,
        ...predicate.words,
      ].join(" ");
      if (!cache.has(key)) {
        const { frame, noun } = guess(predicate, value, language);
        cache.set(key, noun === undefined ? { frame } : { frame, noun });
      }
      return cache.get(key)!;
    },
  };
}
