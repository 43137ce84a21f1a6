/** What a subject or an object can be. */
import type { Pair } from "../lexicon/entry.ts";

/** A time of day on the 24-hour clock, with any seconds and zone: `14:30`, `03:04:05 UTC+09:00`. */
export type Clock = string;

export interface Address {
  street?: string;
  locality?: string;
  region?: string;
  postalCode?: string;
  country?: Value;
}

/** `days` count from Monday, which is 0. With no times, it is open on those days. Days may not be given. */
export interface OpeningSpan {
  days: number[];
  opens?: Clock;
  closes?: Clock;
}

/** Years are astronomical: 0 is 1 BC. `per` is a unit of time, as for a salary. */
export type Value =
  /** `code` is the country or language code that the name was sent as. */
  | { type: "name"; name: string; qualifier?: string; isTitle: boolean; code?: string }
  | { type: "numbered"; noun: Pair; id: string }
  | { type: "node" }
  | { type: "date"; year: number; month: number; day?: number; time?: Clock }
  /** `unsure` marks four digits that nothing else shows to be a year. */
  | { type: "year"; digits: string; span?: "decade" | "century"; unsure?: true }
  | { type: "time"; time: Clock }
  | { type: "identifier"; digits: string }
  /** `unit` was sent with the value. `impliedUnit` comes from the predicate or its concept. */
  | {
    type: "number";
    digits: string;
    unit?: string;
    impliedUnit?: string;
    outOf?: string;
    per?: string;
  }
  | { type: "money"; amount: string; currency: string; per?: string }
  | { type: "duration"; parts: [amount: number, unit: string][] }
  | { type: "range"; min?: Value; max?: Value; per?: string }
  | ({ type: "address" } & Address)
  | { type: "coordinates"; latitude: number; longitude: number }
  | { type: "hours"; spans: OpeningSpan[] }
  | { type: "flag"; on: boolean; name: string }
  | { type: "text"; text: string };

export type Scalar = string | number | boolean;
