/** The parts of speech that an English word can have. This loads a dictionary of 400 kB. */
import pluralize from "pluralize";
import tagsByWord from "wink-lexicon/src/lexicon.js";
import baseByInflection from "wink-lexicon/src/wn-verb-exceptions.js";

/** Penn Treebank tags, the most frequent first; none for a word that the lexicon lacks. */
export function tagsOf(word: string): readonly string[] {
  return Object.hasOwn(tagsByWord, word) ? (tagsByWord as Record<string, string[]>)[word] : [];
}

/** Verbs with an irregular spelling, many of which the lexicon lacks. */
const IRREGULAR = new Map(Object.entries(baseByInflection as Record<string, string>));
const IRREGULAR_BASES = new Set(IRREGULAR.values());

/** Known to be a verb, or shaped like one, whatever else it may be. */
export function mayBeBaseVerb(word: string): boolean {
  const tags = tagsOf(word);
  if (tags.length > 0) return tags.includes("VB") || tags.includes("VBP");
  return IRREGULAR_BASES.has(word) ||
    /[a-z]{2}(i[sz]e|ate|ify|ibe|ide|ute|uce|ect|ent|ort)$/.test(word) && !/ment$/.test(word);
}

export function isPastVerb(word: string): boolean {
  const tags = tagsOf(word);
  if (tags.length === 0) {
    return /^[a-z]{2,}[^e]ed$/.test(word) || (IRREGULAR.has(word) && !/(s|ing)$/.test(word));
  }
  return tags[0] === "VBN" || tags[0] === "VBD" || (word.endsWith("ed") && tags.includes("VBN"));
}

/** Could be a verb in the third person singular, as `reports` could. */
export function mayBePresentVerb(word: string): boolean {
  if (!/[^su']s$/.test(word)) return false;
  return tagsOf(word).includes("VBZ") || mayBeBaseVerb(pluralize.singular(word));
}
