import {
  NO_RELATION,
  type Relation,
  type RelationsExample,
} from "../../formats/relations/example.ts";

const MAX_ENTITIES_APART = 4;

/**
 * Some of the pairs that an example shows to be unrelated, by listing all of its relations and none
 * between them: at most two for each that it lists, and two more.
 */
export function unrelatedPairs({ entities, relations, partial }: RelationsExample): Relation[] {
  if (partial?.includes("relations")) return [];
  const thingOf = (index: number) => entities[index].id ?? index;
  const keyOf = (head: number, tail: number) =>
    JSON.stringify([thingOf(head), thingOf(tail)].sort());
  const related = new Set(relations.map(({ head, tail }) => keyOf(head, tail)));
  const order = [...entities.keys()].sort((a, b) => entities[a].start - entities[b].start);
  const pairs = order.flatMap((left, at) =>
    order.slice(at + 1, at + 1 + MAX_ENTITIES_APART)
      .filter((right) =>
        entities[left].end <= entities[right].start && !related.has(keyOf(left, right))
      )
      .flatMap((right) => [{ head: left, tail: right }, { head: right, tail: left }])
  );
  // An odd stride takes both directions.
  const stride = Math.ceil(pairs.length / (2 * relations.length + 2)) | 1;
  return pairs.filter((_, index) => index % stride === 0).map((pair) => ({
    ...pair,
    label: NO_RELATION,
  }));
}
