/** Selects the facts that answer a question. */
import type { Fact } from "../graph/graph.ts";
import type { Sense } from "../lexicon/entry.ts";

export function selectFacts(
  question: string,
  facts: Fact[],
  senseOf: (fact: Fact) => Sense | undefined,
): Fact[] {
  const asked = question.toLowerCase();
  return facts.filter((fact) => senseOf(fact)?.noun.some((noun) => asked.includes(noun)));
}
