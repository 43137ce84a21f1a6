/** Finds the concepts that a predicate may mean. */
import pluralize from "pluralize";
import bookings from "./concepts/bookings.json" with { type: "json" };
import commerce from "./concepts/commerce.json" with { type: "json" };
import core from "./concepts/core.json" with { type: "json" };
import employment from "./concepts/employment.json" with { type: "json" };
import general from "./concepts/general.json" with { type: "json" };
import health from "./concepts/health.json" with { type: "json" };
import organisations from "./concepts/organisations.json" with { type: "json" };
import people from "./concepts/people.json" with { type: "json" };
import places from "./concepts/places.json" with { type: "json" };
import rare from "./concepts/rare.json" with { type: "json" };
import science from "./concepts/science.json" with { type: "json" };
import support from "./concepts/support.json" with { type: "json" };
import works from "./concepts/works.json" with { type: "json" };
import type { Concept, ConceptEntry } from "./entry.ts";
import { spellingKey } from "./spelling.ts";

export const CONCEPT_FILES: Record<string, unknown> = {
  core,
  general,
  people,
  organisations,
  places,
  works,
  science,
  commerce,
  bookings,
  employment,
  support,
  health,
  rare,
};

let index: Map<string, Concept[]> | undefined;

export function allConcepts(): Concept[] {
  return Object.values(CONCEPT_FILES).flatMap((file) =>
    Object.entries(file as Record<string, ConceptEntry>).map(([id, entry]) => ({ ...entry, id }))
  );
}

/** A noun is a spelling too, but only where no concept has it as an id or a name. */
function buildIndex(): Map<string, Concept[]> {
  const concepts = allConcepts();
  const built = new Map<string, Concept[]>();
  const add = (key: string, concept: Concept) => {
    const found = built.get(key) ?? built.set(key, []).get(key)!;
    if (!found.includes(concept)) found.push(concept);
  };
  for (const concept of concepts) {
    for (const name of [concept.id, ...concept.names ?? []]) add(spellingKey(name), concept);
  }
  for (const concept of concepts) {
    for (const key of concept.noun.map(spellingKey)) {
      if (built.get(key)?.every((other) => other.if) ?? true) add(key, concept);
    }
  }
  for (const found of built.values()) found.sort((a, b) => Number(!a.if) - Number(!b.if));
  return built;
}

let order: Map<string, number> | undefined;

/** A concept's place in its file, which is the order in which such facts are told. */
export function orderOf(id: string | undefined): number {
  order ??= new Map(
    Object.values(CONCEPT_FILES).flatMap((file) => Object.keys(file as object)).map((
      id,
      at,
    ) => [id, at]),
  );
  return order.get(id!) ?? order.size;
}

/** The spellings that mean the same as `words`, nearest first. */
function* variants(words: string[], isDated: boolean): Generator<string[]> {
  yield words;
  const [first, last] = [words[0], words.at(-1)!];
  const singular = pluralize.singular(last);
  if (singular !== last) yield words.with(-1, singular);
  if (words.length > 1 && /^(has|is)$/.test(first) && !/^(of|by|to|in)$/.test(last)) {
    yield* variants(words.slice(1), isDated);
  }
  if (words.length > 1 && first === "is") yield words.slice(1);
  if (words.length > 1 && singular === "name") yield words.slice(0, -1);
  if (!isDated) return;
  const stem = words.filter((word, at) =>
    !(word === "date" && at === 0) && !(at > 0 && /^(at|on|date|time|datetime|utc)$/.test(word))
  );
  for (const end of stem.length > 0 ? ["at", "on", "date"] : []) yield [...stem, end];
  if (stem.length > 0) yield ["date", ...stem];
}

/** Those with a condition come first. `isDated` says that the value is a date or a time. */
export function conceptsNamed(words: string[], isDated = false): Concept[] {
  if (words.length === 0) return [];
  index ??= buildIndex();
  const lowered = words.map((word) => word.toLowerCase());
  const found = [...variants(lowered, isDated)]
    .flatMap((variant) => index!.get(spellingKey(variant.join(""))) ?? []);
  return [...new Set(found)];
}
