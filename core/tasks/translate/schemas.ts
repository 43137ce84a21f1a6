import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { languageCode } from "../../text/language.ts";

export const inputSchema = z.strictObject({
  text: readableText(50_000),
  from: languageCode,
  to: languageCode,
  beam: z.int().min(1).max(8).optional()
    .describe("1 by default, which takes the likeliest token each time."),
});
export type Input = z.infer<typeof inputSchema>;

export const outputSchema = z.object({ text: z.string() });
export type Output = z.infer<typeof outputSchema>;
