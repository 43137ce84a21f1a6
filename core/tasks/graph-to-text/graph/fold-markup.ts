/** Undoes what only schema.org's markup asks for, so that a page's facts are about its own subject. */
import { collapse, saysOnly } from "./collapse.ts";
import { type Draft, isType, Node, textOf } from "./draft.ts";
import { currenciesOf } from "./fold-quantities.ts";
import markup from "./markup.json" with { type: "json" };

const CLASSES = new Map(Object.entries(markup.classes));
const WRAPPERS = new Map(Object.entries(markup.wrappers));
const MAX_ITEM_WORDS = 4;

/** A `Dentist` is a business, and no person. */
function renameClass(node: Node): void {
  for (const edge of node.edges.filter(isType)) {
    edge.object = CLASSES.get(`${edge.object}`) ?? edge.object;
  }
}

/** A `DefinedRegion` that has only a country is that country. */
function unwrapValue(draft: Draft, node: Node): void {
  const field = node.types.map((type) => WRAPPERS.get(type)).find(Boolean);
  const edge = field && node.edge(field);
  if (!edge || !saysOnly(node, edge) || node.links.length === 0) return;
  if (field === "url") { for (const link of node.links) draft.respell(link, "online address"); }
  if (edge.object instanceof Node && node.links[0].field !== "itemlistelement") return;
  collapse(draft, node, edge);
}

/** The fields of an audience or of a requirement are its owner's. */
function liftPart(draft: Draft, node: Node): void {
  const [link, ...others] = node.links;
  const isPart = node.types.some((type) => markup.parts.includes(type));
  if (!link || others.length > 0 || !isPart || node.field("name")) return;
  for (const edge of node.edges) {
    if (isType(edge)) draft.drop(edge, "implied");
    else draft.move(edge, link.subject);
  }
  draft.drop(link, "implied");
}

/** An order's accepted offer is one of its lines. */
function asOrderLine(draft: Draft, node: Node): void {
  const [link] = node.links;
  const item = node.edge("itemoffered");
  if (link?.field !== "acceptedoffer" || !item) return;
  const quantity = node.edge("eligiblequantity");
  if (quantity) draft.respell(quantity, "orderQuantity");
  const [price, currency] = [node.edge("price"), currenciesOf(node).get("price")];
  if (price && currency) {
    price.measure = { currency: currency.code };
    draft.absorb(price, [currency.edge]);
  }
  draft.respell(link, "orderedItem");
  collapse(draft, node, item);
}

/** `"keywords": "figs, pruning"` is a list. Its first member stands for the field. */
function splitLists(draft: Draft, node: Node): void {
  for (const edge of node.edges.filter(({ field }) => markup.lists.includes(field))) {
    const [first, ...others] = typeof edge.object === "string" ? edge.object.split(/, ?/) : [];
    const isShort = (item: string) => item !== "" && item.split(" ").length <= MAX_ITEM_WORDS;
    if (others.length === 0 || ![first, ...others].every(isShort)) continue;
    edge.object = first;
    for (const item of others) draft.add(node, edge.spelling, item, []).order = edge.order;
  }
}

/** Sites give a yield twice, as `4` and as "4 servings". */
function dropTwin(draft: Draft, node: Node): void {
  const [one, other, more] = node.edges.filter(({ field }) => field === "recipeyield");
  if (other && !more && textOf(other)!.startsWith(`${textOf(one)} `)) draft.absorb(other, [one]);
}

export function foldMarkup(draft: Draft, node: Node): void {
  if (node.types.length === 0) return;
  renameClass(node);
  for (const fold of [splitLists, dropTwin, asOrderLine, unwrapValue, liftPart]) fold(draft, node);
}
