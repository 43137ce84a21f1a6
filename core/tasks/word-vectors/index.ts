import { z } from "zod";
import { readableText } from "../../formats/readable-text.ts";
import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";

const input = z.strictObject({
  word: readableText(200),
  neighbours: z.int().min(0).max(100).default(10).describe("How many similar words to list."),
});
const output = z.strictObject({
  vector: z.array(z.number()).nullable().describe("Null for a word that the model lacks."),
  neighbours: z.array(z.strictObject({ word: z.string(), similarity: z.number() })),
});

export type Input = z.infer<typeof input>;
export type Output = z.infer<typeof output>;

export const wordVectors: Task<Input, Output> = {
  name: "word-vectors",
  summary: "Look up a word's skip-gram vector and its nearest words",
  input,
  output,
  sample: { word: "harbour", neighbours: 5 },
  defaultModel: ({ word }) => `word-vectors-${languageOf(word)}`,
  load: async (model) => (await import("./lookup.ts")).loadLookup(model),
  training: async () => (await import("./training.ts")).training,
};
