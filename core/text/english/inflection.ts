/** English verbs and nouns, to and from their inflected forms, by spelling alone. */
import pluralize from "pluralize";
import respelled from "wink-lexicon/src/wn-verb-exceptions.js";
import irregular from "./irregular-verbs.json" with { type: "json" };
import words from "./words.json" with { type: "json" };
import { MODALS, PREPOSITIONS } from "./words.ts";

export type Tense = "present" | "past";

export interface Agreement {
  tense: Tense;
  person?: 1 | 2 | 3;
  plural?: boolean;
}

/** The past and the participle of each irregular verb. */
const IRREGULAR = new Map(Object.entries(irregular));
const BY_PAST = new Map([...IRREGULAR].map(([lemma, [past]]) => [past, lemma]));
const BY_PARTICIPLE = new Map([...IRREGULAR].map(([lemma, [, form]]) => [form, lemma]));
/** `stopped`, `applied`: forms that change the spelling of the stem. */
const RESPELLED = respelled as Record<string, string>;
const MODAL_PASTS = new Map([["can", "could"], ["will", "would"], ["may", "might"]]);
const PRESENTS = new Map([["is", "be"], ["am", "be"], ["are", "be"], ["has", "have"]]);
const NOT_PARTICIPLES = new Set(words.notParticiples);
const PHRASAL_MODIFIERS = new Set(words.phrasalModifiers);

/** Stems that lost a silent `e` to their suffix: `creat`, `produc`, `nam`. */
const LOST_E = new RegExp(
  [
    "[cuv]$|[^z]z$|[^s]s$|[^n]g$|(ch|r|ll|av|ev)[ae]ng$|(fr|h|cr)ing$|(plu|spo|lou)ng$|suad$|^[ao]w$",
    "[^aeiolrw]l$|([^aeiou]|qu|gu)[aiou][bdkm]$|([^aeiou]|qu)[aiu][nr]$|[^aeiou][au]t$|[iu]at$",
    "^[^aeiou]*[aeiouy][^aeiouwxy]$|(cre|line|perme)at$|[^aeiou][aiu]l$|(sc|sh|yp)a?p$|typ$",
    "(pl|el|mp|cr)et$|(c|un|nv|gn|ed|wr)it(?<!cred..|[^p]edit|^edit|licit)$|(m|n|v|qu)ot(?<!pivot)$",
    "(st|pl|gn|sc|ad)or$|(ph|p|cl|z|thr)on$|(ced|ped|sed|ven|her|fer|ntr|ast|cach|rout|eath)(?<!(of|suf|dif|[tp])[fh]er|cast|last|coast|boast|toast|roast|trast|feast)$",
  ].join("|"),
);

/** Spells `-ed`, `-ing`, `-er` or `-est` onto a word. */
function withSuffix(word: string, suffix: "ed" | "ing" | "er" | "est"): string {
  const doubled = word + word.at(-1) + suffix;
  const doubles =
    /^([^aeiou]*|s?qu)[aeiou][bdgmnprt]$|(trol|pel|fulfil|nrol|annul|stil|cel(?<!ancel|arcel))$/
      .test(word) ||
    RESPELLED[doubled] === word && !/[se]l?$|[ai]l$/.test(word);
  if (doubles) return doubled;
  if (suffix === "ing") return `${word.replace(/ie$/, "y").replace(/(?<=.[^eoy])e$/, "")}ing`;
  return word.replace(/e$/, "").replace(/(?<=[^aeiou])y$/, "i") + suffix;
}

/** Inflects the verb in `co-write` or `look after`. */
function atHead(lemma: string, inflect: (verb: string) => string): string {
  return lemma.replace(/[^\s-]+(?=\s|$)/, inflect);
}

export function conjugate(lemma: string, { tense, person = 3, plural = false }: Agreement): string {
  return atHead(lemma, (verb) => {
    const isSingular = !plural && person !== 2;
    if (MODALS.has(verb)) return tense === "past" ? MODAL_PASTS.get(verb) ?? verb : verb;
    if (verb === "be" && tense === "past") return isSingular ? "was" : "were";
    if (verb === "be") return !isSingular ? "are" : person === 1 ? "am" : "is";
    if (tense === "past") return IRREGULAR.get(verb)?.[0] ?? withSuffix(verb, "ed");
    if (!isSingular || person === 1) return verb;
    if (verb === "have") return "has";
    if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
    return verb + (/(s|x|z|ch|sh|[^o]o)$/.test(verb) ? "es" : "s");
  });
}

export function participleOf(lemma: string): string {
  return atHead(lemma, (verb) => IRREGULAR.get(verb)?.[1] ?? withSuffix(verb, "ed"));
}

export function gerundOf(lemma: string): string {
  return atHead(lemma, (verb) => withSuffix(verb, "ing"));
}

const DEGREES = new Map(Object.entries(words.irregularDegrees));

/** Undefined for an adjective that is compared with `more`. */
export function degreeOf(adjective: string, suffix: "er" | "est"): string | undefined {
  const isShort = /^[^aeiou]*[aeiou]+([^aeiou]+[ey]?)?$/.test(adjective) &&
    !/ed$|^wrong$/.test(adjective);
  return DEGREES.get(adjective)?.[suffix === "er" ? 0 : 1] ??
    (isShort ? withSuffix(adjective, suffix) : undefined);
}

