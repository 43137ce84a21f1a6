/**
 * The English keys of common Korean predicates. Stored models and phrasings are filed under these,
 * so an entry must never change. Each has its English spellings, then its Korean ones.
 */
import rows from "./glossary.json" with { type: "json" };

const KOREAN = new Map(rows.flatMap(([english, korean]) => english.map((key) => [key, korean])));
// One syllable means too many things to translate, and the first entry for a word wins.
const ENGLISH = new Map(
  rows.toReversed().flatMap(([[key], korean]) =>
    korean.filter((word) => word.length > 1).map((word) => [word.replace(/ /g, ""), key])
  ),
);

/** The Korean spellings of an English key. A verb is written with the object's particle first. */
export function inKorean(key: string): string[] {
  return KOREAN.get(key) ?? [];
}

/** Translates a Korean predicate whole, or a compound noun word by word. */
export function inEnglish(words: string[]): string | undefined {
  const whole = ENGLISH.get(words.join("").replace(/^~/, ""));
  const parts = words.map((word) => word.endsWith("다") ? undefined : ENGLISH.get(word));
  return whole ?? (parts.every(Boolean) ? parts.join(" ") : undefined);
}
