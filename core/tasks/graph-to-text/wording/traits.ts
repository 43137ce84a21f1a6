/** What the lexicon shows of each entity, in the terms that the network was trained on. */
import { entitiesOf, type Fact } from "../graph/graph.ts";
import { isA } from "../lexicon/kinds.ts";
import { inferKinds } from "../planning/kinds.ts";
import { isDefinite } from "../planning/profile.ts";
import type { Cast, Traits } from "./language.ts";

export function guessTraits(facts: Fact[], kinds = inferKinds(facts)): Cast {
  return new Map(
    entitiesOf(facts).map((entity): [typeof entity, Traits] => {
      const { value } = entity;
      if (value.type !== "name" && value.type !== "numbered") return [entity, {}];
      const kind = kinds.get(entity);
      const animacy = kind === undefined ? undefined : isA(kind, "person") ? "person" : "thing";
      return [entity, {
        kind,
        animacy,
        definite: value.type === "name" && isDefinite(value.name, kind),
      }];
    }),
  );
}
