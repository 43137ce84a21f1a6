import { z } from "zod";
import { modelReferenceSchema, nameSchema } from "../../formats/names.ts";
import { readableText } from "../../formats/readable-text.ts";
import { spanFault, spanSchema } from "../../formats/relations/example.ts";
import { languageCode, languageSchema } from "../../text/language.ts";

export const METHODS = ["paraphrase", "embedding", "synonym", "antonym", "round-trip"] as const;
export type Method = (typeof METHODS)[number];
export const DEFAULT_METHOD = "paraphrase";

const share = z.number().min(0).max(1);
const cosine = z.number().min(-1).max(1);

/** What a single text and a whole corpus are both augmented by. */
export const settingsSchema = z.strictObject({
  method: z.enum(METHODS).optional()
    .describe("By default paraphrase: synonyms and reworded phrases, or else another form."),
  count: z.int().min(1).max(50).optional()
    .describe("The most variants: 3 by default. Fewer come back when fewer pass the checks."),
  language: languageSchema,
  words: z.int().min(1).max(10).optional()
    .describe("The most words or phrases to replace in a sentence: 1 by default."),
  min_confidence: share.optional()
    .describe("How sure a replacement must be. Lower gives more variants, and worse."),
  min_similarity: cosine.optional().describe("The least that a paraphrase may score."),
  max_similarity: cosine.optional().describe("The most that an antonym's variant may score."),
  encoder: modelReferenceSchema.nullable().optional().describe(
    "The filter: by default embed-ko or embed-en, or else the shared encoder. With null, the word vectors.",
  ),
  lexicons: z.array(nameSchema).max(32).optional()
    .describe("The lexicon corpora to use beside what is built in: by default all."),
  pivot: languageCode.optional()
    .describe("The language of a round trip: by default en for Korean, and de for English."),
  translator: modelReferenceSchema.optional()
    .describe("The model into the pivot: by default translate-FROM-TO."),
  back_translator: modelReferenceSchema.optional()
    .describe("The model back: by default `translator` if that is given."),
});
export type Settings = z.infer<typeof settingsSchema>;

export const MAX_CHARACTERS = 100_000;

export const inputSchema = z.strictObject({
  text: readableText(MAX_CHARACTERS),
  ...settingsSchema.shape,
  seed: z.int().optional().describe("The same seed gives the same variants. 0 by default."),
  protect: z.array(spanSchema).max(2_000).optional().describe("Spans that must stay as they are."),
}).superRefine(({ text, protect = [] }, context) =>
  protect.forEach((span, index) => {
    const message = spanFault(text, span);
    if (message) context.addIssue({ code: "custom", message, path: ["protect", index] });
  })
);
export type Input = z.infer<typeof inputSchema>;

export const outputSchema = z.object({
  variants: z.array(z.object({
    text: z.string(),
    similarity: z.number().describe("To the original, of the sentence that changed most."),
    protect: z.array(spanSchema).describe("Where the protected spans now are, in the order sent."),
  })),
  reason: z.string().optional().describe("Why there is no variant."),
  filter: z.string().describe("The encoder that gave the similarities, or `word-vectors`."),
});
export type Output = z.infer<typeof outputSchema>;
