import { z } from "zod";
import { readableText } from "../../formats/examples.ts";
import { embedders, SHARED_ENCODER } from "../../models/loaders.ts";
import type { Task } from "../task.ts";

export const textSchema = readableText(100_000);

const input = z.strictObject({
  text: textSchema,
  language: z.enum(["ko", "en"]).optional()
    .describe(
      "Picks the default model, embed-ko or embed-en. By default Korean if the text has Hangul.",
    ),
});
const output = z.object({ embedding: z.array(z.number()), tokens: z.int() });

export type Input = z.infer<typeof input>;
export type Output = z.infer<typeof output>;

export const embed: Task<Input, Output> = {
  ...embedders,
  summary: "Turn a text into a vector",
  input,
  output,
  sample: { text: "The ferry leaves at noon." },
  defaultModel: ({ text, language }) =>
    `embed-${language ?? (/\p{Script=Hangul}/u.test(text) ? "ko" : "en")}`,
  fallbackModel: SHARED_ENCODER,
  training: async () => (await import("./training.ts")).training,
};
