/** What replacing a word needs to know of a language. */
import type { PartOfSpeech } from "../../formats/lexicon/example.ts";
import type { Edit, Span } from "../../text/edits.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import type { Lexicon } from "./lexicon.ts";

export interface Lemma {
  /** The dictionary form, composed and in lower case. */
  word: string;
  pos: PartOfSpeech;
}

/** A word of a sentence that can be replaced. */
export interface Slot extends Lemma {
  /** Its clause is negated, so that its opposite need not contradict it. */
  negated: boolean;
  /** Inflects `target` as the word was, and repairs what agrees with it. Undefined if it cannot. */
  fill(target: string): Edit | undefined;
}

/** A word or a mark, as rules see it. */
export interface Token extends Span {
  /** Composed, and in lower case unless it is a name. */
  text: string;
  tag: string;
  /** The verbs that it may be a form of. */
  verbs: string[];
  /** `target` in the form that `verb` has here. Undefined if that is in doubt. */
  inflect(verb: string, target: string): string | undefined;
}

export interface Grammar {
  builtIn: Lexicon;
  tokens(sentence: string): Token[];
  /** Writes `text` as the span was written. Undefined if the span is in a title or in code. */
  edit(sentence: string, span: Span, text: string): Edit | undefined;
  /** Other words for phrases, where their neighbours allow them. */
  phrases(sentence: string): Edit[];
  /** The same words in another form, such as a contraction. */
  forms(sentence: string): Edit[];
  /** Never a name, a number, a negation or part of a fixed phrase. */
  slots(sentence: string, isWanted: (lemma: Lemma) => boolean): Slot[];
  /** Whether it is a common noun in its dictionary form. */
  isNoun(word: string): boolean;
  /** What word vectors know a dictionary form by. */
  rootOf(word: string): string;
  /** Whether two words are spelled as opposites are, such as `happy` and `unhappy`. */
  lookOpposed(a: string, b: string): boolean;
  negations(sentence: string): number;
}

/** Each brings megabytes of data, which the other language does without. */
export const GRAMMARS: Record<Language, () => Promise<Grammar>> = {
  en: async () => (await import("./english/grammar.ts")).english,
  ko: async () => (await import("./korean/grammar.ts")).korean,
};
