/** How strongly the words of a question go with those of a field's name, as learned from examples. */
import { translations } from "./cues.ts";
import table from "./pairs.json" with { type: "json" };
import { stemsOf, type Token } from "./tokens.ts";

/** By a word of a field's name: the words of questions, each with its weight in tenths. */
export type Pairs = Record<string, Record<string, number>>;

const distinct = (words: string[]) => [...new Set(words)];

/** Korean verbs vary in their endings, so a word's first syllables count too. */
export const askingWords = (tokens: Token[]): string[] =>
  distinct(
    tokens.flatMap(({ stem, text }) => /^[가-힣]{2}/.test(text) ? [stem, text.slice(0, 2)] : stem),
  )
    .filter((word) => /[\p{L}]/u.test(word));

/** With their translations, so that a Korean key gains from what an English one taught. */
export function namingWords(name: string): string[] {
  const stems = stemsOf(name);
  const translated = name.split(" ").flatMap((word) => translations(word).slice(0, 1)).flatMap(
    stemsOf,
  );
  return distinct([...stems, ...translated]);
}

export function pairScore(asking: string[], naming: string[], pairs = table as Pairs): number {
  const rows = naming.filter((word) => Object.hasOwn(pairs, word)).map((word) => pairs[word]);
  const weights = rows.flatMap((row) =>
    asking.map((word) => Object.hasOwn(row, word) ? row[word] : 0)
  );
  return weights.reduce((sum, weight) => sum + weight, 0) / 10 / Math.sqrt(naming.length || 1);
}
