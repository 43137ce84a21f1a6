import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { languageSchema } from "../../text/language.ts";
import { MAX_RULES_CHARACTERS } from "./rules/parse.ts";

export const MAX_TEXT_CHARACTERS = 1_000_000;

export const inputSchema = z.strictObject({
  text: readableText(MAX_TEXT_CHARACTERS),
  language: languageSchema,
  min_score: z.number().min(0.01).max(1).optional()
    .describe("Triples that score less are left out. By default, the model's own threshold."),
  relations: z.array(z.string().max(500)).min(1).max(1_000).optional()
    .describe("Return only these."),
  rules: z.string().max(MAX_RULES_CHARACTERS).optional()
    .describe('Rules that every triple must obey, in place of the model\'s own; "" for none.'),
});
export type Input = z.infer<typeof inputSchema>;

const score = z.number();
const span = { start: z.int(), end: z.int() };

export const outputSchema = z.strictObject({
  entities: z.array(z.strictObject({
    text: z.string(),
    type: z.string(),
    ...span,
    score,
    entity: z.int().describe("The index of the fullest mention of the same thing, often its own."),
  })).describe("Every mention, in the text's order."),
  triples: z.array(z.strictObject({
    subject: z.string(),
    predicate: z.string(),
    object: z.string(),
    score,
    head: z.int().describe("The subject's index in `entities`."),
    tail: z.int().describe("The object's index in `entities`."),
    evidence: z.strictObject(span).describe("The sentence that states it."),
  })),
});
export type Output = z.infer<typeof outputSchema>;
