/** Removes the nodes that only give a record its shape, so that facts are about real things. */
import type { Entity, Fact } from "../graph/graph.ts";
import { valueType } from "../graph/spell.ts";
import { isA } from "../lexicon/kinds.ts";
import { classNamed } from "../lexicon/values.ts";
import { classGivenBy } from "./kinds.ts";
import type { Ledger } from "./ledger.ts";

const MAX_QUALIFIERS = 4;

const isNode = (entity: Entity) => entity.value.type === "node";
const conceptOf = ({ predicate }: Fact) => predicate.concepts.find((concept) => !concept.if);
const isTyping = (fact: Fact) => conceptOf(fact)?.id === "instance of";
const isIdle = (fact: Fact) => isTyping(fact) || conceptOf(fact)?.unstated !== undefined;

/** An offer's own parts are not those of the thing on offer, as its price and its validity are. */
const isOfOffer = (fact: Fact) =>
  valueType(fact.object.value) === "date" &&
    !/^(price valid until|valid from|valid until)$/.test(conceptOf(fact)?.id ?? "") ||
  /^(identity|naming|note|contact)$/.test(conceptOf(fact)?.topic ?? "note");

export function withoutShapeNodes(facts: Fact[], ledger: Ledger): Fact[] {
  const bySubject = Map.groupBy(facts, (fact) => fact.subject);
  const byObject = Map.groupBy(facts, (fact) => fact.object);
  const visited = new Set<Entity>();

  /** The node's facts, once the nodes under it are gone. */
  function tidy(subject: Entity): Fact[] {
    const own = bySubject.get(subject) ?? [];
    if (visited.has(subject)) return own;
    visited.add(subject);
    const siblings = Map.groupBy(own, (fact) => fact.predicate.key);
    const tidied = own.flatMap((link) =>
      isNode(link.object) && byObject.get(link.object)!.length === 1 && !visited.has(link.object)
        ? dissolve(link, siblings.get(link.predicate.key)!.length === 1)
        : link
    );
    bySubject.set(subject, tidied);
    return tidied;
  }

  /** What stands in the place of a link to a nameless node. */
  function dissolve(link: Fact, isOnly: boolean): Fact[] {
    const concept = conceptOf(link);
    if (concept?.unstated) return [link];
    const inner = tidy(link.object);
    const [idle, telling] = [inner.filter(isIdle), inner.filter((fact) => !isIdle(fact))];
    const replace = (replacement: Fact[], reason: "implied" | "empty" = "implied") => {
      bySubject.delete(link.object);
      ledger.omit(idle.filter(isTyping), reason);
      // Housekeeping moves up, to be counted with whatever hangs under it.
      const moved = idle.filter((fact) => !isTyping(fact));
      return [...replacement, ...moved.map((fact) => ({ ...fact, subject: link.subject }))];
    };
    if (telling.length === 0) {
      const [typing] = idle.filter((fact) =>
        classGivenBy(fact)?.flags.includes("implied") === false
      );
      if (typing && classGivenBy(typing)!.en !== concept?.noun[0]) return [link];
      ledger.omit([link], "empty");
      return replace([], "empty");
    }

    // A role or an order's line names one thing, and the rest qualifies the link to it.
    const isLabel = (fact: Fact) =>
      telling.length === 1 && /^(type|role|address)$/.test(fact.predicate.words.at(-1)!) &&
      !concept?.group && (fact.object.value.type !== "address" || isA(concept?.object, "place"));
    const heads = telling.filter((fact) =>
      !isNode(fact.object) && /^(name|numbered|address)$/.test(fact.object.value.type) &&
      (fact.predicate.key === link.predicate.key || isLabel(fact) ||
        concept && conceptOf(fact) === concept ||
        !concept?.group && isA(conceptOf(fact)?.object, "product"))
    );
    const qualifiers = telling.filter((fact) => fact !== heads[0]);
    if (
      heads.length === 1 && qualifiers.length <= MAX_QUALIFIERS &&
      qualifiers.every(({ object }) => !bySubject.has(object))
    ) {
      const triples = [link, ...telling].flatMap((fact) => fact.triples);
      return replace([{ ...link, object: heads[0].object, qualifiers, triples }]);
    }

    if (!concept?.group || !isOnly) return [link];
    const isOffer = isA(classNamed(concept.noun[0])?.kind, "offer");
    const lifted = telling.filter((fact) => !isOffer || !isOfOffer(fact));
    const moved = lifted.map((fact) => ({ ...fact, subject: link.subject }));
    if (lifted.length < telling.length) {
      bySubject.set(link.object, inner.filter((fact) => !lifted.includes(fact)));
      return [...moved, link];
    }
    ledger.omit([link], "implied");
    return replace(moved);
  }

  /** A nameless page or envelope that only holds other things says nothing itself. */
  function isWrapper(subject: Entity): boolean {
    const telling = bySubject.get(subject)!.filter((fact) => !isIdle(fact));
    return isNode(subject) && !byObject.has(subject) && telling.length > 0 &&
      telling.every((fact) => bySubject.has(fact.object) && (conceptOf(fact)?.group ?? false));
  }

  const subjects = [...bySubject.keys()];
  for (const subject of subjects.filter(isWrapper)) {
    const own = bySubject.get(subject)!;
    const isKept = (fact: Fact) => conceptOf(fact)?.unstated !== undefined;
    ledger.omit(own.filter((fact) => !isKept(fact)), "implied");
    bySubject.set(subject, own.filter(isKept));
  }
  for (const subject of subjects.filter((subject) => !byObject.has(subject))) tidy(subject);
  for (const subject of subjects) tidy(subject);
  return [...bySubject.values()].flat();
}
