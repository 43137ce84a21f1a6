import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { labelKey } from "../../models/labels.ts";
import { languageSchema } from "../../text/language.ts";

const MAX_LABELS = 300;

const labelSchema = z.union([
  readableText(100),
  z.strictObject({ label: readableText(100), description: readableText(500).optional() }),
], "must be a name of up to 100 characters, or {label, description} with one of up to 500");
export type Label = z.infer<typeof labelSchema>;

export const nameOf = (label: Label): string => typeof label === "string" ? label : label.label;

export const inputSchema = z.strictObject({
  text: readableText(100_000),
  language: languageSchema,
  labels: z.array(labelSchema).min(2).max(MAX_LABELS)
    .refine(
      (labels) => new Set(labels.map(nameOf).map(labelKey)).size === labels.length,
      { error: "must not name a label twice", when: ({ issues }) => issues.length === 0 },
    )
    .optional()
    .describe("Names, or {label, description}, to choose among with no training."),
});

export const outputSchema = z.object({
  labels: z.array(z.object({ label: z.string(), score: z.number() }))
    .describe("Every label, best first, with its probability."),
  chosen: z.array(z.string())
    .describe("The labels to act on: one, several from a multi-label model, or none when unsure."),
});

export type Input = z.infer<typeof inputSchema>;
export type Output = z.infer<typeof outputSchema>;
