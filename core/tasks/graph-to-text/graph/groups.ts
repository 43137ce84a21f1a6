/** Lifts the fields of an object that only groups them, as `vitals` or `refund` does, to its owner. */
import { isPlural, singularOf } from "../../../text/english/inflection.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { type Draft, type Edge, Node } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { hintOf, parsePredicate, type Predicate, usualConcept } from "./predicate.ts";
import { isOfKind } from "./record-class.ts";

/** A group that is larger than this is a thing in its own right. */
const MAX_FIELDS = 8;

const isAmount = (predicate: Predicate) => /^(count|money|percent)$/.test(hintOf(predicate) ?? "");

/** A field's key with any words of its group's that it needs, to mean the same outside it. */
function liftedKey(draft: Draft, edge: Edge, link: Edge, isShared: boolean): string {
  const group = link.words.join(" ").replace(
    / ?(정보|내역|기간)$| (info|information|details?|data)$/,
    "",
  );
  const [words, key] = [group.split(" "), spellingKey(group)];
  const prefixed = [...words, edge.spelling].join("_");
  const own = draft.predicate(edge, { isNumber: typeof edge.object === "number" });
  const isSaid = edge.field.includes(spellingKey(words.at(-1)!));
  // `data: {used: 3}` is no wrapper.
  const isPart = hasRole(spellingKey(own.words.join("")), "parts of a whole") &&
    typeof edge.object === "number";
  if (usualConcept(own)?.unstated || hasRole(key, "wrapper") && !isPart || isSaid) {
    return edge.spelling;
  }
  const isParty = hasRole(key, "sides") ||
    ["person", "organisation"].some((kind) => isOfKind(group, kind));
  // Under `consents`, `email` is the consent to email.
  const isSwitch = typeof edge.object === "boolean" &&
    hasRole(spellingKey(singularOf(group)), "switch groups");
  if (isSwitch) return `${edge.spelling}_${singularOf(group)}`;
  if (isParty || isShared || conceptsNamed([...words, ...edge.words]).length > 0) return prefixed;
  if (hasRole(key, "headings")) return edge.spelling;
  if (hasRole(spellingKey(own.words.join("")), "vague words")) return prefixed;
  // Under `sales`, `online` is the online sales.
  const isBreakdown = typeof edge.object === "number" &&
    isAmount(draft.predicate(link)) && !isAmount(parsePredicate(own.words.join(" ")));
  const isKindOfGroup = typeof edge.object === "number" && /^[가-힣]+$/.test(group) &&
    own.concepts.length === 0 &&
    !hintOf(own) && draft.predicate(link).concepts.some((concept) => !concept.group);
  if (isBreakdown || isKindOfGroup) {
    return [...own.words, ...words, ...edge.words.slice(own.words.length)].join("_");
  }
  const isHeading = isPlural(group) || /[가-힣]/.test(group) ||
    usualConcept(draft.predicate(link))?.group;
  return isPart || own.words.length === 1 && !isHeading ? prefixed : edge.spelling;
}

function isGroup(link: Edge): link is Edge & { object: Node } {
  const { object } = link;
  return object instanceof Node && object.isRecord && !object.named && !object.isListed &&
    object.incoming.length === 1 && object.edges.length <= MAX_FIELDS &&
    link.qualifiers.length === 0 && link.indexes.length === 0;
}

/** `{"rental": {"id": 7}, "cost": 5}` is all about the rental. */
function joinToLeader(draft: Draft, root: Node): void {
  const [first, ...others] = root.edges;
  const leader = first?.object;
  if (root.named || root.noun || root.links.length > 0 || !(leader instanceof Node)) return;
  if (leader.isListed || !leader.named || !isOfKind(leader.noun, "record")) return;
  if (others.some(({ object }) => object instanceof Node)) return;
  for (const edge of others) draft.move(edge, leader);
  draft.drop(first, "implied");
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
        edge.sent ??= edge.spelling;
        draft.respell(edge, liftedKey(draft, edge, link, shared.has(edge)));
        draft.move(edge, owner);
      }
      draft.drop(link, "implied");
    }
    joinToLeader(draft, owner);
  }
}
