import { spell } from "./parse.ts";

/** Rarer pairs of types are taken for slips in the labelling. */
const MIN_SHARE = 0.01;

/**
 * A rule for each pair of types that a relation usually has, with its count as a comment. An entity
 * whose type is unknown, or is not among `types`, might be anything and gets no condition.
 */
export function proposeRules(
  counts: Iterable<[signature: string, count: number]>,
  types?: string[],
): string {
  const relations = new Map<string, Map<string, number>>();
  for (const [signature, count] of counts) {
    const [label, ...sides] = JSON.parse(signature) as string[];
    const condition = sides.flatMap((type, side) =>
      type && types?.includes(type) !== false ? [`${spell(type)}(${"XY"[side]})`] : []
    ).join(" & ");
    const own = relations.get(label) ?? relations.set(label, new Map()).get(label)!;
    own.set(condition, (own.get(condition) ?? 0) + count);
  }
  return [...relations].flatMap(([label, own]) => {
    const total = own.values().reduce((a, b) => a + b);
    const usual = [...own].filter(([, count]) => count >= MIN_SHARE * total).sort((a, b) =>
      b[1] - a[1]
    );
    if (usual.some(([condition]) => !condition)) return [];
    return usual.map(([condition, count]) =>
      `${condition} -> ${spell(label)}(X, Y)  # ${count} of ${total}\n`
    );
  }).join("");
}
