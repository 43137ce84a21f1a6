/** Drops what is there for machines, with all that hangs on it. */
import { type Draft, type Edge, isType, Node, type Reason } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { usualConcept } from "./predicate.ts";

export const isUuid = (text: string): boolean =>
  /^(urn:uuid:)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$|^[\da-f]{24,}$/i.test(text);

/** A bare `Q3` or `Q400` is as likely a quarter or a model. */
const isWikidataId = (text: string) =>
  /^(wd:Q\d+|Q\d{5,}|<?https?:\/\/www\.wikidata\.org\/entity\/Q\d+>?)$/.test(text);

/** An id that tells a reader nothing. */
export const isOpaque = (text: string): boolean => isWikidataId(text) || isUuid(text);

const isUnknown = (text: string) => /^<?https?:\/\/\S+\/\.well-known\/genid\//.test(text);

/** Drops edges, and then each nameless node that only they led to. */
export function prune(draft: Draft, edges: Edge[], reason: Reason): void {
  const waiting = [...edges];
  const linksLeft = new Map<Node, number>();
  for (const edge of waiting) {
    const { object, isGone } = edge;
    if (isGone) continue;
    const isNode = object instanceof Node && object.label === undefined;
    if (isNode) linksLeft.set(object, (linksLeft.get(object) ?? object.links.length) - 1);
    draft.drop(edge, reason);
    // A node that the document gave first, and that is only pointed back at, stays.
    if (isNode && linksLeft.get(object) === 0 && object.outgoing[0]?.order > edge.order) {
      waiting.push(...object.edges);
    }
  }
}

function reasonToDrop(draft: Draft, edge: Edge): Reason | undefined {
  const { object, words, field } = edge;
  if (typeof object === "string" && isUnknown(object)) return "empty";
  if (typeof object === "string" && isWikidataId(object)) return "housekeeping";
  if (/^P\d+$/.test(words.join(" ")) && /wikidata|^(wdt|ps?|pq):/.test(edge.spelling)) {
    return draft.predicate(edge).concepts.length === 0 ? "housekeeping" : undefined;
  }
  if (!(object instanceof Node) || object.label !== undefined || field === "") return undefined;
  const concept = usualConcept(draft.predicate(edge));
  return concept?.unstated === "housekeeping" && !concept.if && !concept.group
    ? "housekeeping"
    : undefined;
}

export function dropHousekeeping(draft: Draft): void {
  const byReason = Map.groupBy(draft.edges, (edge) => reasonToDrop(draft, edge));
  for (const [reason, edges] of byReason) if (reason) prune(draft, edges, reason);
  for (const edge of draft.edges) {
    edge.qualifiers = edge.qualifiers.filter((qualifier) => !reasonToDrop(draft, qualifier));
  }
  // A page's trail of links is worth stating only if there is nothing else.
  const roots = draft.blanks.filter((node) => node.links.length === 0);
  const trails = roots.filter((node) => node.types.includes("breadcrumblist"));
  if (trails.length < roots.length) {
    prune(
      draft,
      trails.flatMap((node) => node.edges),
      "housekeeping",
    );
  }
}

/** Drops the links to nodes that have nothing left to say. */
export function dropEmptyNodes(draft: Draft): void {
  const left = new Map(draft.nodes.map((node) => [node, node.edges.length]));
  const isEmpty = (node: Node) => node.label === undefined && !node.named && left.get(node) === 0;
  const waiting = draft.nodes.filter(isEmpty);
  for (const node of waiting) {
    for (const link of node.links) {
      draft.drop(link, "empty");
      left.set(link.subject, left.get(link.subject)! - 1);
      if (isEmpty(link.subject)) waiting.push(link.subject);
    }
  }
}

/** `{"data": {…}}` and `{"orders": […]}` only hold their records. */
export function unwrap(draft: Draft): void {
  const waiting = draft.blanks.filter((node) => node.links.length === 0);
  for (const node of waiting) {
    const { edges, given } = node;
    const isWrapper = node.label === undefined && !edges.some(isType) &&
      edges.every((edge) =>
        edge.object instanceof Node && !edge.indexes.length && edge.field === edges[0].field
      );
    // With a `subject`, the key says how its records belong to that.
    if (!isWrapper || (given && edges.length > 1)) continue;
    for (const edge of edges) {
      const child = edge.object as Node;
      if (given && !hasRole(edge.field, "wrapper")) continue;
      draft.drop(edge, "housekeeping");
      child.given = given;
      if (child.incoming.length === 1) waiting.push(child);
    }
  }
}
