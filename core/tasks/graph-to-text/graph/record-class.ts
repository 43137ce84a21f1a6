/** Tells what a record is from the fields that it has: one with a check-in and nights is a booking. */
import { domainsOf } from "../lexicon/domains.ts";
import { isA } from "../lexicon/kinds.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { type Class, classNamed } from "../lexicon/values.ts";
import { type Draft, type Edge, Node } from "./draft.ts";
import { hasRole } from "./fields.ts";
import cues from "./record-classes.json" with { type: "json" };
import { unitNamed } from "./units.ts";

/** A class that is not listed goes by its last word. */
export const classOfNoun = (noun = ""): Class | undefined =>
  classNamed(noun) ?? classNamed(noun.split(" ").at(-1)!);
export const isOfKind = (noun: string | undefined, kind: string): boolean =>
  isA(classOfNoun(noun)?.kind, kind);

const domains = new WeakMap<Node, string[]>();

/** The domains that the keys of a record, of its parts and of its owner show. */
export function domainsOfRecord(node: Node): string[] {
  if (!node.isRecord) return [];
  if (!domains.has(node)) {
    const keysOf = (each: unknown) =>
      each instanceof Node ? each.outgoing.map(({ words }) => words) : [];
    const keys = [node, ...node.outgoing.map(({ object }) => object)].flatMap(keysOf);
    const owner = node.incoming[0]?.subject;
    // Set first, since references may form a cycle.
    domains.set(node, []);
    domains.set(node, [...new Set([...domainsOf(keys), ...owner ? domainsOfRecord(owner) : []])]);
  }
  return domains.get(node)!;
}

/** One sure cue is enough, or two likely ones. Two that many classes have are not. */
const [ENOUGH, LIKELY, COMMON] = [8, 5, 3];

const CUES = Map.groupBy(
  Object.entries(cues).flatMap(([noun, { sure, likely }]) => [
    ...sure.map((cue) => ({ cue, noun, weight: ENOUGH })),
    ...likely.map((cue) => ({
      cue,
      noun,
      weight: hasRole(spellingKey(cue), "common cues") ? COMMON : LIKELY,
    })),
  ]),
  ({ cue }) => spellingKey(cue),
);

/** A cue is a key, or a concept under any of its spellings. */
function cuesOf(draft: Draft, edge: Edge): string[] {
  const { concepts, words, unit } = draft.predicate(edge, {
    isNumber: typeof edge.object === "number",
  });
  const meant = concepts.find((concept) => !concept.if) ??
    (concepts.length === 1 ? concepts[0] : undefined);
  const key = spellingKey(words.join(""));
  // A hotel has a time for checking in, and a booking has a day.
  if (meant?.id.startsWith("check-") && /^\d\d?:\d\d/.test(`${edge.object}`)) return [];
  // `gross_kg` is no pay, and one word alone has too many senses to stand for a longer cue.
  if (unit && meant?.object === "money" && unitNamed(unit)?.of) return [];
  const isLoose = /^[a-z]+$/.test(words.join(" ")) && meant?.id.includes(" ") &&
    CUES.get(spellingKey(meant.id))?.some(({ weight }) => weight === ENOUGH);
  return CUES.has(key) || !meant || isLoose ? [key] : [spellingKey(meant.id)];
}

export function classByFields(draft: Draft, node: Node): string | undefined {
  const isGroup = (object: unknown): object is Node =>
    object instanceof Node && !object.isListed && !object.field("name");
  const edges = node.edges.flatMap((
    edge,
  ) => [edge, ...isGroup(edge.object) ? edge.object.edges : []]);
  const scores = new Map<string, number>();
  for (const cue of new Set(edges.flatMap((edge) => cuesOf(draft, edge)))) {
    for (const { noun, weight } of CUES.get(cue) ?? []) {
      // What has a `card` is no card.
      if (node.edge(spellingKey(noun))?.object instanceof Node) continue;
      scores.set(noun, (scores.get(noun) ?? 0) + weight);
    }
  }
  const [best, next] = [...scores].sort((a, b) => b[1] - a[1]);
  return best && best[1] >= ENOUGH && best[1] !== next?.[1] ? best[0] : undefined;
}

/** Whether a key such as `confirmation number` gives the number by which such a record is known. */
export const isNumberOf = (draft: Draft, edge: Edge, noun: string): boolean =>
  (cues as Record<string, { ids?: string[] }>)[noun]?.ids?.some((id) =>
    spellingKey(id) === edge.field || draft.predicate(edge).concepts[0]?.id === id
  ) ?? false;
