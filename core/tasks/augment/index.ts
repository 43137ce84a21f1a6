import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const augment: Task<Input, Output> = {
  name: "augment",
  summary: "Vary a text by paraphrase, word-vector neighbours, synonyms, antonyms or a round trip",
  input: inputSchema,
  output: outputSchema,
  sample: { text: "A big firm hired Mina to repair its old boats." },
  defaultModel: ({ text, language }) => `word-vectors-${language ?? languageOf(text)}`,
  modelTasks: ["word-vectors"],
  adviceFor: (model) =>
    `Word vectors come from: ieum models import ${model.split("@")[0]} FILE --format word2vec`,
  usesLibrary: true,
  load: async (model) => (await import("./augmenter.ts")).loadAugmenter(model),
};
