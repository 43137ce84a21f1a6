/** Strict scores: a triple is right if both spans, both types and the relation are. */
import type { Entity, RelationsExample } from "../../formats/relations/example.ts";
import type { Mark } from "../../metrics/marks.ts";
import { scoreMatches, tallyMatches } from "../../metrics/relations.ts";
import { sumTallies, type Tally } from "../../metrics/tally.ts";
import { directedRelations, isFact } from "../../models/relations/facts.ts";
import type { Evaluation } from "../task.ts";
import type { Input, Output } from "./schemas.ts";

const spanOf = ({ start, end }: Entity) => `${start}-${end}`;

/** Of a partial example, only what is found on the spans or the pairs that it lists is judged. */
function tallyOne(example: RelationsExample, { entities, triples }: Output, marks?: Mark[]): Tally {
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
    const pairs = [fact, { head: fact.tail, tail: fact.head }]
      .map((pair) => pairOf(example.entities, pair));
    const linking = triples.filter((triple) => pairs.includes(pairOf(entities, triple)));
    const agrees = linking.some((triple) =>
      triple.predicate === fact.label && pairOf(entities, triple) === pairs[0]
    );
    marks?.push({
      score: found.has(factKeys[index]) ? precision : 0,
      topics: [fact.label],
      agreement: linking.length ? (agrees ? 1 : -1) : undefined,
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
    return sumTallies(examples.map((example, index) => tallyOne(example, outputs[index], marks)));
  },
  score(tally) {
    const [relations, entities] = [scoreMatches("relation", tally), scoreMatches("entity", tally)];
    const { precision: entity_precision, recall: entity_recall, f1: entity_f1 } = entities;
    return { ...relations, entity_precision, entity_recall, entity_f1 };
  },
};
