/** Folds the nodes that only make up a value into that value. */
import { parseClock, parseHours, parseWeekday } from "./dates.ts";
import { type Draft, type Edge, isType, Node, textOf } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { foldAddresses, foldCoordinates } from "./fold-places.ts";
import { foldQuantity, foldRating } from "./fold-quantities.ts";
import { collapse, isValueNode } from "./collapse.ts";
import { dropEmptyNodes, prune, unwrap } from "./housekeeping.ts";
import { classWords } from "./literal.ts";
import type { OpeningSpan } from "./value.ts";

const fieldNamed = (node: Node, ...fields: string[]) =>
  fields.map((field) => node.edges.find((edge) => edge.field === field)).find(Boolean);

/** A PropertyValue, or `{name, value}` among attributes: the name becomes the predicate. */
function foldProperty(draft: Draft, node: Node): void {
  const { links, types } = node;
  const [name, value] = [node.field("property name"), node.field("amount")];
  const isProperty = types.includes("propertyvalue") ||
    types.includes("locationfeaturespecification") ||
    (node.edges.length === 2 && links.some(({ field }) => hasRole(field, "properties")));
  if (!isProperty || !name || !value || links.length === 0) return;
  draft.absorb(value, [name, fieldNamed(node, "propertyid")]);
  if (links[0].field === "identifier") value.value = { type: "identifier", digits: textOf(value)! };
  for (const link of links) draft.respell(link, textOf(name)!.slice(0, 500));
  collapse(draft, node, value);
}

/** An InteractionCounter of a LikeAction is a "like count". */
function foldCounter(draft: Draft, node: Node): void {
  const [action, count] = [
    fieldNamed(node, "interactiontype"),
    fieldNamed(node, "userinteractioncount"),
  ];
  if (!action || !count || node.links.length === 0) return;
  const inner = action.object instanceof Node ? action.object.edges : [];
  const verb = classWords(textOf(inner.find(isType) ?? action)!).replace(/ action$|^user /, "");
  draft.absorb(count, [action, ...inner]);
  for (const link of node.links) draft.respell(link, `${verb} count`);
  collapse(draft, node, count);
}

function foldImage(draft: Draft, node: Node): void {
  const url = node.types.includes("imageobject") && fieldNamed(node, "contenturl", "url");
  if (!url || node.links.length === 0) return;
  prune(draft, node.edges.filter((edge) => edge !== url), "housekeeping");
  collapse(draft, node, url);
}

/** A Role repeats the property that leads to it, and its other fields qualify that fact. */
function foldRole(draft: Draft, node: Node): void {
  if (!node.types.some((type) => type.endsWith("role"))) return;
  const inner = fieldNamed(node, node.links[0]?.field);
  if (inner) collapse(draft, node, inner);
}

function foldHours(draft: Draft, node: Node): void {
  const [from, to] = [node.field("opens"), node.field("closes")];
  const [opens, closes] = [from, to].map((edge) => edge && parseClock(textOf(edge)!));
  const named = node.edges.filter(({ field }) => hasRole(field, "day"));
  const days = named.map((edge) => parseWeekday(textOf(edge)!) ?? -1);
  if (!from || !opens || !closes || days.includes(-1)) return;
  if (named.length === 0 && !isValueNode(node)) return;
  const span = { days: named.length > 0 ? [...new Set(days)].sort() : [0, 1, 2, 3, 4, 5, 6] };
  const isClosed = opens === "00:00" && closes === "00:00";
  draft.absorb(from, [to, ...named]);
  from.value = { type: "hours", spans: [isClosed ? span : { ...span, opens, closes }] };
  draft.respell(from, isClosed ? "closed on" : "opening hours");
  if (isClosed) { for (const link of node.links) draft.respell(link, from.spelling); }
  collapse(draft, node, from);
}

