/** Turns the edges of a finished draft into facts about shared entities with typed values. */
import { type Draft, type Edge, isType, Node } from "./draft.ts";
import type { Entity, Fact, Qualifier } from "./graph.ts";
import { classWords } from "./constants.ts";
import { isWikiTitle, parseName, parseValue, plainName } from "./literal.ts";
import { Currencies } from "./money.ts";
import type { Predicate } from "./predicate.ts";
import { domainsOfRecord } from "./record-class.ts";
import { isBareNumber, scalarText } from "./quantity.ts";

/** Equal for two spellings of one name. */
export function identity({ value, source }: Entity): string {
  if (value.type !== "name") return source.trim();
  return (value.qualifier ? `${value.name} (${value.qualifier})` : value.name).normalize("NFC");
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

const LOOKS_DATED = /^([+-]?\d{4}([-./년]|$)|\d\d?:\d\d|[12]\d{9}(\d{3})?$)|^\w+ \w+,? \d{4}$/;

function predicateOf(draft: Draft, edge: Edge, isQualifier: boolean, domains: string[]): Predicate {
  const { subject, object } = edge;
  const isPart = !subject.named && subject.incoming.length > 0 && !isQualifier && !isType(edge);
  const text = object instanceof Node ? "" : `${object}`;
  const predicate = draft.predicate(edge, {
    isNumber: isBareNumber(object),
    // Four digits under `total` must not make it `total_date`, nor ten under `order`.
    isDated: LOOKS_DATED.test(text) &&
      (!isBareNumber(object) || /(ed|at|on|date|time)$/.test(edge.field)),
    parent: isPart && subject.key?.length ? subject.key : undefined,
    noun: subject.noun,
  });
  const sentKey = edge.sent && draft.predicate(draft.key(edge.sent)).key;
  return subject.isRecord
    ? { ...predicate, isColumn: true, isListed: edge.isListed, sentKey, domains }
    : predicate;
}

export function factsOf(draft: Draft): Fact[] {
  const edges = draft.edges.filter((edge) => !edge.isGone).sort((a, b) => a.order - b.order);
  const amongTitles = edges.some(({ subject, object }) =>
    [subject, object].some((term) =>
      term instanceof Node ? isWikiTitle(term.label ?? "") : term === `${term}` && isWikiTitle(term)
    )
  );
  const names = new Map<string, Entity>();
  const ofNodes = new Map<Node, Entity>();
  const currencies = new Currencies();

  function shared(entity: Entity): Entity {
    // Two facts that share a number or a date are not thereby about one thing.
    if (entity.value.type !== "name") return entity;
    const name = identity(entity);
    return names.get(name) ?? names.set(name, entity).get(name)!;
  }

  function entityOf(node: Node): Entity {
    const { label, named = { source: "", value: { type: "node" } }, noun } = node;
    if (!ofNodes.has(node)) {
      ofNodes.set(
        node,
        label === undefined
          ? { ...named, noun, isBlank: true, isRecord: node.isRecord }
          : shared({ source: label, value: parseName(label, amongTitles) }),
      );
    }
    return ofNodes.get(node)!;
  }

  function read(edge: Edge, isQualifier: boolean): Qualifier {
    const predicate = predicateOf(draft, edge, isQualifier, domainsOfRecord(edge.subject));
    if (edge.object instanceof Node) return { predicate, object: entityOf(edge.object) };
    const source = scalarText(edge.object);
    if (edge.names) return { predicate, object: { source, value: plainName(source.trim()) } };
    const value = edge.value ??
      (isType(edge)
        ? plainName(/\s/.test(source) ? source : classWords(source))
        : parseValue(source, amongTitles, predicate, currencies.measureOf(edge, predicate)));
    return { predicate, object: shared({ source, value }) };
  }

  const all = edges.map((edge) => {
    const subject = entityOf(edge.subject);
    const fact: Fact = { subject, ...read(edge, false), triples: [] };
    const qualifiers = edge.qualifiers.map((qualifier) => read(qualifier, true));
    if (qualifiers.length > 0) fact.qualifiers = qualifiers;
    if (edge.names) fact.names = true;
    return fact;
  });
  currencies.dropUsed(draft);

  const numbers = new Map([...ofNodes.values()].map((entity, number) => [entity, number]));
  const keyOf = (
    { predicate, object }: Qualifier,
  ) => [predicate.key, numbers.get(object) ?? object.value];
  const facts = new Map<string, Fact>();
  all.forEach((fact, at) => {
    if (edges[at].isGone) return;
    const key = JSON.stringify([
      numbers.get(fact.subject),
      keyOf(fact),
      fact.qualifiers?.map(keyOf),
    ]);
    // A copy keeps the two roles apart when an entity is related to itself.
    if (fact.object === fact.subject) fact.object = { ...fact.object };
    if (!facts.has(key)) facts.set(key, fact);
    facts.get(key)!.triples.push(...edges[at].indexes.sort((a, b) => a - b));
  });
  keepNeededQualifiers([...names.values()]);
  return [...facts.values()];
}
