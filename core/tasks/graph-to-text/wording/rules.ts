/** Words facts from their predicates' grammar alone, with no trained weights. */
import { areSiblings, type Fact } from "../graph/graph.ts";
import { after, attach } from "./discourse.ts";
import {
  type Cast,
  type Clause,
  type Discourse,
  type Language,
  OBJECT,
  SUBJECT,
} from "./language.ts";
import { tighten } from "./tighten.ts";

/** A sentence for each fact, or for each list of values, and then as few names as will do. */
export function wordByRule(language: Language, unordered: Fact[], cast: Cast): Clause[] {
  const facts = [...Map.groupBy(unordered, (fact) => fact.subject).values()]
    .flatMap((own) => [...Map.groupBy(own, (fact) => fact.predicate.key).values()].flat());
  let before: Discourse | undefined;
  const clauses = facts.map((fact, index): Clause => {
    const phrasing = language.phrasing(fact, cast);
    const list = language.links.find((link) =>
      link.role === "list" && before && attach(link, before, facts, index, cast)
    );
    const patterns = language.patterns[phrasing.kind];
    // A pattern that starts with the subject can give it up to a link.
    const continues = before?.topic === fact.subject && !areSiblings(fact, facts[index + 1]);
    const body = (continues && patterns.find(([first]) => first === SUBJECT)) || patterns[0];
    const clause: Clause = list
      ? { fact, link: list, anchor: SUBJECT, body: [OBJECT], phrasing }
      : { fact, link: language.links[0], body, phrasing };
    before = after(language, before, clause);
    return clause;
  });
  return tighten(language, clauses, cast);
}
