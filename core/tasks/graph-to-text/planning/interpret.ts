/** Turns a graph's facts into statements: each with its sense, and none that is housekeeping. */
import type { Entity, Fact, Qualifier } from "../graph/graph.ts";
import { inferKinds } from "./kinds.ts";
import type { Ledger } from "./ledger.ts";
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

/** Drops what the lexicon leaves unstated, and all that a record nests under it. */
export function withoutHousekeeping(
  statements: Statement[],
  isWanted: (statement: Statement) => boolean,
  ledger: Ledger,
): Statement[] {
  const bySubject = Map.groupBy(statements, ({ subject }) => subject);
  const links = Map.groupBy(statements, ({ object }) => object);
  const dropped = new Set(
    statements.filter((each) => each.sense?.unstated && !each.names && !isWanted(each)),
  );
  for (const statement of dropped) {
    const { object, triples, sense } = statement;
    ledger.omit([statement], sense?.unstated ?? "housekeeping");
    const isNested = object.value.type === "node" || triples.length === 0 ||
      object.source.startsWith("_:");
    if (!isNested || !links.get(object)!.every((link) => dropped.has(link))) continue;
    for (const inner of bySubject.get(object) ?? []) dropped.add(inner);
  }
  return statements.filter((statement) => !dropped.has(statement));
}
