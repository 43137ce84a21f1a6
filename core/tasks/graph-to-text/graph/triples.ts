/** Adds triples to a draft. */
import type { InputTriple } from "../schemas.ts";
import { type Draft, type Node, TYPE } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { isOpaque } from "./housekeeping.ts";
import type { Scalar } from "./value.ts";

const isBlank = (term: Scalar) => typeof term === "string" && /^_:\S+$/.test(term);
const RDF_TYPE = /^(rdf:type|<?http:\/\/www\.w3\.org\/1999\/02\/22-rdf-syntax-ns#type>?)$/;

export const isEmpty = (value: Scalar | null): value is null =>
  value === null || (typeof value === "string" && !/\S/.test(value));

export function addTriples(draft: Draft, triples: InputTriple[]): void {
  // An id that means nothing to a reader gives way to a name.
  const renamed = new Set(
    triples.filter(({ subject, predicate, object }) =>
      isOpaque(subject) && hasRole(draft.key(predicate).field, "name") && !isEmpty(object)
    ).map(({ subject }) => subject),
  );
  const nodes = new Map<Scalar, Node>();
  function nodeOf(term: string): Node {
    if (nodes.has(term)) return nodes.get(term)!;
    return nodes.set(term, draft.node(isBlank(term) || renamed.has(term) ? undefined : term)).get(
      term,
    )!;
  }
  for (const { subject } of triples) nodeOf(subject);
  const objectOf = (term: Scalar) => isBlank(term) ? nodeOf(`${term}`) : nodes.get(term) ?? term;

  triples.forEach(({ subject, predicate, object, qualifiers = {} }, index) => {
    if (isEmpty(object)) return draft.omit([index], "empty");
    const spelling = RDF_TYPE.test(predicate) ? TYPE : predicate;
    const edge = draft.add(nodeOf(subject), spelling, objectOf(object), [index]);
    edge.qualifiers = Object.entries(qualifiers).flatMap(([name, values]) =>
      [values].flat().filter((value): value is Scalar => !isEmpty(value))
        .map((value) => draft.edge(edge.subject, name, objectOf(value), []))
    );
  });
}
