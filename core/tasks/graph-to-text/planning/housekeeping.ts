/** Leaves out what no reader wants: secrets, markup, and what the lexicon marks as unstated. */
import type { Entity, Fact } from "../graph/graph.ts";
import { usualConcept } from "../graph/predicate.ts";
import { conceptsNamed } from "../lexicon/concepts.ts";
import { isA } from "../lexicon/kinds.ts";
import { classGivenBy } from "./kinds.ts";
import type { Ledger } from "./ledger.ts";
import type { Attribute, Statement } from "./senses.ts";

const ABSOLUTE = /^(https?:\/\/|www\.)|^[\w.-]+\.(?!html?\b)[a-z]{2,}(\/|$)/i;
const PAGE = /^\S+\.(html?|php|aspx?)$|^\/[\w-]+\/\S*$/;

/** A page's own links to its parts, and Wikidata's ids in other catalogues. */
export function withoutMarkup(facts: Fact[], ledger: Ledger): Fact[] {
  const linked = new Set(facts.map(({ object }) => object));
  const typed = new Map(
    facts.filter(({ predicate }) => predicate.key === "instance of").map((
      fact,
    ) => [fact.subject, classGivenBy(fact)?.kind]),
  );
  const hasSite = (entity: Entity) =>
    !linked.has(entity) || entity.value.type === "node" && isA(typed.get(entity), "place") ||
    ["organisation", "person"].some((kind) => isA(typed.get(entity), kind));
  const { markup = [], kept = [] } = Object.groupBy(
    facts,
    ({ subject, predicate, object, names }) => {
      if (names || !typed.has(subject) || object.isBlank) return "kept";
      const isLink = usualConcept(predicate)?.id === "url";
      const isMarkup = subject.isBlank
        ? isLink
          ? !hasSite(subject) || !ABSOLUTE.test(object.source)
          : PAGE.test(object.source) && !/^https?:/.test(object.source)
        : predicate.concepts.length === 0 && predicate.words.length > 1 &&
          predicate.words.at(-1) === "ID";
      return isMarkup ? "markup" : "kept";
    },
  );
  ledger.omit(markup, "housekeeping");
  return kept;
}

/** By its own name or its last words, as in `db_password` and `임시비밀번호`. */
export function isSecret({ predicate: { words }, sense, object }: Attribute): boolean {
  if (sense) return sense.unstated === "secret";
  const parts = /[가-힣]$/.test(words.at(-1)!) ? [...words.join("")].slice(-8) : words.slice(-4);
  return object.value.type !== "flag" &&
    parts.some((_, start) =>
      conceptsNamed(parts.slice(start)).some((concept) =>
        concept.unstated === "secret" && !concept.if
      )
    );
}

/** `isPhrased` and `isLearned` say that the user has given a fact a wording, or a corpus has. */
export function withoutHousekeeping(
  statements: Statement[],
  { isPhrased, isLearned }: Record<"isPhrased" | "isLearned", (statement: Statement) => boolean>,
  ledger: Ledger,
): Statement[] {
  const bySubject = Map.groupBy(statements, ({ subject }) => subject);
  const links = Map.groupBy(statements, ({ object }) => object);
  const isAllThereIs = statements.every(({ sense, subject }) =>
    sense?.unstated && !subject.isBlank
  );
  const dropped = new Set(
    statements.filter((each) =>
      !each.names && !isPhrased(each) &&
      (isSecret(each) || each.sense?.unstated && !isLearned(each) && !isAllThereIs)
    ),
  );
  // All that a record nests under such a field goes with it.
  for (const statement of dropped) {
    const { object, sense } = statement;
    ledger.omit([statement], sense?.unstated === "implied" ? "implied" : "housekeeping");
    if (!object.isBlank || !links.get(object)!.every((link) => dropped.has(link))) continue;
    for (const inner of bySubject.get(object) ?? []) dropped.add(inner);
  }
  return statements.filter((statement) => !dropped.has(statement));
}
