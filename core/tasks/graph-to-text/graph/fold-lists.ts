/** Folds schema.org's lists and steps into plain values of the property that leads to them. */
import { collapse } from "./collapse.ts";
import { type Draft, type Edge, isType, Node, textOf } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { prune } from "./housekeeping.ts";

/** Puts the members of a list in the order of their `position`, which then need not be said. */
export function sortByPosition(draft: Draft, node: Node): void {
  for (const edges of Map.groupBy(node.edges, ({ field }) => field).values()) {
    const positions = new Map(edges.map((edge) => {
      const isMember = edge.object instanceof Node && edge.object.incoming.length === 1 &&
        (edge.field === "itemlistelement" ||
          edge.object.types.some((type) => /^(howto|listitem)/.test(type)));
      return [edge, isMember ? (edge.object as Node).edge("position") : undefined];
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
export function foldList(draft: Draft, node: Node): void {
  const { links: [link, ...others], types, edges } = node;
  if (!link || others.length > 0 || !types.some((type) => hasRole(type, "list types"))) return;
  const members = edges.filter(({ field }) => field === "itemlistelement");
  if (members.length === 0) {
    const item = node.edge("item");
    const content = item?.object instanceof Node ? item : node.edge("text", "name", "item", "url");
    if (!content) return;
    if (content.field === "text") content.value = { type: "text", text: textOf(content)! };
    const extras = edges.filter((edge) =>
      edge !== content && /^(name|item|url|image|(next|previous)item)$/.test(edge.field)
    );
    prune(draft, extras, "housekeeping");
    return collapse(draft, node, content);
  }
  if (node.field("name") && !types.some((type) => /^(howto|offercatalog)/.test(type))) return;
  members.sort((a, b) => a.order - b.order).forEach((member, at) => {
    draft.move(member, link.subject);
    draft.respell(member, link.spelling);
    member.order = link.order + at / members.length;
  });
  draft.absorb(members[0], [link, ...node.edges.filter(isType)]);
  const count = node.edge("numberofitems");
  if (count) draft.drop(count, "implied");
  prune(draft, node.edges, "housekeeping");
}
