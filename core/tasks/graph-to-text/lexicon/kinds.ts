/** The kinds of thing that decide between senses, each with the broader kind that it is one of. */
import parents from "./kinds.json" with { type: "json" };

const PARENTS = new Map(Object.entries(parents));

export const isKind = (name: string | undefined): name is string => PARENTS.has(name!);

export function broadestKind(kind: string): string {
  const parent = PARENTS.get(kind);
  return parent ? broadestKind(parent) : kind;
}

export function isA(kind: string | undefined, broader: string): boolean {
  return kind ? kind === broader || isA(PARENTS.get(kind), broader) : false;
}
