/** Cuts a long graph into paragraphs, and those into passages short enough to word at once. */
import type { Entity, Fact } from "../graph/graph.ts";

/** The most facts that one pass of the model words. */
export const MAX_PASSAGE = 7;
const USUAL_PASSAGE = 4;
const MIN_PARAGRAPH = 4;

/** Subjects in reading order: each one soon after the fact that introduces it. */
function subjectOrder(bySubject: Map<Entity, Fact[]>, facts: Fact[]): Entity[] {
  const objects = new Set(facts.map((fact) => fact.object));
  const subjects = [...bySubject.keys()];
  const waiting = [...subjects.filter((subject) => !objects.has(subject)), ...subjects].reverse();
  const ordered = new Set<Entity>();
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (ordered.has(next) || !bySubject.has(next)) continue;
    ordered.add(next);
    for (const fact of bySubject.get(next)!.toReversed()) waiting.push(fact.object);
  }
  return [...ordered];
}

/** Passages of even size, which keep the values of one property together where they fit. */
function passagesOf(facts: Fact[]): Fact[][] {
  const size = Math.ceil(facts.length / Math.ceil(facts.length / (USUAL_PASSAGE + 1)));
  const passages: Fact[][] = [];
  for (const siblings of Map.groupBy(facts, (fact) => fact.predicate.key).values()) {
    for (let start = 0; start < siblings.length; start += MAX_PASSAGE) {
      const run = siblings.slice(start, start + MAX_PASSAGE);
      const open = passages.at(-1);
      if (open !== undefined && open.length + run.length <= size) open.push(...run);
      else passages.push(run);
    }
  }
  return passages;
}

export function paragraphsOf(facts: Fact[]): Fact[][][] {
  if (facts.length <= MAX_PASSAGE) return [[facts]];
  const bySubject = Map.groupBy(facts, (fact) => fact.subject);
  const paragraphs: Fact[][][] = [];
  for (const subject of subjectOrder(bySubject, facts)) {
    const own = bySubject.get(subject)!;
    const open = paragraphs.at(-1);
    const written = open?.flat() ?? [];
    const isAside = own.length < MIN_PARAGRAPH && written.length < 3 * USUAL_PASSAGE;
    if (open && (isAside || written.length < MIN_PARAGRAPH)) open.push(...passagesOf(own));
    else paragraphs.push(passagesOf(own));
  }
  return paragraphs;
}

/** Two halves in reading order, each with as few subjects as may be. */
export function halvesOf(facts: Fact[]): Fact[][] {
  const bySubject = Map.groupBy(facts, (fact) => fact.subject);
  const ordered = subjectOrder(bySubject, facts).flatMap((subject) => bySubject.get(subject)!);
  const middle = Math.ceil(ordered.length / 2);
  return [ordered.slice(0, middle), ordered.slice(middle)];
}
