/** Replaces a node by the one value that it stands for. */
import { type Draft, type Edge, isType, Node } from "./draft.ts";
import { hasRole } from "./fields.ts";

export const isValueNode = (node: Node): boolean =>
  node.types.some((type) => hasRole(type, "value types"));

/** Whether a node says nothing but this, and its type. */
export const saysOnly = (node: Node, edge: Edge): boolean =>
  node.edges.every((other) => other === edge || isType(other));

/** A node that many facts share has its qualifiers copied to each, so they are bounded. */
const MAX_COPIES = 200;

/** The edges that led to `node` take the value of `edge`, and its other edges as qualifiers. */
export function collapse(draft: Draft, node: Node, edge: Edge): void {
  const { links, edges } = node;
  const rest = edges.filter((other) => other !== edge && !isType(other));
  const size = edges.reduce((sum, { qualifiers }) => sum + qualifiers.length, rest.length);
  if (links.length === 0 || links.length * size > MAX_COPIES) return;
  if (edge.object === node || links.some((link) => link.subject === node)) return;

  const { object, value, measure } = edge;
  for (const link of links) {
    Object.assign(link, { object, value, measure });
    link.qualifiers.push(
      ...edge.qualifiers,
      ...rest.flatMap((other) => [other, ...other.qualifiers]),
    );
    if (object instanceof Node) object.incoming.push(link);
  }
  draft.absorb(links[0], edges);
}
