/** Lines a reference text up with its facts: one clause for each fact that it can be seen to state. */
import type { Entity, Fact } from "../graph/graph.ts";
import { after, frameOf } from "../wording/discourse.ts";
import {
  type Discourse,
  type Language,
  OBJECT,
  type Piece,
  type ReadClause,
  type Reader,
  slotOf,
  SUBJECT,
  UNKNOWN,
} from "../wording/language.ts";

/** A longer clause almost always says more than its fact. */
const MAX_BODY = 12;

export interface Alignment {
  /** The sentences that parse, in order. The rest are left out, and their facts with them. */
  clauses: ReadClause[];
  /** Every fact that the text states, in its order. */
  order: Fact[];
  sentences: Piece[][];
}

/** A fact is stated at the mention that completes its pair of entities. */
function completions(sentence: Piece[], waiting: Set<Fact>, lastSeen: Map<Entity, number>) {
  const found: { fact: Fact; at: number }[] = [];
  sentence.forEach((piece, at) => {
    if (typeof piece === "string") return;
    const recency = (fact: Fact) =>
      lastSeen.get(fact.subject === piece.entity ? fact.object : fact.subject) ?? -1;
    const [fact] = [...waiting].filter((fact) => slotOf(fact, piece.entity) && recency(fact) >= 0)
      .sort((a, b) => recency(b) - recency(a));
    lastSeen.set(piece.entity, Math.max(-1, ...lastSeen.values()) + 1);
    if (fact === undefined) return;
    waiting.delete(fact);
    found.push({ fact, at });
  });
  return found;
}

function isSound(clause: ReadClause): boolean {
  const frame = frameOf(clause);
  const once = (slot: string) => frame.filter((word) => word === slot).length === 1;
  return clause.body.length <= MAX_BODY && once(SUBJECT) && once(OBJECT) &&
    !frame.includes(UNKNOWN);
}

/** A sentence's clauses, up to the first that does not parse. */
function parseSentence(
  language: Language,
  reader: Reader,
  sentence: Piece[],
  stated: { fact: Fact; at: number }[],
): ReadClause[] {
  const clauses: ReadClause[] = [];
  let before: Discourse | undefined;
  let start = 0;
  for (const [index, { fact, at }] of stated.entries()) {
    const next = stated[index + 1];
    const end = next ? reader.clauseEnd(sentence, at, next.at, fact) : sentence.length;
    const words = sentence.slice(start, end)
      .map((piece) => typeof piece === "string" ? piece : slotOf(fact, piece.entity) ?? UNKNOWN);
    const clause = reader.clause(words, fact, before);
    if (clause === undefined || !isSound(clause)) break;
    clauses.push(clause);
    before = after(language, before, clause);
    start = end;
  }
  // A series that the writer left open is closed as a careful one would close it.
  return clauses.map((clause, index) => {
    const closer = language.links.find(({ name }) => name === clause.link.closedBy);
    const next = clauses[index + 1]?.link;
    return closer && next !== closer && next !== clause.link ? { ...clause, link: closer } : clause;
  });
}

export function align(language: Language, reader: Reader, facts: Fact[], text: string): Alignment {
  const sentences = reader.sentences(text, facts);
  const waiting = new Set(facts);
  const lastSeen = new Map<Entity, number>();
  const alignment: Alignment = { clauses: [], order: [], sentences };
  let followsGap = true;
  for (const sentence of sentences) {
    const stated = completions(sentence, waiting, lastSeen);
    const clauses = parseSentence(language, reader, sentence, stated);
    // A pronoun cannot point into text that was left out.
    if (followsGap && clauses.length > 0) {
      const { fact, seen } = clauses[0];
      clauses[0] = { fact, seen, link: language.links[0], body: frameOf(clauses[0]) };
    }
    followsGap = clauses.length === 0 || clauses.length < stated.length;
    alignment.clauses.push(...clauses);
    alignment.order.push(...stated.map(({ fact }) => fact));
  }
  return alignment;
}
