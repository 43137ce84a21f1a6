/** Folds the nodes that only make up a value into that value. */
import { collapse } from "./collapse.ts";
import { type Draft, isType, Node, textOf } from "./draft.ts";
import { hasRole } from "./fields.ts";
import { foldHours, foldWeek, joinHours } from "./fold-hours.ts";
import { foldList, sortByPosition } from "./fold-lists.ts";
import { foldMarkup } from "./fold-markup.ts";
import { foldAddresses, foldCoordinates } from "./fold-places.ts";
import { foldQuantity, foldRating } from "./fold-quantities.ts";
import { dropEmptyNodes, prune, unwrap } from "./housekeeping.ts";
import { classWords } from "./constants.ts";
import { plainName } from "./literal.ts";
import { unitNamed } from "./units.ts";

/** A PropertyValue, or `{name, value}` among attributes: the name becomes the predicate. */
function foldProperty(draft: Draft, node: Node): void {
  const { links, types } = node;
  const [name, value] = [node.field("property name"), node.field("amount")];
  const isProperty = types.includes("propertyvalue") ||
    types.includes("locationfeaturespecification") ||
    (node.edges.length === 2 && links.some(({ field }) => hasRole(field, "properties")));
  if (!isProperty || !name || !value || links.length === 0) return;
  draft.absorb(value, [name, node.edge("propertyid")]);
  if (links[0].field === "identifier") value.value = { type: "identifier", digits: textOf(value)! };
  // A job posting's identifier has its employer's name.
  const isOwnId = links[0].field === "identifier" && links[0].subject.types.includes("jobposting");
  // A recipe's "sugar: 2 cups" is one of its ingredients, and no property of it.
  if (hasRole(links[0].field, "ingredient")) {
    const { unit = "" } = value.measure ?? {};
    const words = [textOf(value), unitNamed(unit)?.id ?? unit, textOf(name)];
    value.value = plainName(words.filter(Boolean).join(" "));
  } else for (const link of isOwnId ? [] : links) draft.respell(link, textOf(name)!.slice(0, 500));
  collapse(draft, node, value);
}

/** An InteractionCounter of a LikeAction is a "like count". */
function foldCounter(draft: Draft, node: Node): void {
  const [action, count] = [
    node.edge("interactiontype"),
    node.edge("userinteractioncount"),
  ];
  if (!action || !count || node.links.length === 0) return;
  const inner = action.object instanceof Node ? action.object.edges : [];
  const verb = classWords(textOf(inner.find(isType) ?? action)!).replace(/ action$|^user /, "");
  draft.absorb(count, [action, ...inner]);
  for (const link of node.links) {
    draft.respell(link, verb === "follow" ? "follower count" : `${verb} count`);
  }
  collapse(draft, node, count);
}

function foldImage(draft: Draft, node: Node): void {
  const url = node.types.includes("imageobject") && node.edge("contenturl", "url");
  if (!url || node.links.length === 0) return;
  prune(draft, node.edges.filter((edge) => edge !== url), "housekeeping");
  collapse(draft, node, url);
}

/** A Role repeats the property that leads to it, and its other fields qualify that fact. */
function foldRole(draft: Draft, node: Node): void {
  if (!node.types.some((type) => type.endsWith("role"))) return;
  const inner = node.edge(node.links[0]?.field);
  if (inner) collapse(draft, node, inner);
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
  [
    foldProperty,
    foldCounter,
    foldImage,
    foldCoordinates,
    foldAddresses,
    foldHours,
    foldWeek,
    foldRole,
  ]
    .forEach((fold) => each(fold));
  each(foldMarkup);
  each(joinHours, draft.nodes);
  each(sortByPosition, draft.nodes);
  each(foldList);
  unwrap(draft);
}
