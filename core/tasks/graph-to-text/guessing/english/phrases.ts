/** The phrases of an English predicate, and what the grammar records of each frame it builds. */
import { indefiniteArticle } from "../../../../text/english/articles.ts";
import {
  conjugate,
  isPlural,
  pluralOf,
  singularOf,
  verbForm,
} from "../../../../text/english/inflection.ts";
import { ARTICLES, AUXILIARIES, INTRANSITIVE } from "../../../../text/english/words.ts";
import { type Guess, phrase } from "../candidate.ts";
import { FIELDS, type VerbForm, type Word } from "./dictionary.ts";
import lists from "./words.json" with { type: "json" };

/** What the subject is known to be. A record, such as an order, does nothing itself. */
export type Subject = "person" | "record" | "thing" | undefined;

/** A clause as it was parsed, which is what Korean is written from. */
export interface Clause {
  /** The subject is this part of `{s}`, as in "{s}'s plot". */
  owned: Word[];
  /** A verb, or else an adjective, a noun or a preposition after `be`. */
  head: Word;
  voice: "active" | "passive" | "copula";
  isPast: boolean;
  isNegated?: boolean;
  modal?: string;
  rest: Word[];
}

export interface Reading extends Guess {
  /** The rule that built it. */
  rule: string;
  prior: number;
  /** The word that the rule turns on. */
  head: Word;
  /** How the rule joined the value, or anything else that tells its frames apart. */
  variant?: string;
  clause?: Clause;
}

const BARE_NOUNS = new Set(lists.bareNouns);

export const textOf = (words: Word[]): string => phrase(words.map(({ text }) => text));
export const is = (word: Word | undefined, form: VerbForm) =>
  word?.verb?.forms.includes(form) ?? false;
/** A share as a score: 0 for certainty, and never far below -3. */
export const odds = (share: number): number => Math.log(0.04 + 0.96 * share);

/** The noun that the rest describes: `date` in "date of birth", `units` in "units sold". */
export function headOf(words: Word[]): Word {
  const end = words.findIndex((word, at) => at > 0 && word.isPreposition);
  const core = end < 0 ? words : words.slice(0, end);
  const follows = (word: Word, at: number) =>
    word.isAdverb || word.noun < (is(word, "base") ? 0.05 : 0.2) && is(word, "participle") ||
    core[at - 1]?.isPlural && (word.noun < 0.3 && (is(word, "gerund") || word.adjective > 0.3) ||
        is(word, "participle"));
  return core.findLast((word, at) => !follows(word, at)) ?? core.at(-1)!;
}

/** "items ordered" as "ordered items". */
export function headLast(words: Word[]): Word[] {
  const end = words.indexOf(headOf(words)) + 1;
  const isMovable = !words.some((word) => word.isPreposition || word.text.endsWith(","));
  return isMovable ? [...words.slice(end), ...words.slice(0, end)] : words;
}

/** Often used with no object. */
export function isIntransitive({ text, verb }: Word): boolean {
  return INTRANSITIVE.has(text) ||
    !!verb && verb.intransitive.person + verb.intransitive.thing >= 0.75;
}

/** It can only be a clause's verb. */
export const isFinite = (word: Word): boolean =>
  AUXILIARIES.has(word.text) || is(word, "present") && word.noun === 0;

export function isNounPhrase(words: Word[]): boolean {
  return words.length > 0 && !words[0].isPreposition && !words.at(-1)!.isPreposition &&
    !words.some(isFinite);
}

/** With "a" before it, unless it is plural or a mass. */
export function indefinite(words: Word[]): string {
  const text = textOf(words);
  const head = headOf(words);
  const isMass = BARE_NOUNS.has(head.text.toLowerCase()) || head.field === FIELDS.substance ||
    /(.{3}ing|ness|sorship)$/.test(head.text) &&
      !/^(rat|book|meet|build|warn|list)ing$/.test(head.text) ||
    pluralOf(head.text) === head.text;
  const isDetermined = ARTICLES.has(words[0].text) || /^(no|any|own|\d.*)$/.test(words[0].text);
  return isMass || isDetermined || isPlural(text) ? text : `${indefiniteArticle(text)} ${text}`;
}

/** `room(s)`, `floor(s) above ground`: plural unless the number is 1. */
export function counted(words: Word[]): string {
  const head = headOf(words);
  return phrase(words.map((word) => word === head ? `${singularOf(word.text)}(s)` : word.text));
}

const LASTING = new Set(lists.lastingParticiples);

/** A participle that describes a state, not an event. */
export function isLasting({ text, verb }: Word): boolean {
  return LASTING.has(text) || verb?.field === FIELDS.stative;
}

/** A finite verb, made to agree with a plural subject. */
export function pluralVerb(verb: string): string {
  const form = verbForm(verb);
  const changes = form?.tense === "present" || verb === "was";
  return changes ? conjugate(form!.lemma, { tense: form!.tense, plural: true }) : verb;
}

const ACRONYM = new RegExp(`\\b(an? )?(${lists.acronyms.join("|")})(?=s?\\b)`, "g");

/** A column's `sla` is an SLA. */
export function withAcronyms(text: string): string {
  return text.replace(
    ACRONYM,
    (_, article, word) =>
      phrase(article && indefiniteArticle(word.toUpperCase()), word.toUpperCase()),
  );
}
