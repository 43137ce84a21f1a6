/** Everyday ways to ask for a family of fields, which share no word with them: "how cold". */
import { LRUCache } from "lru-cache";
import data from "./associations.json" with { type: "json" };
import { type Field, WEIGHTS } from "./cues.ts";
import type { Query } from "./question.ts";
import { isKorean, stemsOf, type Token } from "./tokens.ts";
import { isStop } from "./words.ts";

export interface Family {
  /** Words of a field's name, `-장` for a Korean head, or a trait such as `:money`. */
  names: string[];
  asks: string[];
  opposites: Family[];
}

const FAMILIES: Family[] = Object.entries(data.groups).map(([names, asks]) => (
  { names: names.split(", "), asks: asks.split(", "), opposites: [] }
));
for (const pair of data.opposites) {
  const [one, other] = pair.map((name) => FAMILIES.find(({ names }) => names[0] === name)!);
  one.opposites.push(other);
  other.opposites.push(one);
}

export const TYPES = FAMILIES.filter(({ names }) => names[0].startsWith(":"));
/** These name a field only by themselves. */
const BARE = /^(to|on|from)$/;

/** By its first stem, or its first syllable. A family's own names ask for it too. */
const ASKS = Map.groupBy(
  FAMILIES.flatMap((family) =>
    [...family.names.filter((name) => !/^[-:]/.test(name) && !BARE.test(name)), ...family.asks]
      .map((phrase) => ({ family, phrase }))
  ),
  ({ phrase }) => isKorean(phrase) ? phrase[0] : phrase[0] === "?" ? phrase : stemsOf(phrase)[0],
);

/** The tokens that spell a phrase. `깎-` is any Korean word that starts so. */
function placesOf(phrase: string, tokens: Token[]): number[] {
  const where = (test: (token: Token) => boolean) =>
    tokens.some(test) ? [...tokens.keys()].filter((at) => test(tokens[at])) : [];
  if (phrase.endsWith("-")) return where(({ text }) => text.startsWith(phrase.slice(0, -1)));
  if (phrase.startsWith("?")) return where(({ stem }) => stem === phrase);
  const stems = stemsOf(phrase);
  if (isKorean(phrase) && phrase.length > 1 && !phrase.includes(" ")) {
    // 얼마 asks a price, and 얼마나 a degree.
    return where(({ text }) => text.includes(phrase) && !text.includes(`${phrase}나`));
  }
  if (!stems.every((stem) => tokens.some((token) => token.stem === stem))) return [];
  return where(({ stem }) => stems.includes(stem));
}

/** The tokens that ask for a family, and those of them that are one of its names. */
export interface Places {
  all: number[];
  names: number[];
}

const asked = new WeakMap<Query, Map<Family, Places>>();

export function familiesAsked(query: Query): Map<Family, Places> {
  if (asked.has(query)) return asked.get(query)!;
  const { tokens } = query;
  const words = tokens.flatMap(({ stem, text }) => isKorean(text) ? [stem, ...text] : stem);
  const found = new Map<Family, Places>();
  for (const { family, phrase } of [...new Set(words)].flatMap((word) => ASKS.get(word) ?? [])) {
    const places = placesOf(phrase, tokens);
    if (places.length === 0) continue;
    const { all, names } = found.get(family) ??
      found.set(family, { all: [], names: [] }).get(family)!;
    all.push(...places);
    if (!family.asks.includes(phrase)) names.push(...places);
  }
  asked.set(query, found);
  return found;
}

/** `others` are the stems of its other names, and `korean` its concept's Korean noun. */
export function familiesNamed(key: string, others: string[][] = [], korean = ""): Family[] {
  const spellings = [key, korean].map((name) => name.replaceAll(" ", ""));
  const stems = [stemsOf(key), ...others];
  const isNamed = (name: string) => {
    if (name.startsWith(":")) return false;
    if (name.startsWith("-")) return key.endsWith(name.slice(1));
    if (isKorean(name) && name.length > 1) return spellings.some((each) => each.includes(name));
    if (BARE.test(name)) return key === name;
    const wanted = stemsOf(name);
    return stems.some((own) => wanted.every((stem) => own.includes(stem)));
  };
  return FAMILIES.filter(({ names }) => names.some(isNamed));
}

const members = new LRUCache<string, Family[]>({ max: 5_000 });

export function familiesOf({ fact: { predicate }, sense, cues, traits }: Field): Family[] {
  const key = [...predicate.words, predicate.unit ?? ""].join(" ").trim();
  const id = `${key}/${sense?.noun}`;
  if (!members.has(id)) {
    const named = cues.filter(({ weight }) => weight === WEIGHTS.name).map(({ stems }) => stems);
    members.set(id, familiesNamed(key, named, sense?.noun[1]));
  }
  return [...members.get(id)!, ...TYPES.filter(({ names }) => traits.has(names[0].slice(1)))];
}

/** "When does it end?" is not answered by a start, nor "the next visit" by the last one. */
export function isOpposite(query: Query, field: Field): boolean {
  const [asked, own] = [familiesAsked(query), familiesOf(field)];
  const isSaid = (family: Family) =>
    asked.get(family)?.all.some((at) => !isStop(query.tokens[at].stem));
  // Opening hours have both ends.
  return !field.traits.has("hours") &&
    own.some((family) =>
      !asked.has(family) && family.opposites.some((other) => !own.includes(other) && isSaid(other))
    );
}
