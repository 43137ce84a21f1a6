/** Counts what one aligned example shows: frames, traits and the order of facts. */
import type { Entity, Fact } from "../graph/graph.ts";
import { MAX_PASSAGE } from "../wording/passages.ts";
import { broadestKind } from "../lexicon/kinds.ts";
import { inferKinds } from "../planning/kinds.ts";
import { after, formOf, frameOf } from "../wording/discourse.ts";
import {
  type Discourse,
  entityIn,
  type Language,
  type Reader,
  type Traits,
} from "../wording/language.ts";
import type { Alignment } from "./align.ts";
import {
  type EntityCounts,
  entityHash,
  factHash,
  frameKey,
  type Lexicon,
  type PredicateCounts,
  shapeOf,
  type SketchEntity,
  type Votes,
} from "./lexicon.ts";
import { learnOrder } from "./planner.ts";

// These bound a model's size, whatever the size of its corpus.
const MAX_ENTITIES = 30_000;
const MAX_PREDICATES = 2_000;
const MAX_FRAMES = 1_000;
const MAX_PLANNER_FEATURES = 100_000;
const MAX_SKETCHES = 2_000;
/** The share of examples from which the planner learns as if their predicates were unknown. */
const UNKNOWN_SHARE = 0.15;

function vote(votes: Partial<Votes>, { animacy, definite, common }: Traits): void {
  const add = (key: keyof Votes) => votes[key] = (votes[key] ?? 0) + 1;
  if (animacy) add(animacy);
  if (definite !== undefined) add(definite ? "definite" : "bare");
  if (common !== undefined) add(common ? "common" : "proper");
}

/** The entry for a key. Past the limit it is a new one that is not kept. */
function entry<Key, Value>(map: Map<Key, Value>, key: Key, limit: number, empty: Value): Value {
  if (!map.has(key) && map.size < limit) map.set(key, empty);
  return map.get(key) ?? empty;
}

function entityCounts(lexicon: Lexicon, entity: Entity): EntityCounts {
  const limit = entity.value.type === "name" ? MAX_ENTITIES : 0;
  return entry(lexicon.entities, entityHash(entity), limit, { votes: {}, predicates: [] });
}

function predicateCounts(lexicon: Lexicon, fact: Fact): PredicateCounts {
  const empty = { clauses: 0, subjects: 0, votes: {}, frames: new Map() };
  return entry(lexicon.predicates, fact.predicate.key, MAX_PREDICATES, empty);
}

function countFrames(lexicon: Lexicon, language: Language, { clauses, order }: Alignment): void {
  const kinds = inferKinds(order);
  let before: Discourse | undefined;
  for (const clause of clauses) {
    const { fact } = clause;
    const counts = predicateCounts(lexicon, fact);
    for (const [entity, traits] of clause.seen ?? []) {
      vote(entityCounts(lexicon, entity).votes, traits);
      if (entity === fact.object) vote(counts.votes, traits);
    }
    const { predicates } = entityCounts(lexicon, fact.subject);
    const role = predicates.find(([key]) => key === fact.predicate.key);
    if (role) role[1]++;
    else {
      predicates.push([fact.predicate.key, 1]);
      counts.subjects++;
    }
    if (clause.link.role !== "list") counts.clauses++;
    const kind = kinds.get(fact.subject);
    if (kind !== undefined) {
      const broad = broadestKind(kind);
      counts.kinds = { ...counts.kinds, [broad]: (counts.kinds?.[broad] ?? 0) + 1 };
    }
    // A phrase that hangs on something else than our links would attach it to is no frame of ours.
    const { link, anchor } = clause;
    const isAstray = before && link.form && link.antecedent?.(before) !== entityIn(fact, anchor);
    if (link.role !== "list" && !isAstray) {
      const key = frameKey(formOf(clause.link, before), shapeOf(fact.object), frameOf(clause));
      const seen = entry(counts.frames, key, MAX_FRAMES, [0]);
      seen[0]++;
      if (seen.length < 3 && seen[1] !== factHash(fact)) seen.push(factHash(fact));
    }
    before = after(language, before, clause);
  }
}

function keepSketch(lexicon: Lexicon, facts: Fact[], random: () => number): void {
  const numbers = new Map<Entity, number>();
  const blank = (entity: Entity): SketchEntity => {
    if (!numbers.has(entity)) numbers.set(entity, numbers.size);
    const { type } = entity.value;
    return [numbers.get(entity)!, type, type === "name" ? entityHash(entity) : 0];
  };
  // Reservoir sampling: every graph ever surveyed is as likely to be there as any other.
  const at = lexicon.surveyed < MAX_SKETCHES
    ? lexicon.surveyed
    : Math.floor(random() * (lexicon.surveyed + 1));
  lexicon.surveyed++;
  if (at >= MAX_SKETCHES) return;
  lexicon.sketches[at] = facts.map((f) => [blank(f.subject), f.predicate.key, blank(f.object)]);
}

export function survey(
  lexicon: Lexicon,
  language: Language,
  reader: Reader,
  alignment: Alignment,
  random: () => number,
): void {
  countFrames(lexicon, language, alignment);
  for (const sentence of alignment.sentences) {
    sentence.forEach((piece, index) => {
      if (typeof piece === "string") return;
      vote(entityCounts(lexicon, piece.entity).votes, reader.observe(sentence, index));
    });
  }
  const order = alignment.order.slice(0, MAX_PASSAGE);
  if (order.length > 0) keepSketch(lexicon, order, random);
  const isUnknown = random() < UNKNOWN_SHARE || lexicon.planner.size > MAX_PLANNER_FEATURES;
  learnOrder(lexicon.planner, order, (fact) => isUnknown ? "?" : fact.predicate.key);
}

/** Forgets what is too rare to be used, and with it the wording of any one text. */
export function prune({ predicates, planner }: Lexicon): void {
  for (const { frames } of predicates.values()) {
    for (const [key, [count]] of frames) if (count < 2) frames.delete(key);
  }
  for (const [feature, weight] of planner) if (Math.abs(weight) < 0.01) planner.delete(feature);
}
