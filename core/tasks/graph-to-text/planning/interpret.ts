/** Turns a graph's facts into statements, each with its sense. */
import type { Entity, Fact, Qualifier } from "../graph/graph.ts";
import { inferKinds } from "./kinds.ts";

import { chooseSense, type Circumstances, type Statement } from "./senses.ts";

export interface Interpretation {
  statements: Statement[];
  kinds: Map<Entity, string | undefined>;
  circumstancesOf(subject: Entity): Circumstances;
}

const NONE: ReadonlySet<string> = new Set();

export function interpret(facts: Fact[]): Interpretation {
  const kinds = inferKinds(facts);
  const concepts = new Map(
    Map.groupBy(facts, ({ subject }) => subject).entries().map(([subject, own]) => [
      subject,
      new Set(own.flatMap(({ predicate }) => predicate.concepts.map(({ id }) => id))),
    ]),
  );
  const circumstancesOf = (subject: Entity) => ({
    kind: kinds.get(subject),
    concepts: concepts.get(subject) ?? NONE,
  });
  const statements = facts.map((fact): Statement => {
    const qualifiers = fact.qualifiers?.map((qualifier: Qualifier) => ({
      ...qualifier,
      sense: chooseSense(qualifier, circumstancesOf(fact.object)),
    }));
    return { ...fact, qualifiers, sense: chooseSense(fact, circumstancesOf(fact.subject)) };
  });
  return { statements, kinds, circumstancesOf };
}
