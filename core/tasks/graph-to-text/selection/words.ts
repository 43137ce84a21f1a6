/** How much a word says, and which words mean the same. */
import { allConcepts } from "../lexicon/concepts.ts";
import data from "./questions.json" with { type: "json" };
import { isKorean, stemSet, stemsOf } from "./tokens.ts";

export interface Want {
  /** Nouns that ask for this type, as "date" asks when. */
  nouns?: string[];
  /** An answer has one of these traits, and none of `rejects`. */
  fits?: string[];
  rejects?: string[];
  /** The traits of what a bare question means, likeliest first. */
  usual?: string[][];
  /** Words that do not stand for the subject here: the cost of delivery is not the order's. */
  literal?: string[];
  /** Only a concept that lists the question word answers it. */
  needsCue?: boolean;
  /** A name may answer it even if it does not fit: `어디서 만들어요?` asks for a company. */
  loose?: boolean;
  /** The answer must account for every word. */
  strict?: boolean;
}

export const WANTS: Record<string, Want> = data.wants;

const NOUN_WANTS = new Map(
  Object.entries(WANTS).flatMap(([want, { nouns = [] }]) =>
    [...stemSet(nouns)].map((stem) => [stem, want])
  ),
);
const STOPS = new Set([...stemSet(data.stops), ...data.stopVerbs]);
const LIGHT = new Set([...stemSet(data.light), ...data.lightVerbs, ...NOUN_WANTS.keys()]);
const TOPICAL = stemSet(
  allConcepts().flatMap((concept) => [concept, ...concept.senses ?? []])
    .flatMap(({ noun = [], asks = [] }) => [...noun, ...asks]),
);

const GROUPS = new Map<string, number[]>();
data.synonyms.forEach((words, group) => {
  for (const word of words) {
    const stems = stemsOf(word);
    if (stems.length === 1) GROUPS.set(stems[0], [...GROUPS.get(stems[0]) ?? [], group]);
  }
});

export const wantOfNoun = (stem: string): string | undefined => NOUN_WANTS.get(stem);

/** Says nothing of which fact is meant. */
export const isStop = (stem: string) => STOPS.has(stem) || /^[?,;!.]/.test(stem);

/** May point to a fact, but is as often only a way of speaking: "get", "take". */
export const isLight = (stem: string) => LIGHT.has(stem);

/** Some concept is asked for by it. */
export const isTopical = (stem: string) => TOPICAL.has(stem);

const SYNONYM = 0.8;
const MIN_SHARED_LETTERS = 4;

/** 1 for the same stem, less for a synonym or a derived word, 0 for another word. */
export function likeness(one: string, other: string): number {
  if (one === other) return 1;
  const groups = GROUPS.get(other);
  if (groups && GROUPS.get(one)?.some((group) => groups.includes(group))) return SYNONYM;
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  if (!long.includes(short)) return 0;
  const isDerived = isKorean(short)
    ? short.length > 1 && !isTopical(long)
    : short.length >= MIN_SHARED_LETTERS && long.startsWith(short) && !/\d/.test(short) &&
      !GROUPS.has(long) &&
      (isTopical(long)
        ? short.length > MIN_SHARED_LETTERS && long.length - short.length < 4
        : true);
  return isDerived ? SYNONYM : 0;
}

export function bestLikeness(stems: Iterable<string>, stem: string): number {
  let most = 0;
  for (const other of stems) most = Math.max(most, likeness(other, stem));
  return most;
}
