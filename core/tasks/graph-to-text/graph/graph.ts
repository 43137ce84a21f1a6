/** Turns triples as they were sent into facts about shared entities. */
import type { Triple } from "../../../formats/examples.ts";
import type { Input } from "../schemas.ts";
import { parsePredicate, type Predicate } from "./predicate.ts";
import { isWikiTitle, parseValue, type Value } from "./value.ts";

export interface Entity {
  /** As it was sent. */
  source: string;
  value: Value;
  /** Stands for the name in a graph whose names were removed. */
  hash?: number;
  /** The class that keys suggest: "order" for `order_id`, `orders` or `주문번호`. */
  noun?: string;
}

export interface Qualifier {
  predicate: Predicate;
  object: Entity;
}

export interface Fact {
  subject: Entity;
  predicate: Predicate;
  object: Entity;
  /** Indexes of the triples or leaves that state it. A link inside a record has none. */
  triples: number[];
  qualifiers?: Qualifier[];
  /** Its value gave the subject its name. */
  names?: true;
}

/** Every index of the input is in one fact, or in `unstated`. */
export interface Graph {
  facts: Fact[];
  unstated: { index: number; reason: "empty" | "housekeeping" | "implied" }[];
  /** For a record, the JSON pointer of each leaf. */
  fields?: string[];
}

export function readInput({ triples = [] }: Input): Graph {
  const asText = triples.map((triple) => ({ ...triple, object: String(triple.object) }));
  return { facts: readGraph(asText), unstated: [] };
}

/** Equal for two spellings of one name. */
export function identity({ value, source }: Entity): string {
  if (value.type !== "name") return source.trim();
  return (value.qualifier ? `${value.name} (${value.qualifier})` : value.name).normalize("NFC");
}

export function readGraph(triples: Triple[]): Fact[] {
  const amongTitles = triples.some((t) => isWikiTitle(t.subject) || isWikiTitle(t.object));
  const subjects = new Set(triples.map((triple) => triple.subject));
  const names = new Map<string, Entity>();
  const facts = new Map<string, Fact>();

  function entity(source: string, predicate?: Predicate): Entity {
    const value = parseValue(source, amongTitles, subjects.has(source) ? undefined : predicate);
    const found = { source, value };
    // Two facts that share a number or a date are not thereby about one thing.
    if (value.type !== "name") return found;
    const name = identity(found);
    if (!names.has(name)) names.set(name, found);
    return names.get(name)!;
  }

  triples.forEach((triple, index) => {
    const predicate = parsePredicate(triple.predicate);
    const subject = entity(triple.subject);
    const named = entity(triple.object, predicate);
    // A copy keeps the two roles apart when an entity is related to itself.
    const object = named === subject ? { ...named } : named;
    const key = JSON.stringify([identity(subject), predicate.key, identity(object)]);
    if (!facts.has(key)) facts.set(key, { subject, predicate, object, triples: [] });
    facts.get(key)!.triples.push(index);
  });
  keepNeededQualifiers([...names.values()]);
  return [...facts.values()];
}

/** `Mercury_(planet)` reads `Mercury`, unless the graph has another Mercury. */
function keepNeededQualifiers(entities: Entity[]): void {
  const named = entities.map(({ value }) => value).filter((value) => value.type === "name");
  for (const namesakes of Map.groupBy(named, (value) => value.name).values()) {
    for (const value of namesakes.length > 1 ? namesakes : []) {
      if (value.qualifier) value.name += ` (${value.qualifier})`;
      value.qualifier = undefined;
    }
  }
}

export function entitiesOf(facts: Fact[]): Entity[] {
  return [...new Set(facts.flatMap((fact) => [fact.subject, fact.object]))];
}

/** Two values of one property, which a list can state together. */
export function areSiblings(one: Fact, other: Fact | undefined): boolean {
  return one.subject === other?.subject && one.predicate.key === other.predicate.key;
}

/** How a fact hangs on the one before it. */
export function connection(previous: Fact | undefined, fact: Fact): string {
  if (previous === undefined) return "first";
  if (areSiblings(previous, fact)) return "sibling";
  if (fact.subject === previous.subject) return "same-subject";
  if (fact.subject === previous.object) return "chain";
  if (fact.object === previous.subject) return "reverse-chain";
  return fact.object === previous.object ? "same-object" : "apart";
}
