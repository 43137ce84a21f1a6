/** Finds the user's own phrasing for a fact, and the other facts that it states. */
import type { Fact } from "../graph/graph.ts";
import { parsePredicate, type Predicate } from "../graph/predicate.ts";
import { spellValue } from "../graph/spell.ts";
import type { LanguageCode } from "../languages.ts";
import { languageOfPhrasing, SLOT, type UserPhrasing, valueKey } from "../phrasings.ts";

export interface Phrased<F extends Fact> {
  /** In the notation of frames, where `{with0}` stands for the values of `others[0]`. */
  frame: string;
  others: F[][];
}

interface Entry {
  language: LanguageCode;
  predicate: Predicate;
  value?: string;
  others: Predicate[];
  frame: string;
}

/** Stored phrasings come with every request, as the same objects. */
const entries = new WeakMap<UserPhrasing, Entry>();

function entryOf(phrasing: UserPhrasing): Entry {
  const { predicate, value, with: others = [], template } = phrasing;
  const roles = new Map([
    ...others.map((name, index) => [name, `with${index}`] as const),
    ["subject", "s"],
    ["object", "o"],
  ]);
  const frame = template.trim().normalize("NFC").replace(/(?<!\.)\.$/, "")
    .replace(SLOT, (_, slot) => roles.has(slot) ? `{${roles.get(slot)}}` : `｛${slot}｝`)
    // The user's article agrees with the value, and is not said twice.
    .replace(/(?<=^| )an? \{(?=o|with)/g, "{a ").replace(
      /(?<=^| )[Tt]he \{(?=[so]\}|with)/g,
      "the {bare ",
    );
  return {
    language: languageOfPhrasing(phrasing),
    predicate: parsePredicate(predicate),
    value: value === undefined ? undefined : valueKey(value),
    others: others.map((name) => parsePredicate(name)),
    frame,
  };
}

/** Its own spelling, and then any other of its concept. */
const keysOf = ({ key, sentKey = key, concepts }: Predicate) => [
  ...new Set([key, sentKey]),
  ...concepts.length === 1 ? [`concept ${concepts[0].id}`] : [],
];

export class Phrasebook {
  readonly #entries = new Map<string, Entry[]>();

  constructor(phrasings: UserPhrasing[], language: LanguageCode) {
    for (const phrasing of phrasings.toReversed()) {
      const entry = entries.get(phrasing) ??
        entries.set(phrasing, entryOf(phrasing)).get(phrasing)!;
      for (const key of entry.language === language ? keysOf(entry.predicate) : []) {
        (this.#entries.get(key) ?? this.#entries.set(key, []).get(key)!).push(entry);
      }
    }
  }

  /** The phrasings of one subject's facts. One that states more wins, and then the latest given. */
  match<F extends Fact>(facts: F[]): Map<F, Phrased<F>> {
    const found = new Map<F, Phrased<F>>();
    if (this.#entries.size === 0) return found;
    const byKey = Map.groupBy(
      facts.flatMap((f) => keysOf(f.predicate).map((key) => ({ key, f }))),
      ({ key }) => key,
    );
    const factsOf = (predicate: Predicate) =>
      keysOf(predicate).map((key) => byKey.get(key)).find(Boolean)?.map(({ f }) => f) ?? [];
    const candidates = facts.flatMap((fact) => {
      const { source, value } = fact.object;
      const spellings = [source, value.type === "flag" ? value.on : spellValue(value, "en")].map(
        valueKey,
      );
      return keysOf(fact.predicate).flatMap((key) => this.#entries.get(key) ?? [])
        .filter((entry) => entry.value === undefined || spellings.includes(entry.value))
        .map((entry) => ({ fact, entry, rank: 2 * entry.others.length + (entry.value ? 1 : 0) }));
    }).sort((a, b) => b.rank - a.rank);
    const taken = new Map<F, Entry>();
    for (const { fact, entry } of candidates) {
      const others = entry.others.map(factsOf);
      const isFree = (other: F) => !found.has(other) && (taken.get(other) ?? entry) === entry;
      if (found.has(fact) || taken.has(fact)) continue;
      if (!others.every((group) => group.length > 0 && group.every(isFree))) continue;
      found.set(fact, { frame: entry.frame, others });
      for (const other of others.flat()) taken.set(other, entry);
    }
    return found;
  }
}