/** A week's hours are one value, in which days with the same times are one span. */
function joinHours(draft: Draft, node: Node): void {
  const hoursOf = ({ value, object, qualifiers }: Edge) => {
    const hours = value ?? (typeof object === "string" ? parseHours(object) : undefined);
    return hours?.type === "hours" && qualifiers.length === 0 ? hours.spans : [];
  };
  const timed = node.edges.filter((edge) => hoursOf(edge).length > 0);
  for (const edges of Map.groupBy(timed, ({ field }) => field).values()) {
    const byTimes = Map.groupBy(
      edges.flatMap(hoursOf),
      ({ opens, closes }) => `${opens} ${closes}`,
    );
    const spans = [...byTimes.values()].map((alike): OpeningSpan => (
      { ...alike[0], days: [...new Set(alike.flatMap(({ days }) => days))].sort() }
    ));
    edges[0].value = { type: "hours", spans: spans.sort((a, b) => a.days[0] - b.days[0]) };
    draft.absorb(edges[0], edges);
  }
}

/** Puts the members of a list in the order of their `position`, which then need not be said. */
function sortByPosition(draft: Draft, node: Node): void {
  for (const edges of Map.groupBy(node.edges, ({ field }) => field).values()) {
    const positions = new Map(edges.map((edge) => {
      const isMember = edge.object instanceof Node && edge.object.incoming.length === 1 &&
        (edge.field === "itemlistelement" ||
          edge.object.types.some((type) => /^(howto|listitem)/.test(type)));
      return [edge, isMember ? fieldNamed(edge.object as Node, "position") : undefined];
    }));
    const placeOf = (edge: Edge) => Number(textOf(positions.get(edge)));
    if (!edges.every((edge) => placeOf(edge) >= 0)) continue;
    const orders = edges.map(({ order }) => order);
    edges.sort((a, b) => placeOf(a) - placeOf(b)).forEach((edge, at) => {
      edge.order = orders[at];
      draft.drop(positions.get(edge)!, "implied");
    });
  }
}

/** A list item or a step is its content, and a nameless list is its members. */
function foldList(draft: Draft, node: Node): void {
  const { links: [link, ...others], types, edges } = node;
  if (!link || others.length > 0 || !types.some((type) => hasRole(type, "list types"))) return;
  const members = edges.filter(({ field }) => field === "itemlistelement");
  if (members.length === 0) {
    const item = fieldNamed(node, "item");
    const content = item?.object instanceof Node
      ? item
      : fieldNamed(node, "text", "name", "item", "url");
    if (!content) return;
    if (content.field === "text") content.value = { type: "text", text: textOf(content)! };
    const extras = edges.filter((edge) =>
      edge !== content && /^(name|item|url|image|(next|previous)item)$/.test(edge.field)
    );
    prune(draft, extras, "housekeeping");
    return collapse(draft, node, content);
  }
  if (node.field("name") && !types.includes("howtostep")) return;
  members.sort((a, b) => a.order - b.order).forEach((member, at) => {
    draft.move(member, link.subject);
    draft.respell(member, link.spelling);
    member.order = link.order + at / members.length;
  });
  draft.absorb(members[0], [link, ...node.edges.filter(isType)]);
  prune(draft, node.edges, "implied");
}

export function foldValues(draft: Draft): void {
  dropEmptyNodes(draft);
  // A node is given before its parts, so this order folds the parts first.
  const blanks = draft.blanks.reverse();
  const each = (fold: (draft: Draft, node: Node) => void, nodes = blanks) =>
    nodes.forEach((node) => fold(draft, node));
  each(foldRating);
  // An amount of money may hold a quantity, and RDF gives its nodes in any order.
  each(foldQuantity);
  each(foldQuantity);
  [foldProperty, foldCounter, foldImage, foldCoordinates, foldAddresses, foldHours, foldRole]
    .forEach((fold) => each(fold));
  each(joinHours, draft.nodes);
  each(sortByPosition, draft.nodes);
  each(foldList);
  unwrap(draft);
}
