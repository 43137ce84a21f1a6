/** Whether an extractor finds an example's fact plausible, for the gate's check of new examples. */
import type { Span } from "../../formats/relations/example.ts";
import type { Output } from "./schemas.ts";

/** A model taught by a few sentences returns few of the facts on which it has an opinion. */
export const FAINT_SCORE = 0.01;

const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

/** 1 if the fact is the best guess about its two entities, 0 if it is a lesser one, and else −1. */
export function agreementWith(guesses: Output, head: Span, label: string, tail: Span) {
  const isAt = (span: Span, index: number) =>
    guesses.entities.some((mention) => mention.entity === index && overlap(mention, span));
  const between = (from: Span, to: Span) =>
    guesses.triples.filter((triple) => isAt(from, triple.head) && isAt(to, triple.tail));
  const [forward, backward] = [between(head, tail), between(tail, head)];
  const scores = [...forward, ...backward].map(({ score }) => score);
  if (!scores.length) return undefined;
  const own = forward.filter(({ predicate }) => predicate === label).map(({ score }) => score);
  // A pair may have several relations.
  return own.length ? Number(Math.max(...own) >= Math.min(0.5, Math.max(...scores))) : -1;
}
