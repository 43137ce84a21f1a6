import { NO_RELATION, type RelationsExample } from "../../../formats/relations/example.ts";
import { spell } from "./parse.ts";

/** Rarer pairs of types are taken for slips in the labelling. */
const MIN_SHARE = 0.01;

/** For each relation between typed entities, the JSON of its label and their types. */
export function signaturesOf({ entities, relations }: RelationsExample): string[] {
  return relations.filter(({ label }) => label !== NO_RELATION)
    .map(({ head, tail, label }) => [label, entities[head].type, entities[tail].type])
    .filter((signature) => signature.every(Boolean))
    .map((signature) => JSON.stringify(signature));
}

/** A rule for each pair of types that a relation usually has, with its count as a comment. */
export function proposeRules(counts: Iterable<[signature: string, count: number]>): string {
  const all = [...counts].map(([signature, count]) => {
    const [label, head, tail] = (JSON.parse(signature) as string[]).map(spell);
    return { label, count, text: `${head}(X) & ${tail}(Y) -> ${label}(X, Y)` };
  }).sort((a, b) => b.count - a.count);
  return [...Map.groupBy(all, ({ label }) => label).values()].flatMap((own) => {
    const total = own.reduce((sum, { count }) => sum + count, 0);
    return own.filter(({ count }) => count >= MIN_SHARE * total)
      .map(({ text, count }) => `${text}  # ${count} of ${total}\n`);
  }).join("");
}
