/** Folds the fields of an address, and a latitude with its longitude. */
import { stateNamed } from "../lexicon/values.ts";
import { collapse, isValueNode, saysOnly } from "./collapse.ts";
import { type Draft, type Edge, Node, textOf } from "./draft.ts";
import { prefixOf } from "./fields.ts";
import { parseCode, plainName } from "./literal.ts";
import { isBareNumber } from "./quantity.ts";

export function foldCoordinates(draft: Draft, node: Node): void {
  const [north, east] = [node.field("latitude"), node.field("longitude")];
  if (!north || !east || !isBareNumber(north.object) || !isBareNumber(east.object)) return;
  north.value = { type: "coordinates", latitude: +north.object, longitude: +east.object };
  north.object = `${north.object}, ${east.object}`;
  draft.absorb(north, [east]);
  draft.respell(north, "coordinates");
  if (isValueNode(node) || saysOnly(node, north)) collapse(draft, node, north);
}

const PARTS = ["street 2", "locality", "region", "postal code", "country", "street"] as const;
type Parts = Partial<Record<typeof PARTS[number], Edge>>;

/** A country or a region may be a node with a name. */
const partText = (edge?: Edge) =>
  edge?.object instanceof Node ? textOf(edge.object.field("name")) : textOf(edge);

/** By what their keys start with, as `billing_city` and `shipping_city` do. */
function addressParts(node: Node): Map<string, Parts> {
  const found = new Map<string, Parts>();
  for (const edge of node.edges) {
    const part = PARTS.find((part) => prefixOf(edge.words, part) !== undefined);
    const isPlain = !(edge.object instanceof Node) ||
      (part !== "street" && edge.object.outgoing.length <= 2);
    if (!part || !isPlain || edge.value || typeof edge.object === "boolean" || !partText(edge)) {
      continue;
    }
    if (edge.field === "state" && partText(edge)!.length > 3 && stateNamed(partText(edge)!)) {
      continue;
    }
    const prefix = prefixOf(edge.words, part)!.replace(/ ?address$/, "");
    const parts = found.get(prefix) ?? found.set(prefix, {}).get(prefix)!;
    parts[part] ??= edge;
  }
  return found;
}

export function foldAddresses(draft: Draft, node: Node): void {
  const isAddress = node.types.includes("postaladdress") ||
    node.links.some(({ field }) => /(address|addresses|주소|배송지)$/.test(field));
  for (const [prefix, parts] of addressParts(node)) {
    const edges = Object.values(parts).sort((a, b) => a.order - b.order);
    const isWhole = isAddress && prefix === "";
    const isAll = edges.length === node.edges.length && node.links.length > 0 && parts.locality;
    if (!isWhole && (edges.length < 2 || !(parts.street || isAll))) continue;

    const lines = [parts.street, parts["street 2"]].map(partText).filter(Boolean);
    const isKorean = /[가-힣]/.test(lines.join(""));
    const street = lines.join(isKorean ? " " : ", ") || undefined;
    // The street line often holds the rest already.
    const [locality, region, postalCode, country] =
      (["locality", "region", "postal code", "country"] as const)
        .map((part) => partText(parts[part]))
        .map((text) =>
          (isKorean
              ? street?.startsWith(text!) || street?.includes(` ${text} `)
              : `${street},`.includes(`, ${text},`))
            ? undefined
            : text
        );
    const [first] = edges;
    const inner = edges.flatMap(({ object }) =>
      object instanceof Node && object.incoming.length === 1 ? object.edges : []
    );
    first.object = edges.map(partText).join(", ");
    first.value = {
      type: "address",
      ...{ street, locality, region, postalCode },
      country: country === undefined
        ? undefined
        : parseCode(country, "country") ?? plainName(country),
    };
    draft.absorb(first, [...edges, ...inner]);
    draft.respell(first, `${prefix} ${/[가-힣]/.test(first.field) ? "주소" : "address"}`.trim());
    if (isWhole || (prefix === "" && isAll)) collapse(draft, node, first);
  }
}
