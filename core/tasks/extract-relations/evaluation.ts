/** A triple is right if its relation is, and it names any mention of both entities. */
import type { Entity, RelationsExample } from "../../formats/relations/example.ts";
import type { Mark } from "../../metrics/marks.ts";
import { scoreMatches, tallyMatches } from "../../metrics/relations.ts";
import { sumTallies, type Tally } from "../../metrics/tally.ts";
import { directedRelations, isFact, thingsOf } from "../../models/relations/facts.ts";
import { SAME_THING } from "../../models/relations/names.ts";
import type { Evaluation } from "../task.ts";
import { agreementWith, FAINT_SCORE } from "./agreement.ts";
import type { Input, Output } from "./schemas.ts";

const spanOf = ({ start, end }: Entity) => `${start}-${end}`;

/** Of a partial example, only what is found on the spans or the pairs that it lists is judged. */
function tallyOne(
  example: RelationsExample,
  { entities, triples }: Output,
  marks?: Mark[],
  guesses?: Output,
): Tally {
  const { partial = [] } = example;
  const listed = new Map(example.entities.map((entity) => [spanOf(entity), entity]));
  const keyOf = (entity: Entity) =>
    `${spanOf(entity)} ${listed.get(spanOf(entity))?.type === undefined ? "" : entity.type}`;
  const judgedEntities = entities.filter((entity) =>
    !partial.includes("entities") ||
    example.entities.some(({ start, end }) => entity.start < end && start < entity.end)
  );

  const thingOf = thingsOf(example);
  const between = (among: Entity[], { head, tail }: { head: number; tail: number }) =>
    `${thingOf(among[head])}\0${thingOf(among[tail])}`;
  const relations = directedRelations(example)
    .map((relation) => ({ ...relation, pair: between(example.entities, relation) }));
  const listedPairs = new Set(relations.map(({ pair }) => pair));
  const given = triples.map((triple) => ({
    label: triple.predicate,
    pair: between(entities, triple),
  }));
  const factOf = ({ pair, label }: { pair: string; label: string }) => `${pair}\0${label}`;
  const facts = relations.filter((relation) => isFact(relation) && relation.label !== SAME_THING);
  const found = new Set(
    given.filter(({ pair }) => !partial.includes("relations") || listedPairs.has(pair)).map(factOf),
  );
  const tally = {
    ...tallyMatches(
      "entity",
      new Set(judgedEntities.map(keyOf)),
      new Set(example.entities.map(keyOf)),
    ),
    ...tallyMatches("relation", found, new Set(facts.map(factOf))),
  };

  // Each fact is marked down by the false ones found beside it.
  const { precision } = scoreMatches("relation", tally);
  for (const fact of facts) {
    const [head, tail] = [example.entities[fact.head], example.entities[fact.tail]];
    marks?.push({
      score: found.has(factOf(fact)) ? precision : 0,
      topics: [fact.label],
      agreement: guesses && agreementWith(guesses, head, fact.label, tail),
    });
  }
  if (!facts.length) {
    const score = example.entities.length ? scoreMatches("entity", tally).f1 : 1;
    marks?.push({ score: found.size ? 0 : score });
  }
  return tally;
}

export const evaluation: Evaluation<RelationsExample, Input, Output> = {
  headline: "f1",
  inputsPerStep: 8,
  async tally(predictor, examples, marks) {
    const outputs = await predictor.predict(examples.map(({ text }) => ({ text })));
    const guesses = marks &&
      await predictor.predict(examples.map(({ text }) => ({ text, min_score: FAINT_SCORE })));
    return sumTallies(
      examples.map((example, at) => tallyOne(example, outputs[at], marks, guesses?.[at])),
    );
  },
  score(tally) {
    const [relations, entities] = [scoreMatches("relation", tally), scoreMatches("entity", tally)];
    const { precision: entity_precision, recall: entity_recall, f1: entity_f1 } = entities;
    return { ...relations, entity_precision, entity_recall, entity_f1 };
  },
};
