/** Strict scores: a triple is right if both spans, both types and the relation are. */
import type { Entity, RelationsExample } from "../../formats/relations/example.ts";
import type { Mark } from "../../metrics/marks.ts";
import { scoreMatches, tallyMatches } from "../../metrics/relations.ts";
import { sumTallies, type Tally } from "../../metrics/tally.ts";
import { directedRelations, isFact } from "../../models/relations/facts.ts";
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
  const pairOf = (among: Entity[], { head, tail }: { head: number; tail: number }, key = spanOf) =>
    `${key(among[head])} ${key(among[tail])}`;
  const relations = directedRelations(example);
  const listedPairs = new Set(relations.map((relation) => pairOf(example.entities, relation)));
  const judgedEntities = entities.filter((entity) =>
    !partial.includes("entities") ||
    example.entities.some(({ start, end }) => entity.start < end && start < entity.end)
  );
  const judgedTriples = triples.filter((triple) =>
    !partial.includes("relations") || listedPairs.has(pairOf(entities, triple))
  );
  const facts = relations.filter(isFact);
  const factKeys = facts.map((fact) => `${pairOf(example.entities, fact, keyOf)} ${fact.label}`);
  const found = new Set(
    judgedTriples.map((triple) => `${pairOf(entities, triple, keyOf)} ${triple.predicate}`),
  );
  const tally = {
    ...tallyMatches(
      "entity",
      new Set(judgedEntities.map(keyOf)),
      new Set(example.entities.map(keyOf)),
    ),
    ...tallyMatches("relation", found, new Set(factKeys)),
  };

  // Each fact is marked down by the false ones found beside it.
  const { precision } = scoreMatches("relation", tally);
  facts.forEach((fact, index) => {
    const [head, tail] = [example.entities[fact.head], example.entities[fact.tail]];
    marks?.push({
      score: found.has(factKeys[index]) ? precision : 0,
      topics: [fact.label],
      agreement: guesses && agreementWith(guesses, head, fact.label, tail),
    });
  });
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
