/** What a model's lexicon allows it to say of the facts and entities in a graph. */
import type { Entity, Fact } from "../graph/graph.ts";
import {
  entityHash,
  isOpen,
  type Lexicon,
  type PredicateCounts,
  shapeOf,
  type Votes,
} from "../learning/lexicon.ts";
import type { Cast, Language, Traits } from "./language.ts";
import { type Frames, licensedFrames } from "./frames.ts";
import { guessTraits } from "./traits.ts";
import { broadestKind } from "../lexicon/kinds.ts";

function elected<Choice>(choices: [Choice, number | undefined][], least: number) {
  const total = choices.reduce((sum, [, votes]) => sum + (votes ?? 0), 0);
  return choices.find(([, votes = 0]) => votes >= least && votes >= 0.7 * total)?.[0];
}

function animacyOf(votes: Partial<Votes>, least: number): Traits["animacy"] {
  return elected([["person" as const, votes.person], ["thing" as const, votes.thing]], least);
}

/** False if the corpus's subjects were nearly all of other kinds. */
function suitsKind({ kinds = {}, clauses }: PredicateCounts, kind?: string): boolean {
  const known = Object.values(kinds).reduce((sum, count) => sum + count, 0);
  return kind === undefined || known < 0.8 * clauses || Object.hasOwn(kinds, broadestKind(kind));
}

export class Licences {
  readonly #frames = new Map<string, Frames>();

  constructor(readonly language: Language, readonly lexicon: Lexicon) {}

  /** The learned frames for a fact, or none if its predicate's grammar must word it. */
  frames(fact: Fact, cast: Cast, hasSiblings = false): Frames | undefined {
    const counts = this.lexicon.predicates.get(fact.predicate.key);
    if (counts === undefined) return undefined;
    const subject = this.lexicon.entities.get(entityHash(fact.subject));
    const isKnown = (subject?.predicates.length ?? 0) > 0;
    const isFamiliar = isKnown || isOpen(counts) && suitsKind(counts, cast.get(fact.subject)?.kind);
    // What was learned of other things is not lent to this one while the lexicon has a wording.
    if (!isFamiliar && fact.predicate.concepts.length > 0) return undefined;
    const use = {
      hasSiblings,
      isFamiliar,
      objectIsCommon: cast.get(fact.object)?.common === true,
    };
    const key = `${Object.values(use)} ${shapeOf(fact.object)} ${fact.predicate.key}`;
    if (!this.#frames.has(key)) {
      this.#frames.set(key, licensedFrames(this.language, counts, fact, use));
    }
    const frames = this.#frames.get(key)!;
    return frames.has("clause") ? frames : undefined;
  }

  /** What the corpus showed of each entity, and failing that what the lexicon does. */
  cast(facts: Fact[], kinds?: Map<Entity, string | undefined>): Cast {
    const cast = guessTraits(facts, kinds);
    for (const [entity, traits] of cast) {
      const known = this.lexicon.entities.get(entityHash(entity));
      if (known === undefined) continue;
      const { votes, predicates } = known;
      traits.animacy = animacyOf(votes, 2) ?? traits.animacy;
      const { definite = 0, bare = 0 } = votes;
      if (definite + bare >= 2) traits.definite = definite > bare;
      traits.common = elected([[true, votes.common], [false, votes.proper]], 2) ?? traits.common;
      traits.type = predicates.toSorted((a, b) => b[1] - a[1])[0]?.[0];
    }
    for (const { predicate, object } of facts) {
      const votes = this.lexicon.predicates.get(predicate.key)?.votes ?? {};
      if (!(votes.person && votes.thing && votes.person > 0.05 * votes.thing)) {
        cast.get(object)!.animacy ??= animacyOf(votes, 5);
      }
    }
    return cast;
  }
}
