/** Infers the language to write in. */
import type { Input } from "./schemas.ts";

export type LanguageCode = "en" | "ko";

const hasHangul = (text: string) => /\p{Script=Hangul}/u.test(text);

const isCode = (text: string) => /^[!-~]+$/.test(text) && /[\d_:@]|^[A-Z]+$|^[a-z]+$/.test(text);

/** The keys of a record, and its texts other than codes such as `KRW` and `in_stock`. */
function wordsOfRecord(record: unknown, keys: string[], names: string[]): void {
  if (typeof record === "string" && !isCode(record)) {
    names.push(record);
  }
  for (const [key, value] of record instanceof Object ? Object.entries(record) : []) {
    keys.push(key);
    if (!key.startsWith("@") || key === "@graph") wordsOfRecord(value, keys, names);
  }
}

/** Unless it is given: the question's, or Korean if a predicate is or half of the names are. */
export function languageOfInput(input: Input): LanguageCode {
  const { language, question, triples = [], record, subject } = input;
  if (language) return language;
  if (question && /\p{L}/u.test(question)) return languageOfQuestion(question);
  const predicates = triples.map(({ predicate }) => predicate);
  const names = triples.flatMap(({ subject, object }) => [subject, object])
    .filter((name) => typeof name === "string").filter((name) => !name.startsWith("_:"));
  wordsOfRecord([record, subject], predicates, names);
  const worded = names.filter((name) => /\p{L}/u.test(name));
  const korean = worded.filter(hasHangul).length;
  return predicates.some(hasHangul) || (korean > 0 && 2 * korean >= worded.length) ? "ko" : "en";
}

/** By its last word, which in Korean is a verb however many foreign names come before it. */
export function languageOfText(text: string): LanguageCode {
  const words = text.normalize("NFC").match(/\p{L}+/gu) ?? [];
  const isKorean = /[다요]$/.test(words.at(-1) ?? "") ||
    2 * words.filter(hasHangul).length > words.length;
  return isKorean ? "ko" : "en";
}

/** A Korean question may hold English names, and an English one Korean names. */
export function languageOfQuestion(question: string): LanguageCode {
  const isEnglish = !hasHangul(question) || /(^|\s)[a-z]{2,}\s/.test(question);
  return isEnglish ? languageOfText(question) : "ko";
}

/** Of the language tags that one thing is said in, the best. No tag is "". */
export function preferredTag(tags: string[], language: string): string {
  const nearest = (wanted: string) =>
    tags.includes(wanted) ? wanted : tags.find((tag) => wanted && tag.startsWith(`${wanted}-`));
  return [language, "mul", "", "en"].map(nearest).find((tag) => tag !== undefined) ?? tags[0];
}
