import {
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

export const isFact = ({ label }: { label: string }) => label !== NO_RELATION;
