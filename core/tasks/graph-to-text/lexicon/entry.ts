/** The shape of the lexicon's data files, which docs/lexicon.md describes. */

/** In English, then in Korean. */
export type Pair = [en: string, ko: string];

export interface Condition {
  subject?: string[];
  value?: string[];
  is?: (string | boolean)[];
  with?: string[];
  like?: string;
}

export interface Sense {
  if?: Condition;
  noun: Pair;
  topic: string;
  about?: string;
  object?: string;
  unit?: string;
  en?: string;
  ko?: string;
  brief?: Pair;
  before?: Pair;
  timeless?: boolean;
  successive?: boolean;
  ends?: boolean;
  group?: boolean;
  unstated?: "housekeeping" | "secret" | "implied";
  asks?: string[];
}

export interface ConceptEntry extends Sense {
  names?: string[];
  senses?: Partial<Sense>[];
}

export interface Concept extends ConceptEntry {
  id: string;
}

export type ClassEntry = [ko: string, kind: string, ...flags: string[]];

export interface PlaceEntry {
  ko: string;
  adjective?: string;
  the?: boolean;
  ended?: boolean;
  names?: string[];
}

export interface StateEntry {
  off?: boolean;
  names?: string[];
  en: string;
  ko: string;
  senses?: { if: Condition; en?: string; ko?: string }[];
}
