/** What the grammars propose and the ranker chooses among. */

import type { LanguageCode } from "../languages.ts";

export interface PredicateWords {
  /** In lower case, except acronyms and names. */
  words: string[];
  /** The subject's kind, from the lexicon's `kinds.json`, if it is known. */
  subject?: string;
}

export interface ValueType {
  /** As in a condition of the lexicon. */
  type: string;
  /** A flag's value. */
  on?: boolean;
  /** A number with a unit counts nothing else. */
  hasUnit?: boolean;
}

export interface Guess {
  frame: string;
  /** What the value is called, if the predicate is a noun. */
  noun?: string;
}

export interface Candidate extends Guess {
  /** The grammar's own score, to which the ranker adds. */
  prior: number;
  /** What the ranker may weigh: what is true of many predicates, and what names this one's words. */
  features: string[];
  lexicalFeatures: string[];
}

export const isTime = ({ type }: ValueType) => type === "date" || type === "time";
export const isCount = ({ type, hasUnit }: ValueType) => type === "number" && !hasUnit;
export const isMeasure = ({ type }: ValueType) => /^(number|money|duration|range)$/.test(type);

/** Words joined by spaces, with whatever is absent left out. */
export function phrase(...parts: (string | false | undefined | string[])[]): string {
  return parts.flat().filter(Boolean).join(" ");
}

/** A flag that is quoted, and so true whatever its words mean. */
export function markedFrame(label: string, on: boolean, language: LanguageCode): string {
  return language === "ko"
    ? `{s}은 “${label}” 표시가 되어 ${on ? "있다" : "있지 않다"}`
    : phrase("{s} is", !on && "not", `marked “${label}”`);
}
