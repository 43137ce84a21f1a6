import { defaultTranslator, translators } from "../../models/loaders.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const translate: Task<Input, Output> = {
  ...translators,
  summary: "Translate a text, with an imported Marian or T5 model or one that you trained",
  input: inputSchema,
  output: outputSchema,
  sample: { text: "The ferry leaves at noon.", from: "en", to: "de" },
  defaultModel: ({ from, to }) => defaultTranslator(from, to),
  training: async () => (await import("./training.ts")).training,
};
