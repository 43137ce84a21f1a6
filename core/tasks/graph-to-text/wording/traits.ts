/** What the lexicon shows of each entity, in the terms that the network was trained on. */
import { entitiesOf, type Fact } from "../graph/graph.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import type { Value } from "../graph/value.ts";
import { placeOfAdjective } from "../lexicon/values.ts";
import { isA } from "../lexicon/kinds.ts";
import { inferKinds } from "../planning/kinds.ts";
import { isDefinite } from "../planning/profile.ts";
import type { Cast, Traits } from "./language.ts";

/** A learned frame has its own word for a unit that the value lacks, and the digits as they were sent. */
export function asInCorpus(value: Value): Value {
  if (value.type !== "number") return value;
  return {
    ...value,
    impliedUnit: undefined,
    digits: value.digits.replace(/^(-?\d),(?=\d{3}(\.|$))/, "$1"),
  };
}

/** A title such as `Folk_music` has its capital only because it is a title. */
function isCommon({ name, isTitle }: Extract<Value, { type: "name" }>): boolean {
  const [, first] = /^(\p{Lu}\p{Ll}+)(?: \p{Ll}+)+$/u.exec(name) ?? [];
  return isTitle && first !== undefined && tagsOf(first.toLowerCase()).length > 0 &&
    !placeOfAdjective(first);
}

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
        common: value.type === "name" && isCommon(value),
        definite: value.type === "name" && isDefinite(value.name, kind),
      }];
    }),
  );
}
