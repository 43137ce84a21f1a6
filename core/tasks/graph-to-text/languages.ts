import type { Triple } from "../../formats/examples.ts";
import { english } from "./english/index.ts";
import { korean } from "./korean/index.ts";
import type { Language } from "./wording/language.ts";

export const LANGUAGES = { en: english, ko: korean } satisfies Record<string, Language>;
export type LanguageCode = keyof typeof LANGUAGES;

const hasHangul = (text: string) => /\p{Script=Hangul}/u.test(text);

/** Korean if a predicate is, or if at least half of the subjects and objects with letters are. */
export function languageOfGraph(triples: Triple[]): LanguageCode {
  const names = triples.flatMap(({ subject, object }) => [subject, object])
    .filter((name) => /\p{L}/u.test(name));
  const korean = names.filter(hasHangul).length;
  const isKorean = triples.some(({ predicate }) => hasHangul(predicate)) ||
    (korean > 0 && 2 * korean >= names.length);
  return isKorean ? "ko" : "en";
}

/** By its last word, which in Korean is a verb however many foreign names come before it. */
export function languageOfText(text: string): LanguageCode {
  const words = text.normalize("NFC").match(/\p{L}+/gu) ?? [];
  const isKorean = /[다요]$/.test(words.at(-1) ?? "") ||
    2 * words.filter(hasHangul).length > words.length;
  return isKorean ? "ko" : "en";
}
