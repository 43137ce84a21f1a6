/** Words facts from their predicates' grammar alone, with no trained weights. */
import type { Fact } from "../graph/graph.ts";
import { after, attach, impliedWords } from "./discourse.ts";
import { type Cast, type Clause, type Discourse, type Language, OBJECT } from "./language.ts";

/** The first of the phrasing's patterns that can follow the link. */
function complete(language: Language, start: Clause, cast: Cast): Clause | undefined {
  if (start.link.role === "list") return { ...start, body: [OBJECT] };
  const implied = impliedWords(start);
  for (const pattern of language.patterns[start.phrasing!.kind]) {
    const body = pattern.slice(implied.length);
    const fits = implied.every((word, index) => pattern[index] === word) &&
      body.every((word, i) => language.permits({ ...start, body: body.slice(0, i) }, word, cast));
    if (fits) return { ...start, body };
  }
}

export function wordByRule(language: Language, unordered: Fact[], cast: Cast): Clause[] {
  const facts = [...Map.groupBy(unordered, (fact) => fact.subject).values()]
    .flatMap((own) => [...Map.groupBy(own, (fact) => fact.predicate.key).values()].flat());
  let before: Discourse | undefined;
  return facts.map((fact, index) => {
    const phrasing = language.phrasing(fact, cast);
    const joined = language.ruleLinks.values().map((link) => {
      const place = before && attach(link, before, facts, index, cast);
      return place && complete(language, { fact, link, ...place, body: [], phrasing }, cast);
    }).find(Boolean);
    const clause = joined ??
      { fact, link: language.links[0], body: language.patterns[phrasing.kind][0], phrasing };
    before = after(language, before, clause);
    return clause;
  });
}
