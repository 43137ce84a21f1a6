/**
 * Reverse relation extraction (RevRE, Yang et al. 2021): a relation-extraction example, with its
 * input and output swapped, is a graph-to-text example.
 */
import type { ExampleOf, Triple } from "../../../formats/examples.ts";
import { NO_RELATION, type Span } from "../../../formats/relations/example.ts";
import { type Fact, readGraph } from "../graph/graph.ts";
import { MAX_PASSAGE } from "../wording/passages.ts";
import { frameOf } from "../wording/discourse.ts";
import type { Clause, Language, Reader } from "../wording/language.ts";
import { align } from "./align.ts";

type Graph = ExampleOf<"graph-to-text">;
type Relations = ExampleOf<"relations">;

/** `plain` is the paper's: the whole text, whatever else it states. */
export type RevRe = "trimmed" | "plain";

const BRACKETED = /\s?\([^()]*\)/g;

/** The relations of an example, grouped by the text that states them. */
function statements({ text, entities, relations }: Relations) {
  const stated = relations.filter(({ label }) => label !== NO_RELATION).map((relation) => {
    // SemEval keeps a relation's direction in its label.
    const [, predicate, direction] = /^(.+?)(?:\((e1,e2|e2,e1)\))?$/s.exec(relation.label)!;
    const pair = [relation.head, relation.tail]
      .map((index) => text.slice(entities[index].start, entities[index].end));
    const [subject, object] = direction === "e2,e1" ? pair.reverse() : pair;
    // A document is cut to the sentences that are the evidence for each relation.
    const evidence: Span[] = relation.evidence ?? [{ start: 0, end: text.length }];
    return {
      triple: { subject, predicate, object },
      text: evidence.map(({ start, end }) => text.slice(start, end).trim()).join(" "),
    };
  });
  return [...Map.groupBy(stated.filter(({ text }) => text !== ""), ({ text }) => text)]
    .map(([text, group]) => ({ text, triples: group.map(({ triple }) => triple) }));
}

/** The example as the paper makes it. A graph-to-text example is itself. */
export function reversed(example: Graph | Relations): Graph[] {
  return "triples" in example ? [example] : statements(example);
}

/** Shorter texts that may state just this triple. */
function cuts(reader: Reader, text: string, { subject, object }: Triple): string[] {
  const [from, to] = [subject, object]
    .map((name) => ({ name, start: text.indexOf(name), end: text.indexOf(name) + name.length }))
    .sort((a, b) => a.start - b.start);
  if (from.start < 0 || to.start < from.end) return [];
  const [before, between] = [text.slice(0, from.start), text.slice(from.end, to.start)];
  return reader.trim({
    before,
    first: from.name,
    between,
    second: to.name,
    after: text.slice(to.end),
  });
}

/** A clause about one of its own entities, with one verb at most beyond its predicate's. */
function isSpare(language: Language, clause: Clause, text: string): boolean {
  const frame = frameOf(clause);
  const kinds = frame.map((word, at) => language.weigh(word, clause.fact, frame[at - 1]));
  const foreign = kinds.filter((kind) => kind !== "function" && kind !== "own");
  const hasOwnSubject = clause.anchor ?? language.subjectOf(frame) ?? language.ownerOf?.(frame);
  // The reader supplies the "is" of "X in Y", which a text to learn from must have itself.
  const isWhole = !clause.body.some((word) =>
    /^(is|was)$/.test(word) && !text.includes(` ${word} `)
  );
  return hasOwnSubject !== undefined && isWhole && foreign.length <= 1 &&
    (foreign[0] ?? "verb") === "verb";
}

function statesJust(language: Language, reader: Reader, { triples, text }: Graph): boolean {
  const facts = readGraph(triples);
  const { clauses, sentences } = align(language, reader, facts, text);
  const parsed = clauses.filter(({ link }) => link.role === "sentence").length;
  return clauses.length === facts.length && parsed === sentences.length &&
    clauses.every((clause) => isSpare(language, clause, text));
}

/** What is left of a reversed example once its text states its triples and no more. */
function trimmed(language: Language, reader: Reader, graph: Graph): Graph[] {
  const text = graph.text.replace(BRACKETED, "");
  const singles = graph.triples.flatMap((triple) =>
    cuts(reader, text, triple).map((text) => ({ triples: [triple], text }))
      .find((cut) => statesJust(language, reader, cut)) ?? []
  );
  const whole = { triples: graph.triples, text };
  const mayBeWhole = singles.length > 0 && graph.triples.length > 1 &&
    graph.triples.length <= MAX_PASSAGE;
  return mayBeWhole && statesJust(language, reader, whole) ? [whole] : singles;
}

/** The graphs and texts that an example of either kind gives to learn from. */
export function pairsOf(
  example: Graph | Relations,
  language: Language,
  reader: Reader,
  revre: RevRe,
): { facts: Fact[]; text: string }[] {
  const asGiven = "triples" in example || revre === "plain";
  return reversed(example).flatMap((graph) => asGiven ? graph : trimmed(language, reader, graph))
    .map(({ triples, text }) => ({ facts: readGraph(triples), text }));
}
