import { z } from "zod";
import { tripleSchema } from "../../formats/examples.ts";
import { phrasingSchema } from "./phrasings.ts";

export const MAX_TRIPLES = 2_000;

/** What `extract-relations` adds to a triple is accepted, so that its output can be passed on. */
const extractedTriple = tripleSchema.extend({
  score: z.number().optional(),
  head: z.int().optional(),
  tail: z.int().optional(),
});

export const inputSchema = z.strictObject({
  triples: z.array(extractedTriple).min(1).max(MAX_TRIPLES),
  language: z.enum(["en", "ko"]).optional()
    .describe("The language to write. By default Korean if the triples have Hangul."),
  style: z.enum(["plain", "formal", "polite"]).optional()
    .describe("Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요."),
  phrasings: z.array(phrasingSchema).max(10_000).optional()
    .describe("Your own sentences for some predicates. They win over stored ones and the model."),
});
export type Input = z.infer<typeof inputSchema>;

export const outputSchema = z.strictObject({
  text: z.string(),
  language: z.enum(["en", "ko"]),
  mentions: z.array(z.strictObject({ entity: z.string(), start: z.int(), end: z.int() }))
    .describe(
      "Where subjects and objects are named in full in `text`. `entity` is as it was sent.",
    ),
  plain: z.array(z.int()).describe("Indexes of the triples that were worded by rule."),
});
export type Output = z.infer<typeof outputSchema>;
