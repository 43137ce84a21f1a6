import { z } from "zod";
import { readableText, tripleSchema } from "../../formats/examples.ts";
import {
  faultOfRecord,
  isRounded,
  isStorable,
  MAX_TEXT,
  ROUNDED,
  UNSTORABLE,
} from "./graph/limits.ts";
import { phrasingSchema } from "./phrasings.ts";

export const MAX_TRIPLES = 2_000;
export const MAX_QUALIFIERS = 50;

const scalar = z.union([z.string().max(MAX_TEXT), z.number(), z.boolean(), z.null()])
  .refine((value) => typeof value !== "string" || isStorable(value), UNSTORABLE)
  .refine((value) => typeof value !== "number" || !isRounded(value), ROUNDED);

const triple = tripleSchema.extend({
  object: scalar,
  qualifiers: z.record(readableText(500), z.union([scalar, z.array(scalar).max(MAX_QUALIFIERS)]))
    .refine(
      (given) => Object.values(given).flat().length <= MAX_QUALIFIERS,
      `must hold at most ${MAX_QUALIFIERS} values`,
    )
    .optional().describe("More about this one fact, such as `start time` and `end time`."),
  // What `extract-relations` adds is accepted, so that its output can be passed on.
  score: z.number().optional(),
  head: z.int().optional(),
  tail: z.int().optional(),
  evidence: z.object({ start: z.int(), end: z.int() }).optional(),
});
export type InputTriple = z.infer<typeof triple>;

const object = z.record(z.string(), z.unknown());

/** The fields that a request with a document for its body gives in its query. */
export const querySchema = z.strictObject({
  language: z.enum(["en", "ko"]).optional()
    .describe("The language to write. By default that of the question, or else of the facts."),
  style: z.enum(["plain", "formal", "polite"]).optional()
    .describe("Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요."),
  question: readableText(2_000).optional().describe("State only the facts that answer this."),
  you: readableText(2_000).optional().describe("The entity that is the reader."),
});

export const inputSchema = z.strictObject({
  triples: z.array(triple).min(1).max(MAX_TRIPLES).optional(),
  record: z.union([object, z.array(object).min(1)])
    .superRefine((record, context) => {
      const fault = faultOfRecord(record);
      if (fault) context.addIssue(fault);
    })
    .optional().describe("In place of `triples`: a JSON object, or an array of them."),
  subject: readableText(2_000).optional()
    .describe("What to call the record, if it does not name itself."),
  ...querySchema.shape,
  phrasings: z.array(phrasingSchema).max(10_000).optional()
    .describe("Your own sentences for some predicates. They win over stored ones and the model."),
}).refine(({ triples, record }) => !triples !== !record, {
  path: ["triples"],
  error: "give either triples or record",
}).refine(({ subject, record }) => !subject || record, {
  path: ["subject"],
  error: "goes only with record",
});
export type Input = z.infer<typeof inputSchema>;

export const outputSchema = z.strictObject({
  text: z.string(),
  language: z.enum(["en", "ko"]),
  mentions: z.array(z.strictObject({ entity: z.string(), start: z.int(), end: z.int() }))
    .describe(
      "Where subjects and objects are named in full in `text`. `entity` is as it was sent.",
    ),
  plain: z.array(z.int()).describe("The facts that were worded with no help from a trained model."),
  guessed: z.array(z.int())
    .describe("The facts whose wording was derived from the predicate's name alone."),
  unstated: z.array(z.strictObject({
    index: z.int(),
    reason: z.enum(["implied", "empty", "housekeeping", "not_asked"]),
  })).describe("The facts that have no words of their own in `text`, and why."),
  answered: z.boolean().optional()
    .describe("With a `question`: false, with an empty `text`, when no fact answers it."),
  fields: z.array(z.string()).optional()
    .describe("For a `record`: the JSON pointer of the field that each index stands for."),
});
export type Output = z.infer<typeof outputSchema>;
