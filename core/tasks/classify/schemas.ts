import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { languageSchema } from "../../text/language.ts";

export const inputSchema = z.strictObject({
  text: readableText(100_000),
  language: languageSchema,
});

export const outputSchema = z.object({
  labels: z.array(z.object({ label: z.string(), score: z.number() }))
    .describe("Every label, best first, with its probability."),
});

export type Input = z.infer<typeof inputSchema>;
export type Output = z.infer<typeof outputSchema>;
