/** An instance is one labelled pair in one text. */
import type { Entity, Relation, RelationsExample } from "../../formats/relations/example.ts";
import { unrelatedPairs } from "../../models/relations/unrelated.ts";

export interface Pair {
  text: string;
  head: Entity;
  tail: Entity;
}

export interface Instance extends Pair {
  label: string;
}

function instanceOf(
  { text, entities }: RelationsExample,
  { head, tail, label }: Relation,
): Instance {
  return { text, head: entities[head], tail: entities[tail], label };
}

export function instanceAt(example: RelationsExample, index: number): Instance {
  return instanceOf(example, example.relations[index]);
}

/** The listed relations, in order, and then pairs that their absence shows to be unrelated. */
export function instancesOf(example: RelationsExample): Instance[] {
  return [...example.relations, ...unrelatedPairs(example)].map((relation) =>
    instanceOf(example, relation)
  );
}

export type Role = "before" | "head" | "between" | "tail" | "after";

/** Enough characters for the words that are kept, even of decomposed Korean. */
const CHARACTERS_PER_UNIT = 24;

/**
 * The window that a network reads, in the text's order: both mentions, `context` units on either
 * side, and what is between them, or both ends of it when it is long.
 */
export function windowOf<Unit>(
  { text, head, tail }: Pair,
  context: number,
  cut: (text: string) => Unit[],
): { role: Role; units: Unit[] }[] {
  const first = (count: number, from: number, to: number) =>
    cut(text.slice(from, Math.min(to, from + count * CHARACTERS_PER_UNIT))).slice(0, count);
  const last = (count: number, from: number, to: number) =>
    count
      ? cut(text.slice(Math.max(from, to - count * CHARACTERS_PER_UNIT), to)).slice(-count)
      : [];
  function ends(count: number, from: number, to: number): Unit[] {
    const all = to - from <= 2 * count * CHARACTERS_PER_UNIT && cut(text.slice(from, to));
    return all && all.length <= 2 * count
      ? all
      : [...first(count, from, to), ...last(count, from, to)];
  }
  const [left, right] = [{ ...head, role: "head" as Role }, { ...tail, role: "tail" as Role }]
    .sort((a, b) => a.start - b.start);
  return [
    { role: "before", units: last(context, 0, left.start) },
    { role: left.role, units: ends(8, left.start, left.end) },
    { role: "between", units: ends(20, left.end, right.start) },
    { role: right.role, units: ends(8, right.start, right.end) },
    { role: "after", units: first(context, Math.max(left.end, right.end), text.length) },
  ];
}
