/** Turns RDF statements into triples that name things as people do. */
import type { Quad, Term } from "n3";
import { iriName } from "../../../formats/iri.ts";
import { namingRole } from "../../../formats/rdf.ts";
import type { InputTriple } from "../schemas.ts";
import { TYPE } from "./draft.ts";
import { type LanguageCode, preferredTag } from "../languages.ts";
import { TripleWriter } from "./terms.ts";
import { Wikibase } from "./wikibase.ts";

const RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

const tagOf = ({ object }: Quad) => object.termType === "Literal" ? object.language : "";
const isLabel = ({ predicate, object }: Quad) =>
  object.termType === "Literal" && /\S/.test(object.value) &&
  namingRole(predicate.value) === "label";

/** Of one thing said in several languages, the best, with whatever has no language. */
function inLanguage(quads: Quad[], language: LanguageCode): Quad[] {
  const tag = preferredTag(quads.map(tagOf), language);
  return quads.filter((quad) => tagOf(quad) === tag || tagOf(quad) === "");
}

export function languageOfQuads(quads: Quad[]): LanguageCode {
  const isKorean = quads.some(({ object }) =>
    object.termType === "Literal" && /\p{Script=Hangul}/u.test(object.value)
  );
  return isKorean && !quads.some((quad) => /^en\b/.test(tagOf(quad))) ? "ko" : "en";
}

export function triplesOfQuads(all: Quad[], language: LanguageCode): InputTriple[] {
  const labels = new Map<string, string>();
  for (const [subject, quads] of Map.groupBy(all.filter(isLabel), (quad) => quad.subject.value)) {
    const tag = preferredTag(quads.map(tagOf), language);
    labels.set(subject, quads.find((quad) => tagOf(quad) === tag)!.object.value);
  }
  const groups = Map.groupBy(
    all.filter((quad) => !isLabel(quad)),
    (q) => `${q.subject.value} ${q.predicate.value}`,
  );
  const quads = [...groups.values()].flatMap((group) => inLanguage(group, language));
  const bySubject = Map.groupBy(quads, ({ subject }) => subject.value);
  const predicates = new Set(quads.map(({ predicate }) => predicate.value));
  const writer = new TripleWriter(labels);
  const wikibase = new Wikibase(bySubject, writer);

  const partOf = (cell: Term, part: string) =>
    groups.get(`${cell.value} ${RDF}${part}`)?.[0].object;
  const listed = new Set<string>();
  /** The members of a list, or else the term itself. */
  function membersOf(head: Term): Term[] {
    if (head.termType === "Literal" || !(partOf(head, "first") || head.value === `${RDF}nil`)) {
      return [head];
    }
    const members: Term[] = [];
    listed.clear();
    for (
      let cell: Term | undefined = head;
      cell && !listed.has(cell.value);
      cell = partOf(cell, "rest")
    ) {
      listed.add(cell.value);
      const member = partOf(cell, "first");
      if (member) members.push(member);
    }
    return members;
  }

  for (const quad of quads) {
    const { subject, predicate: { value: iri }, object } = quad;
    if (predicates.has(subject.value) || partOf(subject, "first") || wikibase.read(quad)) continue;
    const predicate = iri === `${RDF}type` ? TYPE : labels.get(iri) ?? iriName(iri);
    for (const member of membersOf(object)) {
      writer.add({
        subject: writer.name(subject),
        predicate,
        object: writer.object(member, predicate),
      });
    }
  }
  return writer.triples;
}
