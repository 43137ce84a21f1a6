/** What the lexicon knows of common values, by their English or Korean spelling. */
import type { ClassEntry, PlaceEntry, StateEntry } from "./entry.ts";
import { spellingKey } from "./spelling.ts";
import classes from "./values/classes.json" with { type: "json" };
import places from "./values/places.json" with { type: "json" };
import states from "./values/states.json" with { type: "json" };

/** Looks entries up by any of their spellings, of which the first entry keeps a shared one. */
function finder<Entry>(file: object, spellings: (entry: Entry) => string[]) {
  let index: Map<string, [string, Entry]> | undefined;
  const entries = Object.entries(file) as [string, Entry][];
  return (spelling: string): [string, Entry] | undefined => {
    index ??= new Map([
      ...entries.toReversed().flatMap((pair) =>
        spellings(pair[1]).map((name) => [spellingKey(name), pair] as const)
      ),
      ...entries.map((pair) => [spellingKey(pair[0]), pair] as const),
    ]);
    return index.get(spellingKey(spelling));
  };
}

export interface Class {
  en: string;
  ko: string;
  kind: string;
  flags: string[];
}

const findClass = finder<ClassEntry | string>(
  classes,
  (entry) => typeof entry === "string" ? [] : [entry[0]],
);
const findPlace = finder<PlaceEntry>(places, ({ ko, names = [] }) => [ko, ...names]);
const findState = finder<StateEntry>(states, ({ names = [] }) => names);

export function classNamed(spelling: string): Class | undefined {
  const found = findClass(spelling);
  if (found === undefined) return undefined;
  const [en, entry] = found;
  if (typeof entry === "string") return classNamed(entry);
  const [ko, kind, ...flags] = entry;
  return { en, ko, kind, flags };
}

export function placeNamed(spelling: string): PlaceEntry & { en: string } | undefined {
  const found = findPlace(spelling);
  return found && { ...found[1], en: found[0] };
}

let adjectives: Map<string | undefined, PlaceEntry> | undefined;

export function placeOfAdjective(adjective: string): PlaceEntry | undefined {
  adjectives ??= new Map(
    Object.values<PlaceEntry>(places).toReversed().map((place) => [place.adjective, place]),
  );
  return adjectives.get(adjective);
}

export const stateNamed = (spelling: string): StateEntry | undefined => findState(spelling)?.[1];

/** Gives a common value in English and in Korean. */
export type Terms = (spelling: string) => [en: string, ko: string] | undefined;

let terms: Promise<Terms> | undefined;

/** Only a request that translates needs this, the largest file. */
export function loadTerms(): Promise<Terms> {
  return terms ??= import("./values/terms.json", { with: { type: "json" } })
    .then((file) => finder<string>(file.default, (ko) => [ko]));
}
