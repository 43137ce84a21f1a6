import {
  type Entity,
  NO_RELATION,
  type Relation,
  type RelationsExample,
} from "../../formats/relations/example.ts";

/** The type of every entity in a corpus that gives none. */
export const UNTYPED = "ENTITY";

const DIRECTION = /\((e[12]),e[12]\)$/;

/** SemEval's labels hold their direction; an extractor's is in the order of head and tail. */
export const undirected = (label: string) => label.replace(DIRECTION, "");

export function directedRelations({ relations }: RelationsExample): Relation[] {
  return relations.map(({ head, tail, label }) =>
    DIRECTION.exec(label)?.[1] === "e2"
      ? { head: tail, tail: head, label: undirected(label) }
      : { head, tail, label: undirected(label) }
  );
}

/** Names the thing that a span mentions. Spans with one `id`, or else one text, mention one thing. */
export function thingsOf({ text, entities }: RelationsExample): (entity: Entity) => string {
  const nameOf = ({ start, end }: Entity) => text.slice(start, end);
  const ids = new Map(entities.map((entity) => [nameOf(entity), entity.id]));
  return (entity) => entity.id ?? ids.get(nameOf(entity)) ?? nameOf(entity);
}

export const isFact = ({ label }: { label: string }) => label !== NO_RELATION;

/** For each fact, the JSON of its label and of its entities' types, which are "" where unknown. */
export function signaturesOf(example: RelationsExample): string[] {
  const typeOf = (index: number) => example.entities[index].type ?? "";
  return directedRelations(example).filter(isFact)
    .map(({ head, tail, label }) => JSON.stringify([label, typeOf(head), typeOf(tail)]));
}
