import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { languageSchema } from "../../text/language.ts";

export const MAX_TEXTS = 1_000;

export const temperatureSchema = z.number().min(0.1).max(2)
  .describe("Higher is more varied and less fluent. By default 0.7.");

export const inputSchema = z.strictObject({
  label: readableText(100).optional()
    .describe("Without it, each latent is written once under every label."),
  count: z.int().min(1).max(MAX_TEXTS).optional().describe("How many latents. By default 1."),
  seed: z.int().optional().describe("One seed gives the same latents under every label."),
  text: readableText(2_000).optional().describe("A text to rewrite under the label."),
  towards: readableText(2_000).optional()
    .describe("With `text`: the latents lie evenly between the two texts' own."),
  temperature: temperatureSchema.optional(),
  language: languageSchema,
}).refine(({ text, towards }) => text !== undefined || towards === undefined, {
  path: ["towards"],
  message: "needs a `text` to start from",
});

export const outputSchema = z.object({
  texts: z.array(z.string()),
  labels: z.array(z.string()).describe("The label that each text was written under."),
  scores: z.array(z.number()).describe("The discriminator's probability that each text has it."),
  seed: z.int(),
});

export type Input = z.infer<typeof inputSchema>;
export type Output = z.infer<typeof outputSchema>;
