/**
 * What a network that learns from a corpus needs of a language.
 *
 * A text is a chain of clauses, one for each fact. A clause is a link (`, which`) and a body
 * (`is led by <o>`). A link may stand for one entity of the fact; putting that entity back gives
 * the clause's frame (`<s> is led by <o>`), and only frames that are licensed may be written.
 */
import type { Entity, Fact } from "../graph/graph.ts";
import type { Form, Sentence } from "../realising/phrase.ts";

export const SUBJECT = "<s>";
export const OBJECT = "<o>";
/** The predicate's own words, as its grammar arranges them. */
export const PHRASE = "<p>";
export const UNKNOWN = "<?>";

export type Slot = typeof SUBJECT | typeof OBJECT;

export function entityIn(fact: Fact, word: string | undefined): Entity | undefined {
  return word === SUBJECT ? fact.subject : word === OBJECT ? fact.object : undefined;
}

export function slotOf(fact: Fact, entity: Entity | undefined): Slot | undefined {
  return entity === fact.subject ? SUBJECT : entity === fact.object ? OBJECT : undefined;
}

/** What is known of an entity beyond its name. */
export interface Traits {
  animacy?: "person" | "thing";
  /** By the lexicon. */
  kind?: string;
  /** Takes a definite article. */
  definite?: boolean;
  /** A common noun, though its title starts with a capital. */
  common?: boolean;
  /** The predicate that it most often has in the corpus, standing in for its type. */
  type?: string;
}
export type Cast = Map<Entity, Traits>;

/** The wording of a fact whose predicate the corpus did not teach. */
export interface Phrasing {
  /** A key of `Language.patterns`. */
  kind: string;
  phrase: string;
  /** Follows the object: a unit, or the thing counted. */
  tail?: string;
  form?: Form;
}

export interface Clause {
  fact: Fact;
  link: Link;
  /** The entity that the link stands for. */
  anchor?: Slot;
  body: string[];
  /** Set when the body is a pattern, not a learned frame. */
  phrasing?: Phrasing;
}

/** What a reader has in mind after a clause. */
export interface Discourse {
  clause: Clause;
  /** The clauses of the sentence so far, this one included. */
  sentence: Clause[];
  /** The grammatical subject of the sentence, or failing that its owner. */
  topic?: Entity;
  /** The entity that the latest finite clause is about. */
  about?: Entity;
  /** The entity that the text ends with. */
  last?: Entity;
}

export interface Link {
  /** Its token in the vocabulary. */
  name: string;
  role: "sentence" | "coordinate" | "relative" | "modifier" | "list";
  /** The set of frames that may follow: `clause`, unless the link has its own. */
  form?(before: Discourse): string;
  /** The entity that a reader takes the link to stand for. Absent if it stands for none. */
  antecedent?(before: Discourse): Entity | undefined;
  /** The frame's words after the anchor that the link stands for too: `'s` for `whose`. */
  implies?: string[];
  /** The link that must come next, to close a series that this one continues. */
  closedBy?: string;
  fits?(before: Discourse, fact: Fact, cast: Cast): boolean;
}

/** A word of a reference text, or a mention of an entity. */
export type Piece = string | { entity: Entity; written: string };

/** A clause of a reference, and what it shows about its entities. */
export interface ReadClause extends Clause {
  seen?: [Entity, Traits][];
}

export interface Language {
  code: "en" | "ko";
  /** The first one starts a sentence and stands for nothing. */
  links: Link[];
  /** The links that may replace a repeated name, in order of preference. */
  shortcuts: Link[];
  /** Frames for each kind of phrasing. */
  patterns: Record<string, string[][]>;
  /** Whether `word` may come next in `clause`, whose body is unfinished. */
  permits(clause: Clause, word: string, cast: Cast): boolean;
  /** The entity that is the grammatical subject of a frame, if one is. */
  subjectOf(frame: string[]): Slot | undefined;
  /** The entity that the grammatical subject belongs to, as in "the owner of <s> is". */
  ownerOf?(frame: string[]): Slot | undefined;
  /** How much a word of a frame asserts. */
  weigh(word: string, fact: Pick<Fact, "predicate">, previous?: string): WordKind;
  /** Whether a frame gives the predicate's noun to the subject, as "<s> is the owner of <o>" does. */
  readsBackwards(frame: string[], fact: Fact): boolean;
  /** Whether a frame of function words says that the subject is the object, or is one. */
  equates(frame: string[]): boolean;
  /** Whether a list of values can stand where a learned frame has its object. */
  takesList(frame: string[]): boolean;
  sentencesOf(clauses: Clause[], cast: Cast): Sentence[];
  /** An entity as a text shows it. */
  spell(entity: Entity, fact: Fact): string;
  /** Loaded on demand: only training and evaluation read texts. */
  reader(): Promise<Reader>;
}

/** `own` is one of the predicate's words; `barred` may not be in any frame. */
export type WordKind = "function" | "own" | "verb" | "noun" | "barred";

export interface Reader {
  /** Where the facts' entities are in a composed (NFC) text, in order. */
  mentions(text: string, facts: Fact[]): { entity: Entity; start: number; end: number }[];
  /** The sentences of a text, with the facts' entities found in them. */
  sentences(text: string, facts: Fact[]): Piece[][];
  /** Where the clause ends whose last new entity is at `from`, at `limit` at the latest. */
  clauseEnd(sentence: Piece[], from: number, limit: number, fact: Fact): number;
  /** Splits words, with entities as slots, into link and body. Undefined if they do not parse. */
  clause(words: string[], fact: Fact, before: Discourse | undefined): ReadClause | undefined;
  /** Sentences made of parts of a text, which keep two entities and what relates them. */
  trim(text: Record<"before" | "first" | "between" | "second" | "after", string>): string[];
  /** What the way an entity is written, at `index`, shows about it. */
  observe(sentence: Piece[], index: number): Traits;
  /** The clause as a pattern, if the grammar of some unknown predicate would allow it. */
  asPattern(clause: Clause): { kind: string; body: string[] } | undefined;
}
