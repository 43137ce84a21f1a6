/** The closed classes of English words. */
import words from "./words.json" with { type: "json" };

export const PREPOSITIONS: ReadonlySet<string> = new Set(words.prepositions);
/** The finite forms of `be`, `have` and `do`, and the modals. */
export const AUXILIARIES: ReadonlySet<string> = new Set(words.auxiliaries);
export const MODALS: ReadonlySet<string> = new Set(words.modals);
export const ARTICLES: ReadonlySet<string> = new Set(words.articles);
export const CONJUNCTIONS: ReadonlySet<string> = new Set(words.conjunctions);
/** Past tenses that are active even before a preposition. */
export const INTRANSITIVE: ReadonlySet<string> = new Set(words.intransitivePasts);
/** What follows the verb in a phrasal verb. */
export const PARTICLES: ReadonlySet<string> = new Set(words.particles);
