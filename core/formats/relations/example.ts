/** The native form of a text with entities and the relations between them. */
import { z } from "zod";
import { readableText } from "../readable-text.ts";

/** The label of a pair that is known to be unrelated. */
export const NO_RELATION = "no_relation";

export const spanSchema = z.strictObject({ start: z.int().min(0), end: z.int().min(1) });
export type Span = z.infer<typeof spanSchema>;

const entitySchema = spanSchema.extend({
  type: readableText(100).optional(),
  id: readableText(2_000).optional().describe("Mentions of one thing share an id."),
});
export type Entity = z.infer<typeof entitySchema>;

const relationSchema = z.strictObject({
  head: z.int().min(0),
  tail: z.int().min(0),
  label: readableText(500),
  evidence: z.array(spanSchema).max(100).optional().describe("The sentences that state it."),
  candidate: readableText(500).optional().describe("With no_relation: the label that was refused."),
  score: z.number().min(0).max(1).optional().describe("The instance selector's."),
});
export type Relation = z.infer<typeof relationSchema>;

/** Why a span cannot be cut from a text, if it cannot. */
export function spanFault(text: string, { start, end }: Span): string | undefined {
  if (start >= end) return "must end after it starts";
  if (end > text.length) return `ends at ${end}, past the ${text.length} units of the text`;
  const covered = text.slice(start, end);
  if (!covered.isWellFormed()) return "cuts a character in two; offsets are UTF-16 code units";
  if (!/\S/.test(covered)) return "must not cover white space alone";
}

export const relationsExampleSchema = z.strictObject({
  text: readableText(100_000),
  entities: z.array(entitySchema).max(2_000),
  relations: z.array(relationSchema).max(10_000),
  partial: z.array(z.enum(["entities", "relations"])).max(2).optional()
    .describe("Where what is not listed is unknown, rather than absent."),
  coverage: z.record(z.string().max(500), z.number().min(0).max(1)).optional().describe(
    "For a type or a relation, the share of it that labelling like this lists; `*` is for " +
      "every other relation of the pairs that a partial example leaves out.",
  ),
  distant: z.boolean().optional().describe(
    "The labels come from a knowledge base, and may be wrong.",
  ),
}).superRefine(({ text, entities, relations }, context) => {
  const report = (message: string | undefined, ...path: (string | number)[]) =>
    message && context.addIssue({ code: "custom", message, path });
  entities.forEach((entity, index) => report(spanFault(text, entity), "entities", index));
  relations.forEach(({ head, tail, evidence }, index) => {
    if (Math.max(head, tail) >= entities.length) {
      report(`head and tail must index the ${entities.length} entities`, "relations", index);
    } else if (head === tail) report("head and tail must differ", "relations", index);
    evidence?.forEach((span) => report(spanFault(text, span), "relations", index, "evidence"));
  });
});
export type RelationsExample = z.infer<typeof relationsExampleSchema>;

/** Characters between two spans; negative if they overlap. */
export function gapBetween(a: Span, b: Span): number {
  return Math.max(a.start - b.end, b.start - a.end);
}

/** Of the pairs that do not overlap, the one that costs least: by default, the nearest. */
export function nearestPair<Mention extends Span>(
  heads: Mention[],
  tails: Mention[],
  cost: (head: Mention, tail: Mention) => number = gapBetween,
): [Mention, Mention] | undefined {
  let [best, least]: [[Mention, Mention] | undefined, number] = [undefined, Infinity];
  for (const head of heads) {
    for (const tail of tails) {
      const own = gapBetween(head, tail) < 0 ? Infinity : cost(head, tail);
      if (own < least) [best, least] = [[head, tail], own];
    }
  }
  return best;
}
