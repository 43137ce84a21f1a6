/** Writes out a column's name as an editor would: with no abbreviation, and Korean nouns apart. */
import { conceptsNamed } from "../lexicon/concepts.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import keys from "./keys.json" with { type: "json" };
import { unitOfKey } from "./units.ts";

const ANYWHERE = new Map(Object.entries(keys.anywhere));
const FIRST = new Map(Object.entries(keys.first));
const LAST = new Map(Object.entries(keys.last));
const PHRASES = new Map(Object.entries(keys.phrases));
const KOREAN_HEAD = new RegExp(`^([가-힣]{2,}?)(${keys.koreanHeads.join("|")})$`);
const KOREAN_MODIFIER = new RegExp(`^(${keys.koreanModifiers.join("|")})([가-힣]{2,})$`);
const MAX_SYLLABLES = 20;

function expanded(word: string, at: number, words: string[]): string[] {
  const short = word.toLowerCase();
  // The `opt` of `opt_in` is no option.
  if (/^(in|out)$/.test(words[at + 1] ?? "") && short === "opt") return [short];
  const placed = words.length === 1
    ? undefined
    : (at === words.length - 1 ? LAST : FIRST).get(short);
  return (placed ?? ANYWHERE.get(short) ?? acronymOf(short) ?? word).split(" ");
}

/** The lexicon's own spacing if it has the word, and else a space before or after a common noun. */
function spaced(word: string): string[] {
  const [, acronym, korean] = /^([A-Z]{2,})([가-힣]{2,})$/.exec(word) ?? [];
  if (acronym) return [acronym, ...spaced(korean)];
  if (!/^[가-힣]{3,}$/.test(word) || word.length > MAX_SYLLABLES) return [word];
  const listed = conceptsNamed([word]).flatMap(({ noun, names = [] }) => [noun[1], ...names])
    .find((name) => spellingKey(name) === word);
  if (listed) return listed.split(" ");
  const [, ...parts] = KOREAN_MODIFIER.exec(word) ?? KOREAN_HEAD.exec(word) ?? [];
  return parts.length > 0 ? parts.flatMap(spaced) : [word];
}

export function writtenOut(words: string[]): string[] {
  const [before, last] = words.slice(-2);
  // Camel case splits `kWh` in two.
  const isUnit = last !== undefined && before.length === 1 && unitOfKey([before + last]);
  const phrase = isUnit ? before + last : PHRASES.get(`${before} ${last}`.toLowerCase());
  const whole = phrase ? [...words.slice(0, -2), ...phrase.split(" ")] : words;
  // "The your share" is no label.
  return whole.filter((word, at) => at > 0 || whole.length === 1 || !/^(your|my|our)$/.test(word))
    .flatMap(expanded).flatMap(spaced);
}

const ACRONYMS = new Map(keys.acronyms.map((acronym) => [spellingKey(acronym), acronym]));

/** "SUV" for `suv`. */
export const acronymOf = (word: string): string | undefined => ACRONYMS.get(word.toLowerCase());
