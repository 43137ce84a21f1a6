/** What the planner hands to a realiser: sentences as structures, with nothing yet inflected. */
import type { Tense } from "../../../text/english/inflection.ts";
import type { Entity } from "../graph/graph.ts";

export type Style = "plain" | "formal" | "polite";

/** How a slot writes its value: with an article or none, as a time, as an adjective, or quoted. */
export type Form = "a" | "the" | "bare" | "when" | "adjective" | "quoted";

export interface Mention {
  entity: Entity;
  /** In place of the entity's usual text, as "comedy" is for "comedy film". */
  text?: string;
}

export interface List {
  items: Phrase[];
  /** Its items describe one thing, as occupations do. */
  areRoles?: boolean;
}

export interface Slot {
  filler: Phrase;
  form?: Form;
  isPossessive?: boolean;
}

/** An English finite verb. */
export interface Verb {
  lemma: string;
  tense: Tense;
  plural?: boolean;
}

/** Strings carry their own spaces. */
export type Phrase = string | Mention | List | Slot | Verb | Phrase[];

export interface Clause {
  subject: Entity;
  /**
   * `subject`: "S works for O", "S은 O에서 일한다". `owner`: "S's capital is O", "S의 수도는 O이다".
   * Both leave the subject out of `rest`, so that it can be shared or become a pronoun.
   */
  lead: "subject" | "owner" | "free";
  /** What an owner has. */
  noun?: string;
  /** The Korean particle after the subject. */
  particle?: string;
  verb?: Verb;
  rest: Phrase[];
  /** A state that no longer holds. */
  isPast?: boolean;
  /** It was to happen, and was called off. */
  isPlanned?: boolean;
  /** When it holds: "from 2015 to 2019". */
  time?: Phrase;
  /** It began at `time` and still holds. */
  isPerfect?: boolean;
  /** English only: clauses about the value that this one ends with. */
  relative?: Clause[];
}

export type Sentence = Clause[];

export const isSlot = (phrase: Phrase | undefined): phrase is Slot =>
  typeof phrase === "object" && "filler" in phrase;

/** The entities that a phrase names, in order. */
export function entitiesIn(phrase: Phrase): Entity[] {
  if (typeof phrase === "string" || "lemma" in phrase) return [];
  if ("entity" in phrase) return [phrase.entity];
  if ("filler" in phrase) return entitiesIn(phrase.filler);
  return ("items" in phrase ? phrase.items : phrase).flatMap(entitiesIn);
}

/** The length of the longest list in a phrase. */
export function listLength(phrase: Phrase): number {
  if (Array.isArray(phrase)) return phrase.reduce((n: number, p) => Math.max(n, listLength(p)), 1);
  if (isSlot(phrase)) return listLength(phrase.filler);
  return typeof phrase === "object" && "items" in phrase ? phrase.items.length : 1;
}

export interface Realiser {
  write(sentence: Sentence): void;
  /** What follows starts a paragraph, in which no pronoun points back. */
  paragraph(): void;
}
