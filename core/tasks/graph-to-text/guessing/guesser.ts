/** Words a predicate that the lexicon lacks: a grammar proposes frames, and a model ranks them. */
import { LRUCache } from "lru-cache";
import type { ModelData } from "../../../formats/model.ts";
import type { LanguageCode } from "../languages.ts";
import type { Guess, PredicateWords, ValueType } from "./candidate.ts";
import { englishCandidates } from "./english/candidates.ts";
import { koreanCandidates, nounFrame } from "./korean/candidates.ts";
import { best, readWeights } from "./ranker.ts";
import { intoEnglish } from "./translation/into-english.ts";
import { intoKorean } from "./translation/into-korean.ts";

export interface Guesser {
  /** A frame in the lexicon's notation. A flag's has no `{o}`. */
  frame(predicate: PredicateWords, value: ValueType, language: LanguageCode): Guess;
}

const CACHED_FRAMES = 10_000;
/** A longer predicate is a question or a heading, which no grammar here can read. */
export const MAX_WORDS = 12;

export const isKorean = (words: string[]) => words.some((word) => /[가-힣]/.test(word));

/** Without "(s)", and without what a frame would read as a slot or as its past form. */
export function plainWords(spelled: string[]): string[] {
  const words = spelled.flatMap((word) => word.replace(/\(s\)|[{}]/g, "").split(/\s+|\/{2,}/));
  return words.some(Boolean) ? words.filter(Boolean) : ["value"];
}

function unread(noun: string, { type, on }: ValueType, language: LanguageCode): Guess {
  const guess = language === "ko" ? nounFrame(noun) : { frame: `{s}'s ${noun} is {o}`, noun };
  const truth = language === "ko" ? on ? "참" : "거짓" : String(on);
  return type === "flag" ? { frame: guess.frame.replace("{o}", truth) } : guess;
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
    const reading = best(englishCandidates({ ...predicate, words }, value), weights);
    return language === "ko" ? intoKorean(reading, { ...predicate, words }, value) : reading;
  }

  return {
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
