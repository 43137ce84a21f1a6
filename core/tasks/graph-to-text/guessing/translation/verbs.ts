/** English verbs and adjectives in Korean, and back. */
import lists from "./english.json" with { type: "json" };

export interface KoreanVerb {
  stem: string;
  /** The particle of what is the English verb's object, or follows the preposition of its entry. */
  particle?: string;
}

/** An entry is a dictionary form, after its particle and `+` unless that is 을. */
function table(entries: Record<string, string>): Map<string, KoreanVerb> {
  return new Map(
    Object.entries(entries).map(([english, korean]) => {
      const [verb, particle] = korean.split("+").toReversed();
      return [english, { stem: verb.slice(0, -1), particle }];
    }),
  );
}

export const VERBS = table(lists.verbs);
export const ADJECTIVES = table(lists.adjectives);

/** `승인` for `승인하`; undefined for a native verb. */
export const nounOfStem = (stem: string): string | undefined =>
  /^(\S{2,})(?<![아어워])[하되]$/.exec(stem)?.[1];

const VERBAL_NOUNS = new Set([...VERBS.values()].flatMap(({ stem }) => nounOfStem(stem) ?? []));

export const isVerbalNoun = (noun: string): boolean => VERBAL_NOUNS.has(noun);
