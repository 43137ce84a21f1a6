/** Lifts the fields of an object that only groups them, as `vitals` or `refund` does, to its owner. */
import { isPlural } from "../../../text/english/inflection.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { type Draft, type Edge, Node } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { usualConcept } from "./predicate.ts";
import { isOfKind } from "./record-class.ts";

/** A group that is larger than this is a thing in its own right. */
const MAX_FIELDS = 8;

/** The words that a field needs from its group's key, to mean the same outside it. */
function prefixFor(draft: Draft, edge: Edge, link: Edge, isShared: boolean): string[] {
  const group = link.words.join(" ").replace(
    / ?(정보|내역)$| (info|information|details?|data)$/,
    "",
  );
  const words = group.split(" ");
  const concept = usualConcept(draft.predicate(edge));
  if (concept?.unstated || hasRole(spellingKey(group), "wrapper") || group === "") return [];
  if (edge.field.includes(spellingKey(words.at(-1)!))) return [];
  const isParty = hasRole(spellingKey(group), "sides") ||
    ["person", "organisation"].some((kind) => isOfKind(group, kind));
  if (isParty || isShared || conceptsNamed([...words, ...edge.words]).length > 0) return words;
  if (hasRole(spellingKey(group), "headings")) return [];
  const own = draft.predicate(edge, { isNumber: typeof edge.object === "number" }).words;
  if (hasRole(spellingKey(own.join("")), "vague words")) return words;
  const isHeading = isPlural(group) || /[가-힣]/.test(group) ||
    usualConcept(draft.predicate(link))?.group;
  return own.length === 1 && !isHeading ? words : [];
}

function isGroup(link: Edge): link is Edge & { object: Node } {
  const { object } = link;
  return object instanceof Node && object.isRecord && !object.named && !object.isListed &&
    object.incoming.length === 1 && object.edges.length <= MAX_FIELDS &&
    link.qualifiers.length === 0 && link.indexes.length === 0;
}

export function liftGroups(draft: Draft): void {
  // Parts come after their owners, so the innermost groups are lifted first.
  for (const owner of draft.blanks.filter((node) => node.isRecord).reverse()) {
    const links = owner.edges.filter(isGroup);
    const all = [...owner.edges, ...links.flatMap(({ object }) => object.edges)];
    const homes = Map.groupBy(all, ({ field }) => field);
    const shared = new Set(
      all.filter((edge) => {
        const same = homes.get(edge.field)!;
        return same[0].subject !== same.at(-1)!.subject;
      }),
    );
    for (const link of links) {
      for (const edge of link.object.edges) {
        const prefix = prefixFor(draft, edge, link, shared.has(edge));
        edge.sent ??= edge.spelling;
        if (prefix.length > 0) draft.respell(edge, [...prefix, edge.spelling].join("_"));
        draft.move(edge, owner);
      }
      draft.drop(link, "implied");
    }
  }
}
