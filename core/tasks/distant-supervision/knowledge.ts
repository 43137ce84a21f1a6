/** A knowledge base, indexed by the names of its things and by pairs of them. */
import type { Triple } from "../../formats/examples.ts";
import { iriName, isIri, wikidataProperty } from "../../formats/iri.ts";
import { namingRole } from "../../formats/rdf.ts";
import { languageOf } from "../../text/language.ts";
import { Gazetteer } from "./gazetteer.ts";

const TYPE = /^(http:\/\/www\.w3\.org\/1999\/02\/22-rdf-syntax-ns#type|rdf:type)$/;
/** Classes that everything is in, and predicates that describe rather than relate. */
const VOCABULARY = /^http:\/\/www\.w3\.org\/(2000\/01\/rdf-schema|2002\/07\/owl)#/;

const spoken = (term: string) => iriName(term).replaceAll("_", " ").trim();

export class Knowledge {
  readonly gazetteer = new Gazetteer();
  readonly things: { id: string; type?: string }[] = [];
  /** By head, then by tail. */
  readonly #facts = new Map<number, Map<number, string[]>>();

  constructor(triples: Triple[]) {
    const labels = new Map<string, string>();
    const numbers = new Map<string, number>();
    const named = (term: string) =>
      (labels.get(term) ?? labels.get(wikidataProperty(term)) ?? iriName(term)).normalize();
    const numberOf = (term: string) =>
      numbers.get(term) ?? numbers.set(term, this.things.push({ id: term }) - 1).get(term)!;
    const roles = Map.groupBy(
      triples,
      ({ predicate }) =>
        namingRole(predicate)
          ? "name"
          : TYPE.test(predicate)
          ? "type"
          : VOCABULARY.test(predicate)
          ? "none"
          : "fact",
    );

    for (const { subject, predicate, object } of roles.get("name") ?? []) {
      if (namingRole(predicate) !== "label") continue;
      // The default models' relations have English names in both languages.
      const old = labels.get(subject);
      if (!old || languageOf(old) === "ko" && languageOf(object) === "en") {
        labels.set(subject, object);
      }
    }
    for (const { subject, predicate, object } of roles.get("fact") ?? []) {
      const [head, tail, label] = [
        numberOf(subject),
        numberOf(object),
        named(predicate).slice(0, 500),
      ];
      const tails = this.#facts.get(head) ?? this.#facts.set(head, new Map()).get(head)!;
      if (!this.labelsOf(head, tail).includes(label)) {
        tails.set(tail, [...this.labelsOf(head, tail), label]);
      }
    }
    for (const { subject, object } of roles.get("type") ?? []) {
      const thing = this.things[numbers.get(subject) ?? -1];
      if (thing && !VOCABULARY.test(object)) thing.type ??= named(object).slice(0, 100);
    }

    for (const { subject, object } of roles.get("name") ?? []) {
      if (numbers.has(subject)) this.gazetteer.add(object, numbers.get(subject)!);
    }
    for (const [term, thing] of numbers) {
      // The IRI of a thing that has a label is often a mere number.
      if (term.startsWith("_:") || isIri(term) && labels.has(term)) continue;
      this.gazetteer.add(spoken(term), thing);
      // As in `Mercury (planet)`.
      if (term.endsWith(")")) this.gazetteer.add(spoken(term).replace(/ \([^()]*\)$/, ""), thing);
    }
  }

  get hasFacts(): boolean {
    return this.#facts.size > 0;
  }

  labelsOf(head: number, tail: number): string[] {
    return this.#facts.get(head)?.get(tail) ?? [];
  }
}
