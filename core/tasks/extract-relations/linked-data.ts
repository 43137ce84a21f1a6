/** An extraction as RDF. The mentions of one thing are one resource, under its fullest name. */
// @ts-types="@types/n3"
import { DataFactory, Writer } from "n3";
import type { Output } from "./schemas.ts";

const RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const RDFS = "http://www.w3.org/2000/01/rdf-schema#";

/** Letters stay readable, as an IRI allows. */
const escaped = (name: string) => name.normalize().replace(/[^\p{L}\p{N}]+/gu, encodeURIComponent);
const iri = (...parts: string[]) => `urn:ieum:${parts.map(escaped).join(":")}`;

function resourcesOf({ entities, triples }: Output) {
  const fullest = entities.map(({ entity }) => entities[entity]);
  const ids = fullest.map(({ type, text }) => iri("entity", type, text));
  const resources = new Map(fullest.map(({ text, type }, index) => [
    ids[index],
    { id: ids[index], label: text, type: iri("type", type), links: new Map<string, Set<string>>() },
  ]));
  for (const { head, predicate, tail } of triples) {
    const [{ links }, relation] = [resources.get(ids[head])!, iri("relation", predicate)];
    links.set(relation, (links.get(relation) ?? new Set<string>()).add(ids[tail]));
  }
  return [...resources.values()];
}

export function toTurtle(output: Output): Promise<string> {
  const { namedNode, literal } = DataFactory;
  const writer = new Writer({ prefixes: { rdfs: RDFS } });
  for (const { id, label, type, links } of resourcesOf(output)) {
    writer.addQuad(namedNode(id), namedNode(RDF_TYPE), namedNode(type));
    writer.addQuad(namedNode(id), namedNode(`${RDFS}label`), literal(label));
    for (const [relation, tails] of links) {
      for (const tail of tails) writer.addQuad(namedNode(id), namedNode(relation), namedNode(tail));
    }
  }
  return new Promise((resolve) => writer.end((_, turtle) => resolve(turtle!)));
}

export function toJsonLd(output: Output): string {
  return JSON.stringify({
    "@context": { label: `${RDFS}label` },
    "@graph": resourcesOf(output).map(({ id, label, type, links }) => ({
      "@id": id,
      "@type": type,
      label,
      ...Object.fromEntries(
        [...links].map(([relation, tails]) => [relation, [...tails].map((id) => ({ "@id": id }))]),
      ),
    })),
  });
}