/** The words that an inflected form may come from, the likeliest first. Only a dictionary can tell. */
export function possibleLemmas(word: string): string[] {
  const irregular = BY_PAST.get(word) ?? BY_PARTICIPLE.get(word) ??
    [...DEGREES].find(([, forms]) => forms.includes(word))?.[0];
  const stem = word.replace(/(e?s|ed|ing|er|est)$/, "");
  return [
    ...new Set([irregular ?? word, `${stem}e`, stem, stem.slice(0, -1), stem.replace(/i$/, "y")]),
  ];
}

const isRegularPast = (word: string) =>
  /[aeiouy].*ed$/.test(word) && !NOT_PARTICIPLES.has(word) && !/(ceed|bleed)$/.test(word);

/** Shaped like a past participle. A word that is also its own lemma, such as `set`, counts. */
export function isParticiple(word: string): boolean {
  const verb = word.slice(word.lastIndexOf("-") + 1);
  return verb === "born" || BY_PARTICIPLE.has(verb) || isRegularPast(verb);
}

/** The lemma of a past tense or a participle. */
export function lemmaOfPast(word: string): string {
  return atHead(word, (verb) => {
    const known = BY_PAST.get(verb) ?? BY_PARTICIPLE.get(verb) ??
      (Object.hasOwn(RESPELLED, verb) ? RESPELLED[verb] : undefined);
    if (known) return known;
    const stem = verb.replace(/ed$/, "");
    if (stem.endsWith("i")) return stem.length > 2 ? `${stem.slice(0, -1)}y` : `${stem}e`;
    if (/..([bdgmnprt])\1$/.test(stem)) return stem.slice(0, -1);
    return stem.endsWith("e") || LOST_E.test(stem) && !/(foc|bi)[ua]s$/.test(stem)
      ? `${stem}e`
      : stem;
  });
}

function lemmaOfPresent(verb: string): string {
  if (/..ies$/.test(verb) && !/^(under|be)lies$|^unties$/.test(verb)) {
    return `${verb.slice(0, -3)}y`;
  }
  const hasE = /(ss|x|zz|tz|ch|sh|[^h]o|echo|focus|bias)es$/.test(verb) && !/^c?aches$/.test(verb);
  return verb.slice(0, hasE ? -2 : -1);
}

/**
 * Reads a word that stands where a finite verb does, after a singular subject: so `cost` is a past.
 * Undefined if it has no such verb's shape.
 */
export function verbForm(word: string): { lemma: string; tense: Tense } | undefined {
  if (!/^\p{Ll}[\p{Ll}-]+$/u.test(word)) return undefined;
  const verb = word.slice(word.lastIndexOf("-") + 1);
  if (MODALS.has(word)) return { lemma: word, tense: "present" };
  if (PRESENTS.has(word)) return { lemma: PRESENTS.get(word)!, tense: "present" };
  if (word === "were") return { lemma: "be", tense: "past" };
  if (BY_PAST.has(verb) || isRegularPast(verb)) return { lemma: lemmaOfPast(word), tense: "past" };
  if (!/.[^su]s$/.test(verb) || PREPOSITIONS.has(word) || /^(its|his|this)$/.test(word)) return;
  return { lemma: atHead(word, lemmaOfPresent), tense: "present" };
}

/** A noun phrase as what precedes its head, the head, and what follows. */
function aroundHead(phrase: string): [string, string, string] {
  const parts = phrase.split(" ");
  const follows = (word: string, at: number) =>
    word.startsWith("(") || /^(that|who|which)$/.test(word) ||
    PREPOSITIONS.has(word) && !/^(up|off|out)$/.test(word) && at < parts.length - 1 &&
      !PHRASAL_MODIFIERS.has(`${parts[at - 1]} ${word}`);
  const found = parts.findIndex((word, at) => at > 0 && follows(word, at));
  let head = (found < 0 ? parts.length : found) - 1;
  const before = PREPOSITIONS.has(parts[head]) ? head - 1 : head;
  const word = parts[before];
  if (before > 0 && isParticiple(word) && !IRREGULAR.has(word) && !NOT_PARTICIPLES.has(word)) {
    head = before - 1;
  }
  const [, noun = parts[head], tail = ""] = /^(.+?)(-(?:in|of)-.+)$/.exec(parts[head]) ?? [];
  return [
    parts.slice(0, head).map((part) => `${part} `).join(""),
    noun,
    tail + parts.slice(head + 1).map((part) => ` ${part}`).join(""),
  ];
}

const isAcronym = (word: string) => /^[\p{Lu}\d]{2,}s?$/u.test(word);

export function isPlural(nounPhrase: string): boolean {
  const [, head] = aroundHead(nounPhrase);
  if (isAcronym(head)) return head.endsWith("s");
  return pluralize.isPlural(head) && !pluralize.isSingular(head) &&
    !/(ics|is|us|^data)$/.test(head);
}

/** `heads of state`, `awards received`. */
export function pluralOf(nounPhrase: string): string {
  const [before, head, after] = aroundHead(nounPhrase);
  return before + (isAcronym(head) ? head.replace(/s?$/, "s") : pluralize.plural(head)) + after;
}

export function singularOf(nounPhrase: string): string {
  if (!isPlural(nounPhrase)) return nounPhrase;
  const [before, head, after] = aroundHead(nounPhrase);
  return before + (isAcronym(head) ? head.slice(0, -1) : pluralize.singular(head)) + after;
}
