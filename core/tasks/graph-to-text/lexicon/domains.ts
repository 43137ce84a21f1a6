/** Tells which of its senses a record's key has, from the field that the record's other keys show. */
import { singularOf } from "../../../text/english/inflection.ts";
import lists from "./domains.json" with { type: "json" };
import type { Pair } from "./entry.ts";

/** From a condition to a Korean noun, or to the words for both languages. */
type Senses = Record<string, string | string[]>;

const KEYS = new Map(Object.entries(lists.keys as Record<string, Senses>));
const CUES = Map.groupBy(
  Object.entries(lists.domains).flatMap(([domain, cues]) =>
    cues.split(" ").map((cue) => ({ cue, domain }))
  ),
  ({ cue }) => cue,
);

export const isDomain = (name: string): boolean => Object.hasOwn(lists.domains, name);

/** The domains that a record's keys belong to, the surest first. A cue of two words has a hyphen. */
export function domainsOf(keys: string[][]): string[] {
  const cues = keys.flatMap((key) => {
    const words = key.map((word) => word.toLowerCase());
    const pairs = words.slice(1).map((word, at) => `${words[at]}-${word}`);
    return [...words, ...words.map(singularOf), ...pairs];
  });
  const found = [...new Set(cues)].flatMap((cue) => CUES.get(cue) ?? []);
  const counts = [...Map.groupBy(found, ({ domain }) => domain)].sort(([, a], [, b]) =>
    b.length - a.length
  );
  // One stray key does not make an employee's record a school's.
  return counts.filter(([, { length }]) => 3 * length > counts[0][1].length).map(([domain]) =>
    domain
  );
}

export interface KeySense {
  label: Pair;
  /** No domain chose it, so the subject's kind may know better. */
  isDefault: boolean;
}

/** The first sense that holds for these `types` of value and subject. Only one that names `flag` serves for true and false. */
export function senseOfKey(
  key: string,
  domains: string[],
  types: string[] = [],
): KeySense | undefined {
  for (const [condition, sense] of Object.entries(KEYS.get(key.toLowerCase()) ?? {})) {
    const parts = condition === "*" ? [] : condition.split(" ");
    const holds = parts.every((part) =>
      part.split("|").some((each) => types.includes(each) || domains.includes(each))
    );
    if (!holds || types.includes("flag") && !parts.includes("flag")) continue;
    const label = (typeof sense === "string" ? [key, sense] : sense) as Pair;
    return { label, isDefault: !condition.split(/[ |]/).some(isDomain) };
  }
}

/** The Korean for a word of a longer key, or for a record's class. */
export function wordInDomain(word: string, domains: string[]): string | undefined {
  return (senseOfKey(word, domains) ?? senseOfKey(singularOf(word), domains))?.label[1];
}
