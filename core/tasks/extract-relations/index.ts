import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const extractRelations: Task<Input, Output> = {
  name: "extract-relations",
  summary: "Find the typed entities of a text, and the relations between them",
  input: inputSchema,
  output: outputSchema,
  sample: { text: "Mina Park was born in Busan and works for Hanbit Robotics." },
  defaultModel: ({ text, language }) => `extract-relations-${language ?? languageOf(text)}`,
  renderers: {
    "text/turtle": async (output) => (await import("./linked-data.ts")).toTurtle(output),
    "application/ld+json": async (output) => (await import("./linked-data.ts")).toJsonLd(output),
  },
  load: async (model) => (await import("./extractor.ts")).loadExtractor(model),
  training: async () => (await import("./training.ts")).training,
};
