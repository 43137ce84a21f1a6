/** English word classes and inflection. */
import pluralize from "pluralize";
import tagsByWord from "wink-lexicon/src/lexicon.js";
import baseByInflection from "wink-lexicon/src/wn-verb-exceptions.js";

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const PREPOSITIONS = wordSet(`about above across after against along among around as at
  before behind below beside between by during for from in inside into near of off on onto out
  outside over per since than through to towards under until up upon via with within without`);
export const AUXILIARIES = wordSet(
  "is was are were has had have can could may might must will shall should does did do",
);
/** Past tenses that are active even before a preposition. */
export const INTRANSITIVE = wordSet(
  `acted agreed appeared applied arrived attended began belonged came
  collaborated competed complained consented contributed debuted departed died emigrated ended
  enrolled expired failed fell flew fought graduated grew happened joined landed lectured left logged lived moved
  occurred originated participated performed played ran referred replied resided resigned responded
  retired rose served signed spoke starred started stayed studied suffered trained travelled traveled voted went
  worked`,
);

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

export function isPlural(noun: string): boolean {
  return pluralize.isPlural(noun) && !pluralize.isSingular(noun) && !/(ics|is|us)$/.test(noun);
}

export function thirdPerson(verb: string): string {
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
  return verb + (/(s|x|z|ch|sh|o)$/.test(verb) ? "es" : "s");
}

/** `a` or `an`, by the sound that `following` starts with. */
export function indefiniteArticle(following: string): "a" | "an" {
  if (/^\d/.test(following)) return /^(8|1[18](\d\d)?(?!\d))/.test(following) ? "an" : "a";
  if (/^[A-Z](?![a-z])/.test(following)) return /^[AEFHILMNORSX]/.test(following) ? "an" : "a";
  const plain = following.normalize("NFD").toLowerCase();
  if (/^(hour|honest|hono|heir|un(?!i[^mnd]))/.test(plain)) return "an";
  return /^(eu|ewe|on[ec]\b|u[^aeiou][aeiou]|ukr)/.test(plain) || !/^[aeiou]/.test(plain)
    ? "a"
    : "an";
}

export function capitalise(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
