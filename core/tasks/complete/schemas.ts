import { z } from "zod";
import { readableText } from "../../formats/examples.ts";

export const inputSchema = z.strictObject({
  text: readableText(50_000),
  system: readableText(50_000).optional().describe("For a chat model: its instructions."),
  history: z.array(z.strictObject({
    role: z.enum(["user", "assistant"]),
    content: readableText(50_000),
  })).max(200).refine(
    (turns) => turns.reduce((sum, { content }) => sum + content.length, 0) <= 100_000,
    "must have at most 100,000 characters in all",
  ).optional().describe("For a chat model: the turns before the text."),
  raw: z.boolean().optional().describe("Have a chat model go on with the text, not answer it."),
  max_tokens: z.int().min(1).max(2_048).optional().describe(
    "By default the model's own setting, or 64. No more than the model has room for.",
  ),
  beam: z.int().min(1).max(16).optional().describe(
    "By default the model's own setting, or 1, which takes the likeliest token each time.",
  ),
  sampling: z.strictObject({
    seed: z.int().optional().describe("Random by default."),
    temperature: z.number().min(0.01).max(10).optional(),
    top_k: z.int().min(1).max(1_000).optional(),
    top_p: z.number().positive().max(1).optional(),
  }).optional().describe("Draw each token at random. The beam must be 1."),
  choices: z.array(readableText(1_000)).min(1).max(1_000).optional().describe(
    "The output must be one of these.",
  ),
});
export type Input = z.infer<typeof inputSchema>;

export const outputSchema = z.object({
  text: z.string(),
  stop: z.enum(["end", "length"]).describe("Whether the model ended the text, or it was cut off."),
});
export type Output = z.infer<typeof outputSchema>;
