/** Infers what kind of thing each entity is. A doubtful kind is left unset. */
import type { Entity, Fact } from "../graph/graph.ts";
import { usualConcept } from "../graph/predicate.ts";
import { isA, isKind } from "../lexicon/kinds.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { type Class, classNamed, placeNamed } from "../lexicon/values.ts";
import { classOf } from "./classes.ts";

/** The class that a fact puts its subject in. */
export function classGivenBy({ predicate, object: { value } }: Fact): Class | undefined {
  const id = predicate.concepts[0]?.id;
  return value.type === "name" && (id === "instance of" || id === "type")
    ? classOf(value.name)
    : undefined;
}

/** The class that an entity's key or its name states: `order_id`, "Order 1042", "상품 A". */
export function classInName({ noun, value }: Entity): Class | undefined {
  if (value.type === "numbered") return classNamed(value.noun[0]);
  if (noun !== undefined) return classOf(noun);
  if (value.type !== "name") return undefined;
  const label = /^(\p{L}[\p{L} ]*?) #?(?:[A-Z]|[A-Z-]*\d[\w-]*)$/u.exec(value.name)?.[1];
  return label === undefined ? undefined : classNamed(label);
}

/** Many surnames are also classes (Park, Hall, King), and a title may end in any noun. */
function kindByName({ value }: Entity): string | undefined {
  if (value.type !== "name") return undefined;
  const words = value.name.split(" ");
  if (words.length > 1 && references.titles.includes(words[0].toLowerCase().replace(".", ""))) {
    return "person";
  }
  const head = words.length > 1 ? classOf(value.name) : undefined;
  const isSurname = words.length < 4 &&
    references.classSurnames.includes(words.at(-1)!.toLowerCase());
  const isSure = head && !isSurname && (value.name.includes(" of ") ||
    ["organisation", "place", "event"].some((kind) => isA(head.kind, kind)));
  if (isSure) return head.kind;
  return /\d/.test(value.name) ? "thing" : undefined;
}

/** Chad and Georgia are places only where something else shows it. */
function kindOfPlace({ value }: Entity, kind?: string): string | undefined {
  const place = value.type === "name" ? placeNamed(value.name) : undefined;
  if (!place || !kind && references.givenNamePlaces.includes(place.en)) return undefined;
  return place.adjective && !place.ko.endsWith("주") || place.ended ? "country" : "place";
}

const AGENT_TOPICS = new Set(["making", "cast", "parties", "family"]);

/** The kind with the most votes, counting those for a broader kind. */
function elect(votes: string[] = []): string | undefined {
  const counts = Map.groupBy(votes, (kind) => kind);
  const support = (kind: string) =>
    counts.entries().reduce((sum, [other, { length }]) => sum + (isA(kind, other) ? length : 0), 0);
  return [...counts.keys()].map((kind) => ({ kind, support: support(kind) }))
    .sort((a, b) => b.support - a.support)[0]?.kind;
}

export function inferKinds(facts: Fact[]): Map<Entity, string | undefined> {
  const [stated, asSubject, asObject, hinted] = [0, 1, 2, 3].map(() => new Map<Entity, string[]>());
  const vote = (votes: Map<Entity, string[]>, entity: Entity, kind?: string) => {
    if (isKind(kind)) (votes.get(entity) ?? votes.set(entity, []).get(entity)!).push(kind);
  };
  for (const fact of facts) {
    const concept = fact.predicate.concepts.find((concept) => !concept.if);
    const isLoose = concept?.id === "type";
    vote(isLoose ? asSubject : stated, fact.subject, classGivenBy(fact)?.kind);
    // A column's name has too many senses for one to show what a record is, unless it is a person.
    const isSure = !fact.predicate.isColumn || concept?.topic === "birth" ||
      concept?.topic === "identity";
    vote(isSure ? asSubject : hinted, fact.subject, concept?.about);
    vote(asObject, fact.object, concept?.object);
    // A series has a cast too, and the same words suit it.
    const isFilmed = references.filmCues.includes(fact.predicate.key) ||
      /^(genre|color)$/.test(concept?.id ?? "") &&
        / film$|^(black-and-white|color)$/.test(fact.object.source);
    if (isFilmed && !fact.subject.isBlank) vote(asSubject, fact.subject, "film");
  }
  for (const [entity, hints] of hinted) {
    const kind = elect(hints)!;
    if (hints.filter((hint) => isA(kind, hint)).length > 1) vote(asSubject, entity, kind);
  }
  // Whatever is an instance of anything but "human" is no person.
  const classed = new Set(
    facts.filter(({ predicate }) => predicate.key === "instance of").map(({ subject }) => subject),
  );
  // An author or a customer is no place, whatever the name. A party to a treaty may be.
  const agents = new Set(
    facts.filter(({ subject, predicate }) => {
      const topic = usualConcept(predicate)?.topic ?? "";
      return AGENT_TOPICS.has(topic) && (subject.isBlank || topic !== "parties");
    }).map((
      { object },
    ) => object),
  );
  const kinds = new Map<Entity, string | undefined>();
  for (const entity of facts.flatMap(({ subject, object }) => [subject, object])) {
    if (kinds.has(entity)) continue;
    const [own, given] = [elect(asSubject.get(entity)), elect(asObject.get(entity))];
    const evidence = [elect(stated.get(entity)), classInName(entity)?.kind, own, given];
    // The best evidence decides, and the rest may only narrow it.
    const kind = evidence.reduce((best, next) => best && !isA(next, best) ? best : next ?? best);

    const place = isA(kind, "place") || kind === undefined && !agents.has(entity)
      ? kindOfPlace(entity, kind)
      : undefined;
    const guessed = kindByName(entity);
    kinds.set(
      entity,
      (kind === "place" ? place : kind) ?? place ?? kind ?? guessed ??
        (classed.has(entity) ? "thing" : undefined),
    );
  }
  return kinds;
}
