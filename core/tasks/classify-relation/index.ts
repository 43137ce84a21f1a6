import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const classifyRelation: Task<Input, Output> = {
  name: "classify-relation",
  summary: "Name the relation between two marked spans of a text",
  input: inputSchema,
  output: outputSchema,
  sample: {
    text: "Mina Park was born in Busan.",
    head: { start: 0, end: 9 },
    tail: { start: 22, end: 27 },
  },
  defaultModel: ({ text, language }) => `classify-relation-${language ?? languageOf(text)}`,
  load: async (model) => (await import("./classifier.ts")).loadClassifier(model),
  training: async () => (await import("./training.ts")).training,
};
