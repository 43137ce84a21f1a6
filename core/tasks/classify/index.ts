import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const classify: Task<Input, Output> = {
  name: "classify",
  summary: "Label a text, by sentiment or by any labels that a model was trained on",
  input: inputSchema,
  output: outputSchema,
  sample: { text: "배우들 연기가 좋아서 시간 가는 줄 몰랐다" },
  defaultModel: ({ text, language }) => `classify-${language ?? languageOf(text)}`,
  load: async (model) => (await import("./classifier.ts")).loadClassifier(model),
  training: async () => (await import("./training.ts")).training,
};
