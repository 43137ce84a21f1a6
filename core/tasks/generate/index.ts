import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const generate: Task<Input, Output> = {
  name: "generate",
  summary: "Write new texts of a label, or rewrite a text under another",
  input: inputSchema,
  output: outputSchema,
  sample: { label: "positive", count: 3 },
  defaultModel: ({ text, language }) => `generate-${language ?? (text ? languageOf(text) : "ko")}`,
  load: async (model) => (await import("./generator.ts")).loadGenerator(model),
  training: async () => (await import("./training.ts")).training,
};
